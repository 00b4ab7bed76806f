package bot_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestSimultaneousPressesHaveOneEffect(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	together := func(do UserAction, people ...Person) {
		var pending []*discordtest.Interaction
		for _, who := range people {
			pending = append(pending, Must(do(c.As(who)))(t))
		}
		for _, in := range pending {
			c.Await(in)
		}
	}
	challenge := c.Run(Ada, "challenge", Args{"game": "9", "first": "me"}).WantPublic()
	together(c.Tap(challenge, "Accept"), Ben, Eve)
	together(c.Tap(c.WantRedrawn(challenge, "Your move"), "A −1"), Ada, Ada, Ada)
	c.WantPosition("8")
	c.WantRedrawn(challenge, "Position: `8`")
}

func TestEventDeliveredTwiceMovesOnce(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "play", Args{"game": "9 take 1"})
	in := Must(c.As(Ada).Command("nim move", Args{"move": "A1"}))(t)
	c.Await(in)
	if err := in.Redeliver(); err != nil {
		t.Fatal(err)
	}
	c.Run(Ada, "board", nil).WantPublic()
	c.WantPosition("7 take 1")
}

func TestMatchOutlivesItsBoardAndChannel(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Discord.DeleteMessage(c.Start(Ada, Ben, "3 4").ID)
	c.Press(Ada, c.Run(Ada, "board", nil).WantPublic(), "A −1").WantUpdate()

	c.Discord.DeleteChannel(c.Place.ID)
	elsewhere := c.In(discordtest.Channel{ID: "92", GuildID: "81"})
	elsewhere.Press(Ben, elsewhere.Run(Ben, "move", Args{"move": "A1"}).WantPrivate(), "1. Ada").WantUpdate("is played")
	elsewhere.Press(Ada, elsewhere.Run(Ada, "resign", nil).WantPrivate(), "Resign").WantUpdate("You resigned")
	elsewhere.Run(Eve, "leaderboard", nil).WantPublic("Ben · **1** win")
	if n := strings.Count(c.Log(), "cannot redraw"); n != 1 {
		t.Errorf("the lost board is logged %d times, want once", n)
	}
}

func TestGameGoesOnWhereTheBotMayNotEdit(t *testing.T) {
	t.Parallel()
	c := NewWorld(t).In(discordtest.Channel{ID: "91", GuildID: "81", Denied: discordtest.ViewChannel})
	board := c.Press(Ada, c.Start(Ada, Ben, "3 4"), "A −1").WantUpdate()
	question := c.Press(Ben, board, "Resign").WantPrivate()
	// The answer is held until the repair loop has given the board up, which is the harder order.
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		for start := time.Now(); call.Route == discordtest.RouteCallback && !strings.Contains(c.Log(), "cannot redraw") && time.Since(start) < 2*Tick; {
			time.Sleep(5 * time.Millisecond)
		}
		return discordtest.Fault{}
	})
	c.Press(Ben, question, "Resign").WantUpdate("You resigned")
	c.WantRedrawn(Message{ID: c.Latest().Board.ID}, "Ben resigned")
	c.Press(Ben, board, "A −1").WantUpdate("Ben resigned")
}

func TestGameOutlivesItsInteractionTokens(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	c.Discord.ExpireTokens()
	c.Press(Ada, board, "A −1").WantUpdate("Ada took 1")
	c.Discord.ExpireTokens()
	c.RunOutOfTime()
	c.WantRedrawn(board, "Ben ran out of time")
}

func TestBoardCatchesUpAfterAFailedAnswer(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		return discordtest.Fault{Drop: call.Route == discordtest.RouteCallback}
	})
	Must(c.Tap(board, "A −1")(c.As(Ada)))(t)
	c.WantRedrawn(board, "Ada took 1")
}

func TestRepairOutlastsAFailedEdit(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	c.FailOnce(discordtest.RouteEdit, discordtest.Fault{Status: http.StatusInternalServerError})
	c.RunOutOfTime()
	c.WantRedrawn(board, "ran out of time")
}

func TestSlowAnswersAreDeferred(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "101")
	slowly := func(do UserAction) UserAction {
		return func(a discordtest.Actor) (*discordtest.Interaction, error) {
			defer c.HoldReads()()
			in := Must(do(a))(t)
			_, err := in.Acknowledged(t.Context())
			return in, err
		}
	}
	c.Act(Ada, slowly(c.Tap(board, "Move…"))).WantPrivate("`/nim move`")
	board = c.Act(Ada, slowly(func(a discordtest.Actor) (*discordtest.Interaction, error) {
		return a.Command("nim move", Args{"move": "A99"})
	})).WantPublic("Ada took 99")
	c.Act(Ben, slowly(c.Tap(board, "A −2"))).WantUpdate("Ben wins")
}

func TestMoveThatCannotBeStoredDoesNotHappen(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	c.Exec("CREATE TRIGGER broken BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'disk trouble'); END")
	c.Press(Ada, board, "A −1").WantPrivate("could not save")
	c.WantPosition("3 4")
	c.Exec("DROP TRIGGER broken")
	c.Press(Ada, board, "A −1").WantUpdate("Ada took 1")
	if log := c.Log(); !strings.Contains(log, "disk trouble") || strings.Contains(log, c.Discord.Token()) {
		t.Error("the log must name the cause, and never the token")
	}
}
