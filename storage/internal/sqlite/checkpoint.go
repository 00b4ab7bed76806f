package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"github.com/nimbot/nimbot/storage/internal/database"
)

const (
	logLimit   = 8 << 20 // a longer log is folded into the file; the writer's journal_size_limit is the same
	logWarning = 4 * logLimit
	retryPause = 250 * time.Millisecond
)

var errReader = errors.New("a reader holds a transaction open")

// A checkpointer folds the write-ahead log into the file. Left to itself, SQLite would do
// that inside a commit, with every player waiting.
type checkpointer struct {
	conn, writer *sql.DB
	files        files
	log          *slog.Logger
	lastUse      atomic.Int64 // the last write that a person waited for, in Unix milliseconds
	written      chan struct{}
	scrubs       chan chan struct{} // each is closed after the first try
	stop         context.CancelFunc
	stopped      chan struct{}

	owed                 scrubStep
	owedSince, notBefore time.Time // of the rewrite that is owed
	stamped              bool      // the log has been folded, and so stamped, since the start
	warned               bool
}

// startCheckpointer begins with a scrub if one may be owed.
func startCheckpointer(ctx context.Context, path string, writer *sql.DB, log *slog.Logger, scrub bool) (*checkpointer, error) {
	conn, err := connect(path, checkpointSettings, 1)
	if err != nil {
		return nil, err
	}
	c := &checkpointer{conn: conn, writer: writer, log: log, written: make(chan struct{}, 1), scrubs: make(chan chan struct{}), stopped: make(chan struct{})}
	if c.files, err = noteFiles(path); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	if scrub {
		c.owed = emptyLog
	}
	c.lastUse.Store(time.Now().UnixMilli())
	c.stamped = c.fold(ctx, restart) == nil
	c.dropOldCopies()
	c.wake()
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	go c.run(ctx)
	return c, nil
}

// close finishes a scrub, since the next start may be days away. It leaves that to a process that has taken over, whose writes would wait.
func (c *checkpointer) close(shared bool) error {
	c.stop()
	<-c.stopped
	if !shared {
		_ = c.scrub(context.Background(), true) // what fails stays owed
	}
	if c.files.check() != nil {
		_ = c.fold(context.Background(), truncate) // SQLite skips this for a file that has moved
	}
	return c.conn.Close()
}

// wake is called after each transaction.
func (c *checkpointer) wake() {
	select {
	case c.written <- struct{}{}:
	default:
	}
}

func (c *checkpointer) run(ctx context.Context) {
	defer close(c.stopped)
	work := context.WithoutCancel(ctx) // cancelling a statement would close its connection
	for failed, hours := false, time.Tick(time.Hour); ; {
		written, retry := c.written, (<-chan time.Time)(nil)
		if failed || c.owed != scrubbed {
			written, retry = nil, time.After(retryPause)
		}
		select {
		case <-ctx.Done():
			return
		case tried := <-c.scrubs:
			c.owed = emptyLog
			failed = c.tend(work) != nil
			close(tried)
			continue
		case <-hours:
			c.dropOldCopies()
			if c.owed == scrubbed && isScrubOwed(work, c.conn) { // by a process that has ended
				c.owed = emptyLog
			}
		case <-written:
		case <-retry:
		}
		failed = c.tend(work) != nil
	}
}

// tend does what the log needs, and logs when a lasting hindrance begins and ends.
func (c *checkpointer) tend(ctx context.Context) error {
	size, err := int64(0), c.scrub(ctx, false)
	if info, err := os.Stat(c.files.log()); err == nil {
		size = info.Size()
	}
	switch {
	case err != nil:
	// Through its open files, SQLite can still save what only a deleted or stranded log holds.
	case size > 2*logLimit || c.files.check() != nil:
		err = c.fold(ctx, truncate)
	case size > logLimit || !c.stamped:
		err = c.fold(ctx, restart)
	}
	c.stamped = c.stamped || err == nil
	if err == nil && c.warned {
		c.warned = false
		c.log.Info("the write-ahead log has been emptied")
	} else if err != nil && !c.warned && (size > logWarning || c.owed != scrubbed || !errors.Is(err, errReader)) {
		c.warned = true
		c.log.Warn("the write-ahead log cannot be emptied yet, so it grows and keeps erased data", "bytes", size, "err", err)
	}
	return err
}

// A checkpoint is the statement for one of SQLite's kinds.
type checkpoint string

const (
	passive  checkpoint = `PRAGMA wal_checkpoint(PASSIVE)`  // runs beside the writer
	restart  checkpoint = `PRAGMA wal_checkpoint(RESTART)`  // lets the next write reuse the log
	truncate checkpoint = `PRAGMA wal_checkpoint(TRUNCATE)` // also cuts it to nothing
)

type progress struct{ busy, pages, copied int }

func (c *checkpointer) checkpoint(ctx context.Context, kind checkpoint) (progress, error) {
	return database.One(ctx, c.conn, func(p *progress) []any { return []any{&p.busy, &p.pages, &p.copied} }, string(kind))
}

// fold empties the log into the file, and stamps the two as a pair.
func (c *checkpointer) fold(ctx context.Context, last checkpoint) error {
	return stampAround(ctx, c.writer, func() error { return c.copyLog(ctx, last) })
}

// copyLog lets writes go on, and holds them up only for the pages that they added meanwhile.
func (c *checkpointer) copyLog(ctx context.Context, last checkpoint) error {
	var passes [3]progress // each has less to copy than the one before
	for i := range passes {
		var err error
		if passes[i], err = c.checkpoint(ctx, passive); err != nil {
			return err
		}
	}
	if passes[2].copied < min(passes[0].pages, passes[2].pages) {
		return errReader
	}
	// With their connection taken, writes wait in the queue, and not in SQLite's sleeps.
	held, err := c.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer held.Close()
	end, err := c.checkpoint(ctx, last)
	if err == nil && end.busy != 0 {
		return errReader
	}
	return err
}
