package course

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// show draws a place. Its controls bear the screen's name.
func (t teacher) show(ctx context.Context, screen string, at place) (ui.Message, error) {
	if at.Passed {
		return t.passed(at), nil
	}
	sc, err := t.scene(ctx, at)
	if err != nil {
		return ui.Message{}, err
	}
	answer := ui.Action{Verb: doAnswer, Match: screen, Turn: match.Turn{Game: t.number}}
	var m ui.Message
	var takeBack []ui.Button
	switch {
	case at.Wrong != "":
		m = t.refutation(sc, at, answer)
	case t.steps[at.Step].ask != nil:
		m = t.choice(sc, at, answer)
	default:
		m, takeBack = t.task(sc, at, answer)
	}
	m.Text = t.heading(at) + "\n" + m.Text
	footer := ui.Buttons(t.voice.Button("course_outline", ui.Quiet, ui.Action{Verb: doOutline}))
	if takeBack != nil {
		footer.Buttons = takeBack
	} else if at.Step > 0 {
		answer.Verb = doBack
		footer.Buttons = append(footer.Buttons, t.voice.Button("course_back", ui.Quiet, answer))
	}
	m.Rows = append(m.Rows, footer)
	return m, nil
}

func (l lesson) title(v words.Voice, number int) string {
	return words.Number(number) + ". " + v.Say("course."+l.name+".title", nil)
}

// heading has a mark for each step, and counts the rounds of this one.
func (t teacher) heading(at place) string {
	heading := t.title(t.voice, t.number) + " · " + strings.Repeat("▰", at.Step+1) + strings.Repeat("▱", len(t.steps)-at.Step-1)
	if rounds := t.steps[at.Step].rounds; rounds > 1 {
		heading += fmt.Sprintf(" · %d/%d", at.Round+1, rounds)
	}
	return ui.Small(heading)
}

// praise also says that what follows is new, because its text may be the same as before.
func (t teacher) praise(at place) string {
	switch {
	case at.Praise == "":
		return ""
	case at.Passed:
		return t.say(at.Praise, nil)
	case at.Round == 0:
		return t.say(at.Praise+"_onward", nil)
	}
	return t.say(at.Praise+"_again", words.With{"Round": words.Number(at.Round + 1), "Rounds": words.Number(t.steps[at.Step].rounds)})
}

func (t teacher) text(at place, values words.With) string {
	if at.Played != "" {
		return t.say(t.name+".playing", nil)
	}
	return t.say(t.name+"."+t.steps[at.Step].name, values)
}

func (t teacher) choice(sc scene, at place, answer ui.Action) ui.Message {
	q := t.steps[at.Step].ask(sc)
	m := ui.Message{Text: ui.Paragraphs(t.praise(at), t.text(at, q.values), q.text), Picture: q.picture}
	buttons := make([]ui.Button, len(q.options))
	for i, label := range q.options {
		answer.Arg = words.Number(i)
		buttons[i] = ui.Button{Label: label, Action: answer, Style: ui.Main}
	}
	perRow := ui.MaxButtons
	if len(buttons) > perRow {
		perRow = 4 // 8 or 16 numbers make even rows
	}
	for row := range slices.Chunk(buttons, perRow) {
		m.Rows = append(m.Rows, ui.Buttons(row...))
	}
	return m
}

// task asks for a move.
func (t teacher) task(sc scene, at place, answer ui.Action) (m ui.Message, takeBack []ui.Button) {
	var aid figure
	if draw := t.steps[at.Step].aid; draw != nil {
		aid = draw(sc)
	}
	// Token buttons fit only small boards, so they would replace "A −1" in the middle of a game.
	look, news := face.Look{Plain: t.plain, Labelled: true, Pick: doPick, Picked: t.picked}, ""
	if played, err := notation.ParseMove(game.Position{}, at.Played); err == nil {
		before := sc.Position.Boards()
		before[played.Board].Size, look.Last = at.PlayedOn, []game.Move{played}
		news = t.say("played", words.With{"Move": games.MoveIn(t.voice, must(game.New(before, false)), played)})
	}
	board, controls := sc.board(look), position.MoveControls(t.voice, sc.Position, look, answer) // a lesson's positions have few moves
	if aid.hasSizes {
		board.text = sc.rule()
	}
	return ui.Message{
		Text:    ui.Paragraphs(t.praise(at), ui.Lines(t.text(at, nil), news, board.text, aid.text, controls.Prompt)),
		Picture: board.picture, Rows: controls.Rows,
	}, controls.Back
}

func (t teacher) refutation(sc scene, at place, next ui.Action) ui.Message {
	s, button := t.steps[at.Step], "course_again"
	if s.chained && at.Step < len(t.steps)-1 {
		button = "course_on"
	}
	m := ui.Message{Rows: []ui.Row{ui.Buttons(t.voice.Button(button, ui.Main, next))}}
	if s.ask == nil {
		m.Text = t.refuteMove(sc, at)
		return m
	}
	q, answer := s.ask(sc), must(strconv.Atoi(at.Wrong))
	m.Text = ui.Paragraphs(t.say("wrong", words.With{"Answer": q.options[answer], "Right": q.options[q.right]}), q.refute(answer))
	m.Picture = q.picture
	return m
}

// refuteMove shows the reply that punishes a move, why that is the end, and what would have won.
func (t teacher) refuteMove(sc scene, at place) string {
	p, lines := sc.Position, []string{t.say("wrong_move", nil)}
	for _, ply := range [][2]string{{"yours", at.Wrong}, {"played", at.Reply}} {
		if m, err := notation.ParseMove(game.Position{}, ply[1]); err == nil { // a move that ends the game has no reply
			lines = append(lines, t.say(ply[0], words.With{"Move": games.MoveIn(t.voice, p, m)}))
			p = must(p.Play(m))
		}
	}
	why, working := t.say("over", nil), ""
	if !p.Over() {
		why = t.lost(t.voice, p)
	} else if p.Misere() {
		why = t.say("over_misere", nil)
	}
	if t.working != nil {
		working = t.say("before", nil) + "\n" + t.working(sc)
	}
	return ui.Paragraphs(strings.Join(lines, "\n"), why, working, sc.winningMove())
}

func (t teacher) passed(at place) ui.Message {
	v := t.voice
	onward := v.Button("course_next", ui.Main, ui.Action{Verb: ui.Lesson, Arg: words.Number(t.number + 1)})
	if t.last {
		onward = v.Button("play", ui.Main, ui.Action{Verb: ui.Play})
	}
	return ui.Message{
		Text: ui.Paragraphs(t.praise(at), v.Say("course.passed", words.With{"Lesson": words.Number(t.number)}), v.Say("course."+t.name+".summary", nil)),
		Rows: []ui.Row{ui.Buttons(onward, v.Button("course_outline", ui.Quiet, ui.Action{Verb: doOutline}))},
	}
}

// outline lists the lessons, and opens any of them.
func outline(v words.Voice, all []lesson, passed []int) ui.Message {
	lines := []string{v.Say("course.outline", words.With{"Passed": words.Number(len(passed)), "All": words.Number(len(all))})}
	menu := &ui.Menu{Placeholder: v.Say("course.menu", nil), Action: ui.Action{Verb: ui.Lesson}}
	for i, l := range all {
		mark := "▫️ "
		if slices.Contains(passed, i+1) {
			mark = "✅ "
		}
		lines = append(lines, mark+l.title(v, i+1))
		menu.Items = append(menu.Items, ui.Item{Label: l.title(v, i+1), Value: words.Number(i + 1)})
	}
	return ui.Message{Text: strings.Join(lines, "\n"), Rows: []ui.Row{{Menu: menu}}}
}
