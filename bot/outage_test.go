package bot_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee"
)

var onlyShard = referee.Shard{Count: 1}

// wantDeadlineShown waits until the stored deadline is after a time, and the board counts down to it.
func wantDeadlineShown(c Channel, board Message, after time.Time) {
	c.T.Helper()
	c.Eventually("the board shows the new deadline", func() bool {
		deadline := c.Latest().Deadline
		shown, _ := c.Discord.Message(board.ID)
		return deadline.After(after) && strings.Contains(shown.Content, fmt.Sprintf("<t:%d:R>", deadline.Unix()))
	})
}

func TestBoardShowsTheTimeGivenBackAfterARestart(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	promised := c.Latest().Deadline
	c.Stop()
	c.Exec("UPDATE matches SET deadline = deadline - 3600000")
	c.Exec("UPDATE shards SET seen_at = seen_at - 3600000")
	c.Restart()
	wantDeadlineShown(c, board, promised)
	c.Press(Ada, board, "A −1").WantUpdate("Ada took 1")
}

func TestBoardShowsTheTimeGivenBackAfterAGatewayOutage(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	challenge := c.Run(Ada, "challenge", Args{"game": "3 4", "clock": "30s"}).WantPublic()
	board := c.Press(Ben, challenge, "Accept").WantUpdate()
	promised := c.Latest().Deadline
	c.Discord.SetHandshake(func(n int) discordtest.Handshake { return discordtest.Handshake{ReconnectBeforeHello: n == 2} })
	c.Discord.Disconnect(0) // until the second try, which is 3 s or more
	wantDeadlineShown(c, board, promised.Add(2*time.Second))
}

func TestPressStuckInADeadConnectionBeatsTheClock(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	c.Discord.Silence()
	in := Must(c.Tap(board, "A −1")(c.As(Ada)))(t)
	c.Exec("UPDATE matches SET deadline = ?", time.Now().UnixMilli())
	c.Eventually("the deadline is held back", func() bool { return c.Bot.Referee.Timekeeper(onlyShard).Health().Unsure })
	c.Discord.Disconnect(0) // sooner than the bot would
	WantText(t, c.Await(in).Message, "Ada took 1")
}

func TestQuietBotAsksForAHeartbeatToEndAGame(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	c.Exec("UPDATE matches SET deadline = ?", time.Now().UnixMilli())
	c.WantRedrawn(board, "Ada ran out of time") // which gives up before the next regular heartbeat
}

func TestShutdownFinishesAMoveAndTurnsNewPressesAway(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	c.Restart() // so that the move must read its match
	c.Run(Ada, "forget", nil)
	c.Run(Eve, "forget", nil) // so that her next command needs no read, even if it beats the shutdown
	release := c.HoldReads()
	move := Must(c.Tap(board, "A −1")(c.As(Ada)))(t)
	Must(move.Acknowledged(t.Context()))(t)
	stopped := make(chan struct{})
	go func() { defer close(stopped); c.Stop() }()
	c.Eventually("Eve is told of the restart", func() bool {
		outcome := Must(Must(c.As(Eve).Command("nim forget", nil))(t).Wait(t.Context()))(t)
		return strings.Contains(outcome.Message.Content, "restarting")
	})
	release()
	<-stopped
	WantText(t, Must(move.Wait(t.Context()))(t).Message, "Ada took 1")
	c.Restart()
	c.WantPosition("2 4")
}

// restartWithWriteVersion sets the byte of SQLite's header that makes the file read-only when above 2.
// Unlike the file's mode, it binds the superuser too.
func restartWithWriteVersion(w *World, version byte) {
	w.T.Helper()
	w.Stop()
	if _, err := os.Stat(w.Database() + "-wal"); err == nil {
		w.T.Fatal("the bot left a write-ahead log, whose header would count instead")
	}
	file := Must(os.OpenFile(w.Database(), os.O_WRONLY, 0))(w.T)
	Must(file.WriteAt([]byte{version}, 18))(w.T)
	file.Close()
	w.Restart()
}

func TestReadOnlyDatabaseRefusesAMoveAndStopsTheClock(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	restartWithWriteVersion(c.World, 3)
	c.WantLogged("clocks are stopped")
	c.Press(Ada, board, "A −1").WantPrivate("could not save")
	c.WantLogged("readonly database")
	c.Run(Eve, "leaderboard", nil).WantPublic()
	restartWithWriteVersion(c.World, 2)
	c.Press(Ada, board, "A −1").WantUpdate("Ada took 1")
}

func TestValueOfTheWrongTypeStopsNoOtherMatch(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	damaged := c.Start(Ada, Ben, "3 4")
	there := c.In(discordtest.Channel{ID: "92", GuildID: "81"})
	sound := there.Start(Ada, Ben, "3 4")
	c.Exec("UPDATE matches SET created_at = 'noon', version = version + 1 WHERE channel_id = ?", c.Place.ID)
	c.Press(Ada, damaged, "A −1").WantPrivate()
	there.Press(Ada, sound, "A −1").WantUpdate("Ada took 1")
	c.RunOutOfTime()
	c.WantRedrawn(sound, "Ben ran out of time")
}
