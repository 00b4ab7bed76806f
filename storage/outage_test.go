package storage

import (
	"bytes"
	"context"
	"errors"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nimbot/nimbot/storage/internal/postgres"
	"github.com/nimbot/nimbot/storage/storagetest"
)

type trouble int32

const (
	calm       trouble = iota
	hangUp             // every connection is closed as soon as it is used
	silence            // nothing gets through, and nobody is told
	loseCommit         // the next COMMIT never reaches the server, which is not told either
	loseAnswer         // the next COMMIT arrives, and its answer does not
	loseMove           // as loseCommit, for a statement that holds the move "lost"
	loseMoved          // as loseAnswer, for one that returns the token "unheard"
)

// A relay stands between a store and the test server.
type relay struct{ trouble atomic.Int32 }

func (r *relay) set(t trouble)          { r.trouble.Store(int32(t)) }
func (r *relay) strikes(t trouble) bool { return r.trouble.CompareAndSwap(int32(t), int32(calm)) }

func openRelayed(t *testing.T) (*Store, *relay) {
	r := new(relay)
	return openAt(t, string(storagetest.Relayed(t, r.carry, r.carry))), r
}

func (r *relay) carry(from, to net.Conn) {
	defer from.Close()
	for buffer := make([]byte, 1<<16); ; {
		n, err := from.Read(buffer)
		data, now := buffer[:n], trouble(r.trouble.Load())
		switch {
		case bytes.Contains(data, []byte("commit\x00")) && r.strikes(loseCommit),
			bytes.Contains(data, []byte("lost")) && r.strikes(loseMove):
			return
		case err != nil, now == hangUp, bytes.Contains(data, []byte("COMMIT\x00")) && r.strikes(loseAnswer),
			bytes.Contains(data, []byte("unheard")) && r.strikes(loseMoved):
			to.Close()
			return
		case now != silence:
			_, _ = to.Write(data) // the other direction notices a failure
		}
	}
}

func TestLostServerIsRefusedAndRecovers(t *testing.T) {
	for name, trouble := range map[string]trouble{"hanging up": hangUp, "silent": silence} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, relay := openRelayed(t)
			ctx, c := t.Context(), challenge("a", "ada", "ben")
			check(t, s.Commit(ctx, c), nil)
			check(t, errorOf(s.Match(ctx, "a")), nil)

			relay.set(trouble)
			hasty, err := newStore(s.db.DB.(*postgres.DB).WithTimeout(200*time.Millisecond), nil)
			check(t, err, nil)
			for _, err := range []error{
				errorOf(hasty.Match(ctx, "a")), errorOf(hasty.Waits(ctx, whole, 1)), hasty.Commit(ctx, accepted(c)),
				errorOf(hasty.CommitMove(ctx, Move{Events: []Event{{Seq: 2}}})),
				hasty.db.ViewInTime(ctx, nil), hasty.Seen(ctx, Sighting{Shard: whole}, nil),
			} {
				if !errors.Is(err, ErrUnwritable) || errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("got %v, want only %v", err, ErrUnwritable)
				}
			}

			relay.set(calm)
			check(t, s.Commit(ctx, accepted(c)), nil)
			check(t, errorOf(s.Match(ctx, "a")), nil)
		})
	}
}

func TestCommitInDoubtIsReportedAsItTurnedOut(t *testing.T) {
	s, relay := openRelayed(t)
	ctx, c := t.Context(), challenge("a", "ada", "ben")
	relay.set(loseAnswer)
	check(t, s.Commit(ctx, c), nil)
	if relay.strikes(loseAnswer) {
		t.Fatal("no answer was lost")
	}
	relay.set(loseCommit)
	check(t, s.Commit(ctx, accepted(c)), ErrUnwritable)
	check(t, s.Commit(ctx, accepted(c)), nil) // the abandoned transaction has neither happened nor kept its locks
}
