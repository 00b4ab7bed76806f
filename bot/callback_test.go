package bot_test

import (
	"bytes"
	"net/http"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestASlowUploadDoesNotHoldUpTheAcknowledgement(t *testing.T) {
	t.Parallel()
	c := NewWorldOf(t, discordtest.Options{AckWindow: 3 * time.Second}).In(discordtest.Channel{ID: "91", GuildID: "81"})
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if bytes.Contains(call.Body, []byte("picture.png")) {
			return discordtest.Fault{Delay: 3500 * time.Millisecond}
		}
		return discordtest.Fault{}
	})
	WantPictures(t, c.Run(Ada, "explain", Args{"position": "2 2", "view": "graph"}).WantPrivate(), 1)
}

func TestAPrivateAnswerSurvivesAFailedCall(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]discordtest.Fault{
		"bad gateway": {Status: http.StatusBadGateway}, "dropped": {Drop: true}, "lost reply": {LoseReply: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := NewChannel(t)
			board := c.Start(Ada, Ben, "3 4")
			c.FailOnce(discordtest.RouteCallback, fault)
			hint := c.Press(Ada, board, "Hint")
			if hint.WantPrivate("Hint 1"); len(hint.Sent) != 1 {
				t.Errorf("%d messages, want one hint", len(hint.Sent))
			}
		})
	}
}

func TestABoardWhoseIDIsNotToldIsPostedOnce(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]discordtest.Fault{"bare 204": {NoContent: true}, "lost reply": {LoseReply: true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := NewChannel(t)
			c.FailOnce(discordtest.RouteCallback, fault)
			c.Run(Ada, "challenge", Args{"opponent": Ben.ID})
			c.WantOnly("challenges you")
			c.WantPings(Ben)
		})
	}
}

func TestAPressOnAPrivateMessagePostsWhereverItCan(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	for _, place := range []discordtest.Channel{{ID: "91", GuildID: "81"}, {ID: "92", GuildID: "82", NoBot: true}} {
		c := w.In(place)
		board := c.Press(Ada, c.Run(Ada, "help", nil).WantPrivate(), "Play the bot").WantPublic("Your move")
		if board.RepliesToPrivate != place.NoBot {
			t.Errorf("in %+v the board replies to the private message: %v", place, board.RepliesToPrivate)
		}
	}
}
