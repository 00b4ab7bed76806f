package present

// Help tells the game and the commands in one screen.
func (v Voice) Help(inServer bool) Message {
	row := buttons(v.button("play", Main, Action{Verb: DoPlay}))
	if inServer {
		row.Buttons = append(row.Buttons, v.button("challenge", Quiet, Action{Verb: DoOpenChallenge}))
	}
	return Message{Text: v.say("help.text", nil), Rows: []Row{row}}
}
