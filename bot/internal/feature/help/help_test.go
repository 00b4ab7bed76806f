package help_test

import (
	"strings"
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/feature/help"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
)

// wantOneScreen estimates a message's lines on a phone 390 px wide. With two rows of controls, 16 fill its screen.
func wantOneScreen(t *testing.T, m Message) {
	t.Helper()
	const columns, most = 40, 16
	lines := 0
	for line := range strings.SplitSeq(ui.Plain(Visible(m.Content)), "\n") {
		lines += max(1, (ui.Length(line)+columns-1)/columns)
	}
	if lines > most {
		t.Errorf("%d lines on a phone, want at most %d:\n%s", lines, most, m.Content)
	}
}

func TestHelpLeadsToEveryCommandAndGameAScreenAtATime(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	for _, language := range words.Languages() {
		reader := Speaking(Ada, language)
		shown := c.Run(reader, "help", nil).WantPrivate()
		wantOneScreen(t, shown)
		var topics Message
		page := c.Press(reader, shown, help.Book.In(language).Say("button.more_help", nil)).WantUpdate()
		for _, topic := range page.Rows[0][0].Options {
			page = c.Press(reader, page, topic.Label).WantUpdate(topic.Label)
			wantOneScreen(t, page)
			topics.Content += page.Content
		}
		for _, command := range c.Bot.Server.Commands {
			if command.Name != "help" && !command.Admin {
				WantText(t, shown, "`/nim "+command.Name+"`")
			}
		}
		WantText(t, topics, "`chomp`", "`cram`", "`wythoff`", "`fibnim`", "`staircase`", "`turtles`", "`graph`", "`kayles`", "`surprise`", "★",
			"lasker`", "take half`", "take divisors`", "rated:True`", "`/nim-admin daily`")
	}
}

func TestHelpStartsGames(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	shown := c.Run(Ada, "help", nil).WantPrivate()
	c.Press(Ada, shown, "Play the bot").WantPublic("Your move")
	c.Press(Ada, shown, "Challenge anyone").WantPublic("Anyone may accept")
}
