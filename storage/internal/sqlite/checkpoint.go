package sqlite

import (
	"cmp"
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

// Writes wait while the file is rewritten. So a small one is rewritten at once, and a larger one
// in a lull, which must be the longer the larger it is. If none comes, the rewrite goes ahead.
const (
	smallFile    = 2 << 20
	shortestLull = 2 * time.Second
	bytesPerLull = 16 << 20
	longestDelay = 20 * time.Hour // leaves some hours of the day that the privacy page promises
)

// A scrubStep is what a scrub must do next.
type scrubStep int

const (
	scrubbed scrubStep = iota
	emptyLog
	rewriteFile
	emptyLogAgain
)

// Scrub removes the copies of erased rows that SQLite leaves in its log and in the unused parts of pages.
// What would hold up other writes is finished later, also after a restart: the file's header says since which minute it is owed.
func (db *DB) Scrub(context.Context) {
	if db.checkpointer == nil {
		return
	}
	tried := make(chan struct{})
	select {
	case db.checkpointer.scrubs <- tried:
		<-tried
	case <-db.checkpointer.stopped:
	}
}

// scrub takes the steps that are owed, as far as it can. If it is urgent, it waits for no lull.
func (c *checkpointer) scrub(ctx context.Context, urgent bool) error {
	if c.owed == emptyLog {
		minute, err := owedField.change(ctx, c.writer, func(was int32) int32 { return cmp.Or(was, int32(time.Now().Unix()/60)) })
		if err != nil {
			return err
		}
		c.owedSince = time.Unix(60*int64(minute), 0)
		if err := c.fold(ctx, truncate); err != nil {
			return err
		}
		c.owed = rewriteFile
	}
	if c.owed == rewriteFile {
		size, err := database.Value[int64](ctx, c.conn, `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`)
		if err != nil || !urgent && !c.mayRewrite(size) {
			return err
		}
		began := time.Now()
		// In memory, the new file would take as much again as the database has. It holds no erased row.
		_, err = c.writer.ExecContext(ctx, `PRAGMA temp_store = file; VACUUM`)
		if _, errReset := c.writer.ExecContext(ctx, `PRAGMA temp_store = memory`); err != nil || errReset != nil {
			// A rewrite that keeps failing, as on a disk without room for it, must not keep the players waiting.
			c.notBefore = time.Now().Add(100 * time.Since(began))
			return errors.Join(err, errReset)
		}
		c.owed = emptyLogAgain
	}
	if c.owed == emptyLogAgain {
		if err := c.fold(ctx, truncate); err != nil {
			return err
		}
		if _, err := owedField.change(ctx, c.writer, func(int32) int32 { return 0 }); err != nil {
			return err
		}
		c.owed = scrubbed
	}
	return nil
}

func (c *checkpointer) mayRewrite(size int64) bool {
	lull := shortestLull * time.Duration(max(1, size/bytesPerLull))
	return time.Now().After(c.notBefore) &&
		(size <= smallFile || time.Since(time.UnixMilli(c.lastUse.Load())) >= lull || time.Since(c.owedSince).Abs() >= longestDelay)
}

func isScrubOwed(ctx context.Context, q database.Querier) bool {
	since, err := owedField.read(ctx, q)
	return err == nil && since != 0
}
