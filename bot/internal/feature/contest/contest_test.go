package contest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/contest"
	"github.com/nimbot/nimbot/strategy/games"
)

func TestMain(m *testing.M) { Main(m) }

func read(c Channel, m Message) contest.Contest {
	action, _ := ui.ParseAction(m.Components()[0].CustomID)
	return Must(c.Bot.Contests.Contest(c.T.Context(), action.Match))(c.T)
}

// answer presses the right button of a question, or the one after it.
func answer(c Channel, who Person, m Message, right bool) Answer {
	c.T.Helper()
	buttons, choice := m.Components(), read(c, m).Question.Right
	if !right {
		choice = (choice + 1) % len(buttons)
	}
	return c.Act(who, func(a discordtest.Actor) (*discordtest.Interaction, error) {
		return a.Press(m, buttons[choice].CustomID)
	})
}

// hurry ends the stage of every contest, and waits until a message has a text.
func hurry(c Channel, m Message, text string) Message {
	c.T.Helper()
	c.Exec(`UPDATE contests SET ends_at = 1000 WHERE stage <> 'over'; UPDATE cards SET deadline = 2000 WHERE id IN (SELECT id FROM contests WHERE stage <> 'over')`)
	return c.WantRedrawn(m, text)
}

func TestARaceFromItsCardToThePodium(t *testing.T) {
	t.Parallel()
	for name, place := range map[string]discordtest.Channel{"server": {ID: "91", GuildID: "81"}, "friends": {ID: "92", Friends: true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := NewWorldOf(t, discordtest.Options{AckWindow: LongestWait, UserInstall: true}).In(place)
			card := c.Run(Ada, "race", Args{"game": "nim", "rounds": "3"}).WantPublic("Race", "`nim`", "3 × 20 s")
			c.Run(Ben, "race", nil).WantPrivate("already has a race")
			c.Press(Ben, card, "Start").WantPrivate("Only whoever opened")
			c.Press(Ada, card, "Start").WantUpdate("Get ready")
			first := hurry(c, card, "Round 1 of 3")
			if labels := Labels(first); len(labels) != 5 || labels[4] != "No winning move" || !strings.Contains(labels[0], "−") {
				t.Fatalf("the buttons are %q", labels)
			}
			receipt := answer(c, Ben, first, true).WantPrivate("is in")
			WantNoText(t, receipt, "ight", "rong")
			answer(c, Ben, first, false).WantPrivate("first answer stands")
			answer(c, Eve, first, false)
			c.Run(Ada, "explain", Args{"position": read(c, first).Question.Position.String()}).WantPrivate("give away a round")

			WantText(t, hurry(c, card, "right: 1 of 2"), "✅", "🥇\u00a0Ben", "`2.`\u00a0Eve\u00a0**0**")
			answer(c, Ada, first, true).WantPrivate("does not count")
			second := hurry(c, card, "Round 2 of 3")
			WantNoText(t, second, "Ben")
			answer(c, Ben, second, false)
			answer(c, Eve, second, false)
			c.WantRedrawn(card, "right: 0 of 2")
			hurry(c, card, "Round 3 of 3")
			hurry(c, card, "right: 0 of 0")
			podium := hurry(c, card, "The race is over!")
			WantControls(t, WantText(t, podium, "🥇\u00a0Ben"), "Again")
			c.Eventually("the receipt is gone", func() bool { _, exists := c.Discord.Message(receipt.ID); return !exists })
			c.Restart()
			c.Press(Eve, podium, "Again").WantPublic("`nim`", "3 × 20 s", "<@"+Eve.ID+">")
		})
	}
}

func TestARushFromItsFirstQuestionToSharing(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	m := c.Run(Ada, "rush", nil).WantPrivate("**0**", "❤️❤️❤️", "Which one wins?")
	c.Run(Ada, "explain", Args{"position": "30 40"}).WantPrivate("no help")
	m = answer(c, Ada, m, true).WantUpdate("**1**", "Right!")
	c.Restart()
	for _, then := range []string{"❤️❤️✕", "❤️✕✕", "third mistake"} {
		m = answer(c, Ada, m, false).WantUpdate(then)
	}
	WantControls(t, WantText(t, m, "Missed 3", "Your score: **1**", "best at `nim`: **1**"), "Working 1", "Working 2", "Working 3", "Again", "Share")
	c.Press(Ada, m, "Working 2").WantPrivate("The player to move")
	shared := c.Press(Ada, m, "Share").WantPublic("Ada: **1** right")
	c.Run(Ben, "leaderboard", Args{"board": "rush"}).WantPublic("Ada · ⚡ **1**")

	first := c.Press(Ada, m, "Again").WantUpdate("**0**", "Which one wins?")
	again := c.Press(Ada, m, "Again").WantUpdate()
	WantControls(t, again, Labels(first)...) // a double press starts one rush
	WantText(t, hurry(c, again, "The rush is over"), "Your score: **0**", "**1**")
	c.Press(Speaking(Ben, "pl"), shared, "Try it").WantPrivate("Trzy minuty")
	WantText(t, c.WantCards(2)[0], "Rush")
}

func TestEveryGameAsksInEveryLanguage(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	for i, deal := range append(games.Deals(), "grundy", "nim misere") {
		who := Speaking(c.Newcomer(500+i, "Player"), words.Languages()[i%len(words.Languages())])
		m := c.Run(who, "rush", Args{"game": deal}).WantPrivate()
		for step := range 9 {
			labels := Labels(m)
			if len(slices.Compact(slices.Sorted(slices.Values(labels)))) != len(labels) || slices.ContainsFunc(labels[:len(labels)-1], func(l string) bool {
				return ui.Length(l) > 18 || strings.Contains(l, "<no value>")
			}) {
				t.Errorf("%s has the buttons %q", deal, labels)
			}
			m = answer(c, who, m, step < 6).WantUpdate()
		}
		WantNoText(t, WantText(t, m, "**6**"), "<no value>")
	}
}

func TestBadTermsAreRefusedByName(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "race", Args{"game": "3 4 5"}).WantPrivate("not a position")
	c.Run(Ada, "rush", Args{"game": "take 1"}).WantPrivate("too little choice")
	c.Run(Ada, "rush", Args{"game": "chmop"}).WantPrivate("chomp")
	c.In(discordtest.Channel{ID: "95"}).Run(Ada, "race", nil).WantPrivate("needs other people")
}
