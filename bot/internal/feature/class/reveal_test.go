package class_test

import (
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

// reveal closes a set, and returns its card.
func reveal(c Channel, author Person, card Message) Message {
	c.T.Helper()
	question := c.Press(author, card, "Reveal").WantPrivate("cannot be opened again")
	c.Press(author, question, "Reveal").WantUpdate("is closed")
	return c.WantRedrawn(card, "Closed")
}

func TestTwoClassesWithOneWorksheet(t *testing.T) {
	t.Parallel()
	const list, solved = "Kółko: łatwe|1 2 40|33 33", "The player to move"
	first := NewChannel(t)
	second := first.In(discordtest.Channel{ID: "92", GuildID: "81"})
	later, card := pose(second, Ada, list), pose(first, Ada, list)
	second.Press(Eve, second.Press(Eve, later, "Answer").WantPrivate(), "C −37")

	warning := first.Run(Ben, "explain", Args{"position": "1 2 40"}).WantPrivate("would give away")
	sheet := first.Press(Ben, first.Press(Ben, warning, "Answer first").WantUpdate(), "C −1").WantUpdate("Problem 2")
	first.Run(Ben, "explain", Args{"position": "1 2 40"}).WantPrivate(solved)
	first.Press(Ada, first.Press(Ada, card, "Reveal").WantPrivate("answered: **1**", "not finished: **1**"), "Never mind")
	first.Press(Ben, sheet, "A −3").WantUpdate("Saved")

	card = WantText(t, reveal(first, Ada, card), "Right answer: `C −37`")
	first.Press(Ben, card, "My marks").WantPrivate("❌ Yours: `A −3`\nRight answer: No winning move")
	for _, pupil := range []Person{Ben, Moderator} { // the second never opened a sheet
		first.Press(pupil, card, "Working 2").WantPrivate(solved)
	}
	shown := first.Run(Ada, "explain", Args{"position": "33 33"}).WantPrivate(solved)
	first.Press(Ada, shown, "Share").WantPublic(solved)
	first.Restart()
	first.Press(Ada, shown, "Share").WantPrivate("already shared")
	second.Run(Eve, "explain", Args{"position": "33 33"}).WantPrivate("would give away")

	one, other := first.Press(Ada, card, "Results").WantPrivate().Files[0].Name, second.Press(Ada, later, "Results").WantPrivate().Files[0].Name
	if one == other || !strings.HasPrefix(one, "nimbot-kolko-latwe-"+time.Now().UTC().Format("2006-01-")) {
		t.Errorf("the files are called %s and %s", one, other)
	}
}

func TestTheAuthorBringsADeletedCardBack(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	card := pose(c, Ada, "Week 3|1 2 40")
	c.Press(Ben, c.Press(Ben, card, "Answer").WantPrivate(), "C −37")
	c.Discord.DeleteMessage(card.ID)
	again := Args{"card": "true"}
	c.Run(Ben, "pose", again).WantPrivate("no problem set")
	card = c.Press(Ada, c.Run(Ada, "pose", again).WantPrivate(), "Week 3").WantPublic("Answers: **1**")
	reveal(c, Ada, card)

	c.Discord.DeleteChannel(c.Place.ID)
	c.In(discordtest.Channel{ID: "93", GuildID: "82"}).Run(Ada, "pose", again).WantPrivate("no problem set")
	c = c.In(discordtest.Channel{ID: "92", GuildID: "81"})
	card = c.Press(Ada, c.Run(Ada, "pose", again).WantPrivate(), "Week 3").WantPublic("Closed")
	c.Press(Ben, card, "My marks").WantPrivate("1 of 1")
	c.Press(Ada, card, "Results").WantPrivate("Ben")
}

func TestOneListTwiceInOneChannel(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	first, second := pose(c, Ada, "1 2 40"), pose(c, Ada, "1 2 40")
	c.Press(Ben, c.Press(Ben, first, "Answer").WantPrivate(), "C −37")
	c.Press(Eve, second, "Answer").WantPrivate()
	first = reveal(c, Ada, first)
	c.Press(Ben, first, "Working 1").WantPrivate("The player to move")
	for _, other := range []Person{Eve, Moderator} { // the second has opened neither
		c.Press(other, first, "Working 1").WantPrivate("would give away")
	}
}
