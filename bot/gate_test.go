package bot_test

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/serve"
)

func TestOverloadIsAnsweredWithBusy(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	release := Fill(t, c.Bot.Server.Gate.Serving)
	outcome := Must(Must(c.Tap(board, "A −1")(c.As(Ada)))(t).Wait(t.Context()))(t)
	if WantText(t, outcome.Message, "too busy").EphemeralFor != Ada.ID {
		t.Error("the refusal is public")
	}
	release()
	c.Press(Ada, board, "A −1").WantUpdate("`2 4`")
}

func TestCostlyRequestsLeaveRoomForMoves(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	release := Fill(t, c.Bot.Server.Gate.Heavy)
	c.Run(Eve, "explain", Args{"position": "1"}).WantPrivate("too busy")
	c.Run(Eve, "play", nil).WantPublic()
	board = c.Press(Ada, board, "A −1").WantUpdate("Ada took 1")
	release()

	release = Fill(t, c.Bot.Server.Gate.Costly)
	c.Run(Eve, "leaderboard", nil).WantPrivate("too busy")
	c.Press(Ben, board, "A −1").WantUpdate("Ben took 1")
	release()
	c.Run(Eve, "explain", Args{"position": "1"}).WantPrivate("wins")
}

// expectPanic waits for a panic in the log, and clears the log so that the world does not fail for it.
func expectPanic(w *World) {
	w.T.Helper()
	w.WantLogged("msg=panic")
	w.Stop()
	if err := os.Truncate(filepath.Join(w.Dir, "log"), 0); err != nil {
		w.T.Fatal(err)
	}
}

// A trap is a log that panics at a message, which puts a panic where that is logged.
type trap struct {
	slog.Handler
	message string
}

func (h trap) Handle(ctx context.Context, r slog.Record) error {
	if strings.Contains(r.Message, h.message) {
		panic("trapped")
	}
	return h.Handler.Handle(ctx, r)
}

func restartWithTrap(w *World, message string) {
	w.T.Helper()
	w.Prepare = func(b *bot.Bot) {
		*b.Log() = *slog.New(trap{b.Log().Handler(), message})
	}
	w.Restart()
}

func TestHandlerPanicCostsOneApology(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Prepare = func(b *bot.Bot) {
		help := slices.IndexFunc(b.Server.Commands, func(c serve.Command) bool { return c.Name == "help" })
		b.Server.Commands[help].Handle = func(context.Context, *serve.Request) (serve.Reply, error) { panic("oops") }
	}
	c.Restart()
	a := c.Run(Ada, "help", nil)
	if a.WantPrivate("something went wrong"); len(a.Sent) != 1 {
		t.Errorf("%d messages, want one apology", len(a.Sent))
	}
	c.Run(Ada, "play", nil).WantPublic()
	expectPanic(c.World)
}

func TestPanicInARepairStopsNoOtherBoard(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	restartWithTrap(c.World, "cannot redraw")
	c.Start(Ada, Ben, "3 4")
	c.Discord.DeleteChannel(c.Place.ID)
	c.RunOutOfTime()
	c.WantLogged("msg=panic")
	board := c.In(discordtest.Channel{ID: "92", GuildID: "81"}).Start(Ada, Ben, "3 4")
	c.RunOutOfTime()
	c.WantRedrawn(board, "ran out of time")
	expectPanic(c.World)
}

func TestPanicInASweepStopsNoOtherClock(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	restartWithTrap(c.World, "setting aside")
	c.Start(Ada, Ben, "3 4")
	damaged := c.Latest().ID
	board := c.In(discordtest.Channel{ID: "92", GuildID: "81"}).Start(Ada, Ben, "3 4")
	c.Exec("INSERT INTO events (match_id, seq, kind, seat, data, at) VALUES (?, 2, 'move', 0, 'nonsense', 0)", damaged)
	c.Exec("UPDATE matches SET deadline = 1, version = version + 1, shown_version = version + 1 WHERE id = ?", damaged)
	c.WantLogged("panic: trapped")
	c.Exec("UPDATE matches SET deadline = 2 WHERE id != ?", damaged)
	c.WantRedrawn(board, "ran out of time")
}
