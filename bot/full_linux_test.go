package bot

import (
	"os"
	"sync"
	"syscall"
	"testing"
)

// Not parallel, because the limit holds for the whole process.
func TestMoveIsRefusedWhileTheDatabaseCannotGrow(t *testing.T) {
	c := newChannel(t)
	board := c.press(ada, c.start(ada, ben, "3 4"), "A −1").wantUpdate()

	var usual syscall.Rlimit
	must(0, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))(t)
	full := syscall.Rlimit{Cur: uint64(must(os.Stat(c.database() + "-wal"))(t).Size()), Max: usual.Max}
	must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &full))(t)
	makeRoom := sync.OnceFunc(func() { must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))(t) })
	defer makeRoom()

	promised := c.latest().Deadline
	c.press(ben, board, "A −1").wantPrivate("could not save")
	c.wantPosition("2 4")
	c.wantLogged("clocks are stopped")

	makeRoom()
	c.eventually("Ben has his time back", func() bool { return c.latest().Deadline.After(promised) })
	c.press(ben, board, "A −1").wantUpdate("Ben took 1")
	c.restart()
	c.wantPosition("1 4")
}
