package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// The ids in this file are those that version 2 added. Like those in released_controls_test.go, they never change.

func TestReleasedControlsOfSquares(t *testing.T) {
	s := newScene(t)
	s.press(ada, s.begin("chomp 3x3"), "move:*:1:1:A:c3", "`chomp 3 3 2`")
	s.place.ID = "92"
	board := s.press(ada, s.begin("cram 4x4"), "square:*:1:1:A:b2", "")
	board = s.press(ada, board, "square:*:1:1:", "")
	board = s.press(ada, board, "square:*:1:1:A:b2", "")
	s.press(ada, board, "move:*:1:1:A:b2-c2", "`cram ..../.##./..../....`")
}

func TestReleasedControlsOfSeveralMatches(t *testing.T) {
	s := newScene(t)
	s.discord.AddUsers(ada, eve)
	s.begin("3 4 12")
	s.press(eve, s.run(ada, "nim challenge", discordtest.Args{"opponent": eve.ID, "game": "3 4 12", "first": "me"}, "challenges you"), "accept:*:0:0:", "Your move")
	s.press(ada, s.run(ada, "nim hint", nil, "2. "), "hint:*:1:1:1", "Hint 1 of 3")
	s.press(ada, s.run(ada, "nim explain", nil, "2. "), "explain:*:1:1:summary", "C5")
	s.press(ada, s.run(ada, "nim move", discordtest.Args{"move": "A1"}, "2. "), "move!:*:1:1:A1", "`2 4 12`")
	s.send(ada, s.run(ada, "nim games", nil, "1. "), `{"component_type":2,"custom_id":"games::0:0:1"}`, "2. ")
	s.press(ada, s.run(ada, "nim games", nil, "1. "), "show:*:1:1:", "`3 4 12`")
	asked := s.run(admin, "nim-admin end", discordtest.Args{"user": ada.ID}, "2. ")
	s.wantText(s.sendID(admin, asked, "end:"+s.subject(asked)+":1:1:"), "is cancelled")
}

func TestReleasedControlsThatReplaceABotGame(t *testing.T) {
	s := newScene(t)
	play := func(u discordtest.User, game string) discordtest.Message {
		return s.press(u, s.run(u, "nim play", discordtest.Args{"game": game, "first": "me"}, "Your move"), "move:*:1:1:A1", "took 1")
	}
	over := play(ada, "1")
	play(ada, "7 8 take 1-2")
	s.press(ada, s.press(ada, over, "rematch:*:1:2:", "Replace"), "rematch!:*:1:3:"+s.subject(over), "Began at `1`")

	play(ben, "7 8 take 1-2")
	asked := s.press(ben, s.run(ben, "nim help", nil, "/nim play"), "play::0:0:", "Replace")
	before := s.discord.As(ben, s.place).Messages()
	s.sendID(ben, asked, "play!:"+s.subject(asked)+":1:3:")
	s.await(ben, before, "Your move")

	play(eve, "7 8 take 1-2")
	explained := s.run(eve, "nim explain", discordtest.Args{"position": "3 2 2"}, "A3")
	asked = s.press(eve, explained, "this::0:0:summary:3 2 2", "Replace")
	s.sendID(eve, asked, "this!:"+s.subject(asked)+":1:3:medium:3 2 2")
	s.await(eve, nil, "Position: `3 2 2`")
}

func TestReleasedControlsOfTheSettings(t *testing.T) {
	s := newScene(t)
	m := s.run(ada, "nim settings", nil, "")
	for _, choice := range []string{"off", "plain", "on", "colour"} {
		m = s.press(ada, m, "setting::0:0:"+choice, ": "+choice)
	}
}

// Here * is the name of a screen.
func TestReleasedControlsOfTheCourse(t *testing.T) {
	s := newScene(t)
	m := s.press(ada, s.run(ada, "nim help", nil, "/nim play"), "lesson::0:0:", "▰▱")
	m = s.press(ada, m, "answer:*:1:0:A"+tokensLeft(m), "▰▰▱")
	m = s.press(ada, m, "back:*:1:0:", "· ▰▱")
	m = s.pick(ada, s.press(ada, m, "lessons::0:0:", "0 of 10"), "lesson::0:0:", "2", "2. Won and lost")
	m = s.press(ada, m, "answer:*:2:0:0", "2. Won and lost")
	s.send(ada, m, `{"component_type":2,"custom_id":"lesson::0:0:3"}`, "3. Mirror")
}

// tokensLeft returns the size of the one board on a screen of the first lesson.
func tokensLeft(m discordtest.Message) string {
	if found := regexp.MustCompile("`(\\d+)` 🔴").FindStringSubmatch(m.Content); found != nil {
		return found[1]
	}
	return ""
}

func TestReleasedControlsOfHarderPuzzles(t *testing.T) {
	s := newScene(t)
	day := today()
	m := s.press(ada, s.run(ada, "nim puzzle", nil, "Puzzle of"), "solve:*:0:0:none", "⬜⬜")
	m = s.press(ada, s.press(ada, m, "working:*:0:0:1", "⬜⬜"), "round:*:0:0:2", "2 of 3")
	s.press(ada, m, fmt.Sprintf("solve:%d:0:0:none", day+1<<32), "You answered: No winning move")

	position := s.rows(s.database(), `SELECT notation FROM answers`)[0][0]
	warning := s.run(ben, "nim explain", discordtest.Args{"position": position}, "give away")
	s.wantText(s.use(ben, warning, fmt.Sprintf("spoil:%d:0:0:summary:", day)), "The player to move")
}

func TestReleasedControlsOfAProblemSet(t *testing.T) {
	s := newScene(t)
	submit := func(u discordtest.User, m discordtest.Message, button, id, typed, want string) discordtest.Message {
		t.Helper()
		actor := s.discord.As(u, s.place)
		form := s.wait(actor.Press(m, s.posted(m, button))).Form
		if form == nil || form.CustomID != strings.Replace(id, "*", s.subject(m), 1) || form.Inputs[0].CustomID != "text" {
			t.Fatalf("the form is %+v", form)
		}
		return s.wantText(s.wait(actor.Submit(*form, map[string]string{"text": typed})).Message, want)
	}
	refused := s.run(ada, "nim pose", discordtest.Args{"positions": "3 4 5|what?", "closes": "1h"}, "what?")
	card := submit(ada, refused, "repose:*:0:0:1h", "pose::0:0:1h", "1 2\n200 300\n40 60 90", "`200 300`")

	sheet := s.press(ben, s.press(ben, card, "sheet:*:0:0:", "1 of 3"), "pupil:*:0:1:B1", "2 of 3")
	sheet = s.press(ben, s.press(ben, sheet, "sheet:*:0:3:", "3 of 3"), "pupil:*:0:3:none", "2 of 3")
	submit(ben, sheet, "pupil?:*:0:2:", "pupil:*:0:2:", "B100", "B −100")
	s.press(eve, s.run(eve, "nim explain", discordtest.Args{"position": "40 60 90"}, "give away"), "peek:*:0:3:summary:40 60 90", "C70")

	results := s.press(ada, card, "results:*:0:0:", "✅✅❌")
	if rest := s.sendID(ada, results, "results:"+s.subject(card)+":0:1:"); !strings.Contains(text(rest), "people") || strings.Contains(text(rest), "Ben") {
		t.Errorf("the page does not skip the one pupil: %s", text(rest))
	}
	s.use(ada, s.press(ada, card, "reveal:*:0:0:", "Close this set now"), "reveal!:")
	s.press(ben, s.await(ben, nil, "Closed"), "view::0:2:working:200 300", "B100")
}

func TestReleasedControlsOfATournament(t *testing.T) {
	s := newScene(t)
	card := s.run(ada, "nim tournament", nil, "")
	for _, u := range []discordtest.User{ben, cy, dan, eve} {
		card = s.press(u, card, "t-join:*:0:0:", u.Name)
	}
	card = s.press(eve, card, "t-leave:*:0:0:", "Players: 3")

	// It pauses, because the bot may not post the boards.
	s.place.Denied = discordtest.SendMessages | discordtest.SendMessagesInThreads
	card = s.press(ada, card, "t-start:*:0:0:", "Paused")
	s.place = channel
	s.wait(s.discord.As(ada, s.place).Press(card, s.posted(card, "t-resume:*:0:0:")))
	s.ok(s.discord.WaitUntil(s.ctx, func() bool { return len(s.discord.Threads(channel.ID)) > 0 }))

	s.press(ben, card, "t-mine:*:0:0:", "round 1 of 3")
	pairings := s.press(cy, card, "t-pairs:*:0:0:", "Round 1")
	s.send(cy, pairings, `{"component_type":2,"custom_id":"t-pairs:`+s.subject(card)+`:1:0:"}`, "Round 1")
	standings := s.press(dan, card, "t-table:*:0:0:", "👈")
	s.send(dan, standings, `{"component_type":2,"custom_id":"t-table:`+s.subject(card)+`:0:1:next"}`, "👈")
	list := s.run(ben, "nim games", nil, "🏆")
	list = s.press(ben, list, "tourney:"+s.subject(card)+":0:0:", "`nim`")
	s.send(ben, list, `{"component_type":3,"custom_id":"tourney::0:0:","values":["`+s.subject(card)+`"]}`, "round 1 of 3")
	s.send(ben, s.press(ben, card, "t-leave:*:0:0:", "Leave"), `{"component_type":2,"custom_id":"t-leave!:`+s.subject(card)+`:0:0:"}`, "left")
	s.send(ada, s.press(ada, card, "t-cancel:*:0:0:", "Cancel"), `{"component_type":2,"custom_id":"t-cancel!:`+s.subject(card)+`:0:0:"}`, "cancelled")
}
