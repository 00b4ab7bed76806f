package sqlite

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/storage/internal/database"
)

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
