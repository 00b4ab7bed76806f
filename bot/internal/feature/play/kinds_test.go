package play_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	engine "github.com/nimbot/nimbot/strategy/games"
)

// control returns the use of the button or menu item that has a verb and says arg, or nil.
func control(m Message, verb, arg string) UserAction {
	for _, c := range m.Components() {
		parts := strings.SplitN(c.CustomID, ":", 5)
		switch {
		case parts[0] != verb, c.Disabled:
		case slices.ContainsFunc(c.Options, func(o discordtest.MenuOption) bool { return o.Value == arg }):
			return func(a discordtest.Actor) (*discordtest.Interaction, error) { return a.Pick(m, c.CustomID, arg) }
		case len(c.Options) == 0 && parts[4] == arg:
			return func(a discordtest.Actor) (*discordtest.Interaction, error) { return a.Press(m, c.CustomID) }
		}
	}
	return nil
}

// use uses a control that must be there.
func use(c Channel, who Person, m Message, verb, arg string) Answer {
	c.T.Helper()
	do := control(m, verb, arg)
	if do == nil {
		c.T.Fatalf("no %s %q among %q on:\n%s", verb, arg, Labels(m), m.Content)
	}
	a := c.Act(who, do)
	if strings.Contains(a.Content, "<no value>") {
		c.T.Errorf("a placeholder is not filled:\n%s", a.Content)
	}
	return a
}

func tapMove(c Channel, who Person, board Message, move string) Message {
	c.T.Helper()
	return c.Touch(who, board, move).WantUpdate()
}

func TestEveryKindOfGameIsPlayedToItsEnd(t *testing.T) {
	t.Parallel()
	for _, language := range words.Languages() {
		for _, look := range []string{"colour", "plain"} {
			t.Run(language+" "+look, func(t *testing.T) {
				t.Parallel()
				c, player := NewChannel(t), Speaking(Ada, language)
				for i, example := range append(engine.Examples(), "chomp 2x2; cram 2x3; 2 nim") {
					player.ID, player.Name = fmt.Sprint(100+i), fmt.Sprint("Player", i) // one person may start only so many games in a row
					c.Discord.AddUsers(player)
					c.Run(player, "settings", Args{"board": look})
					playToTheEnd(c, player, words.In(language), example)
				}
				if audit := Must(c.Bot.Archive.Verify(t.Context()))(t); len(audit.Faults) > 0 {
					t.Errorf("verify finds %v", audit.Faults)
				}
			})
		}
	}
}

// playToTheEnd takes all hints in a bot game, plays it on its controls and reviews it.
func playToTheEnd(c Channel, who Person, v words.Voice, example string) {
	c.T.Helper()
	board := c.Run(who, "play", Args{"game": example, "first": "me", "level": "easy"}).WantPublic()
	start := c.Latest().Game().Position
	hint := use(c, who, board, "hint", "").WantPrivate()
	hint = use(c, who, use(c, who, hint, "hint", "").WantUpdate(), "hint", "").WantUpdate()
	if !slices.ContainsFunc(slices.Collect(start.Moves()), func(m game.Move) bool {
		return strings.Contains(hint.Content, "**"+start.FormatMove(m)+"**") && strings.Contains(hint.Content, games.MoveIn(v, start, m))
	}) {
		c.T.Errorf("%s: the last hint names no legal move:\n%s", example, hint.Content)
	}
	for g := c.Latest().Game(); !g.Over(); g = c.Latest().Game() {
		moves := slices.Collect(g.Position.Moves())
		move := moves[len(moves)/2]
		board = WantText(c.T, tapMove(c, who, board, g.Position.FormatMove(move)), games.Moved(v, who.Name, g.Position, move))
	}
	review := c.Press(who, board, v.Say("button.review", nil)).WantPrivate()
	if g := c.Latest().Game(); len(g.Plies) <= 8 { // one page
		for i, before := range g.Positions()[:len(g.Plies)] {
			WantText(c.T, review, games.MoveIn(v, before, g.Plies[i].Move))
		}
	}
}

func TestOnlyTheMoverChangesTheFirstTapOfCram(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	old := c.Start(Ada, Ben, "cram 3x4")
	board := tapMove(c, Ada, old, "A:a1-b1")
	board = use(c, Ben, board, "square", "A:d3").WantUpdate()
	board = use(c, Ben, board, "square", "").WantUpdate()
	if control(board, "move", "A:c3-d3") != nil {
		t.Error("the first tap was not taken back")
	}
	board = use(c, Ben, board, "square", "A:b2").WantUpdate()

	use(c, Ada, board, "square", "A:d3").WantPrivate("turn")
	use(c, Eve, board, "square", "").WantPrivate()
	board = use(c, Ada, old, "square", "A:d3").WantUpdate() // a stale press redraws the board
	c.Restart()
	use(c, Ben, board, "move", "A:b2-c2").WantUpdate("Ben covered b2 and c2.")
	board, _ = c.Discord.Message(board.ID)
	WantControls(t, board, "🟥", "🟥", "⬜", "⬜", "⬜", "🔵", "🔵", "⬜", "⬜", "⬜", "⬜", "⬜", "Hint", "Rules", "Resign")
	c.WantPosition("cram ##../.##./....")
}

func TestAMoveOnALoneGridNeedsNoLetter(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "chomp 3x4")
	c.Run(Ada, "move", Args{"move": "7"}).WantPrivate("like this:\n`A:a2`\n")
	c.Run(Ada, "move", Args{"move": "a1"}).WantPrivate("poison")
	c.Run(Ada, "move", Args{"move": "c2"}).WantPublic("Ada bit at c2.")
	c.Run(Ben, "move", Args{"move": "A:d1"}).WantPublic()
	c.Run(Ada, "move", Args{"move": "a3"}).WantPublic()
	c.WantPosition("chomp 3 2")
}

func TestRatedSetsTakeDealtGridsAndWythoff(t *testing.T) {
	t.Parallel()
	for _, deal := range []string{"chomp", "cram", "wythoff"} {
		c := NewChannel(t)
		challenge := c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "game": deal, "rated": "true"}).WantPublic("on a random board")
		c.Press(Ben, challenge, "Accept").WantUpdate("Your move", "`"+deal+" ")
	}
}
