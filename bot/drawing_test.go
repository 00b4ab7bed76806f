package bot_test

import (
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestMovesAreStoredWhileADrawingIsStuck(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4 5")

	var stuck atomic.Bool
	release := make(chan struct{})
	c.Discord.SetFault(func(discordtest.Call) discordtest.Fault {
		if stuck.CompareAndSwap(false, true) {
			<-release
		}
		return discordtest.Fault{}
	})
	Must(c.As(Ben).Command("nim board", nil))(t)
	c.Eventually("a drawing is stuck", stuck.Load)
	first := Must(c.Tap(board, "A −1")(c.As(Ada)))(t)
	c.Eventually("Ada's move is stored", func() bool { return len(c.Latest().Game().Plies) == 1 })
	second := Must(c.As(Ben).Command("nim move", Args{"move": "B2"}))(t)
	c.Eventually("Ben's move is stored", func() bool { return len(c.Latest().Game().Plies) == 2 })
	close(release)

	c.Await(first)
	c.Await(second)
	c.WantRedrawn(Message{ID: c.Latest().Board.ID}, "2 2 5")
}

func TestABoardTakenToAnotherChannelCanBeFetchedBack(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4 5")
	c.In(discordtest.Channel{ID: "92", GuildID: "81"}).Run(Ben, "board", nil).WantPublic()
	retired := c.WantRedrawn(board, "newer message")
	c.Press(Eve, retired, "Show board").WantPrivate("not your match")
	c.Press(Ada, c.Press(Ada, retired, "Show board").WantUpdate("Your move"), "A −1").WantUpdate("2 4 5")
}

func TestAChallengeHereComesBeforeAGameElsewhere(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Start(Ada, Ben, "3 4 5")
	there := c.In(discordtest.Channel{ID: "92", GuildID: "81"})
	there.Run(Ada, "challenge", nil).WantPublic()
	there.Run(Ada, "board", nil).WantPublic("Anyone may accept")
	there.Run(Ada, "resign", nil).WantPrivate("Resign")
	if c.Latest().Over() {
		t.Error("the game in the other channel was resigned")
	}
}

func TestATurnThatCannotBeShownDoesNotRunOut(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4 5")
	c.Discord.SetFault(func(discordtest.Call) discordtest.Fault { return discordtest.Fault{Status: http.StatusBadGateway} })
	Must(c.Tap(board, "A −1")(c.As(Ada)))(t)
	c.Eventually("the move is stored", func() bool { return len(c.Latest().Game().Plies) == 1 })

	c.Exec("UPDATE matches SET deadline = deadline - 60000") // half of Ben's clock passes
	c.Eventually("Ben has his whole clock again", func() bool {
		m := c.Latest()
		return m.Deadline.Sub(m.Log[len(m.Log)-1].At) > m.Terms.Clock
	})
	c.Discord.SetFault(nil)
	c.Press(Ben, c.WantRedrawn(board, "2 4 5"), "A −1").WantUpdate("1 4 5")
}

func TestAHintInACopyCountsInTheOriginal(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4 5")
	alone := c.In(discordtest.Channel{ID: "92"})
	alone.Run(Ada, "play", Args{"game": "5 4 3"}).WantPublic()
	alone.Run(Ada, "hint", nil).WantPrivate("Hint 1")
	c.WantRedrawn(board, "Ada (1 hint)")
}
