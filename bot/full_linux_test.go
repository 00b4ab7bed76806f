package bot_test

import (
	"os"
	"sync"
	"syscall"
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

// Not parallel, because the limit holds for the whole process.
func TestMoveIsRefusedWhileTheDatabaseCannotGrow(t *testing.T) {
	c := NewChannel(t)
	board := c.Press(Ada, c.Start(Ada, Ben, "3 4"), "A −1").WantUpdate()

	var usual syscall.Rlimit
	Must(0, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))(t)
	full := syscall.Rlimit{Cur: uint64(Must(os.Stat(c.Database() + "-wal"))(t).Size()), Max: usual.Max}
	Must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &full))(t)
	makeRoom := sync.OnceFunc(func() { Must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))(t) })
	defer makeRoom()

	promised := c.Latest().Deadline
	c.Press(Ben, board, "A −1").WantPrivate("could not save")
	c.WantPosition("2 4")
	c.WantLogged("clocks are stopped")

	makeRoom()
	c.Eventually("Ben has his time back", func() bool { return c.Latest().Deadline.After(promised) })
	c.Press(Ben, board, "A −1").WantUpdate("Ben took 1")
	c.Restart()
	c.WantPosition("1 4")
}
