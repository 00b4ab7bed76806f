package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/postgres"
)

// A Move is the commonest change: it adds events to a live match, and ends no game.
// Its commit checks all that it relies on, so nothing needs to be read first.
type Move struct {
	From          Header  // the row that the move was made on
	To            Header  // only its deadline, allowance, secret and Thinking are stored
	Events        []Event // at least one
	Tell, Settled int     // as in a [Change]
	Unrated       string  // if set, a player who must not be in a live match that is rated or locks help
}

// Beside the version, the status shows a match that was set aside,
// and the deadline a version that was lost in a failover and used again.
const (
	updateMoved = `UPDATE matches SET deadline = $4, allowance_ms = $5, secret = $6, host_thinking_ms = $10, guest_thinking_ms = $11, version = version + 1,
			notice = CASE WHEN $7 > 0 THEN $7 ELSE notice & $8 END,
			notice_version = CASE WHEN $7 > 0 THEN version + 1 ELSE notice_version END
		WHERE id = $1 AND version = $2 AND deadline = $3 AND status = 'live'
			AND ($9 = '' OR NOT EXISTS (SELECT 1 FROM seats JOIN matches other ON other.id = seats.match_id
				WHERE seats.player_id = $9 AND seats.ended_at IS NULL AND (other.rated = 1 OR other.locks_help = 1)))`
	boardColumns = `shown_version, board_channel_id, board_message_id, board_token, notice, notice_version`
)

// boardColumns are the parts of a header that change without its version.
func (h *Header) boardColumns() []any {
	return []any{&h.Shown, &h.Board.Channel, &h.Board.ID, &h.Token, &h.Notice.Seats, &h.Notice.Version}
}

func (m Move) args() []any {
	return []any{m.From.ID, m.From.Version, m.From.Deadline, m.To.Deadline, m.To.Allowance, m.To.Secret, m.Tell, ^m.Settled, m.Unrated,
		m.To.Thinking[0], m.To.Thinking[1]}
}

// CommitMove stores a move, in one round trip to a server, and returns the match's row after it.
// It returns ErrConflict if the match is no longer as it was, or if the Unrated player is in a match that locks help.
func (s *Store) CommitMove(ctx context.Context, m Move) (h Header, err error) {
	var board Header
	if server, ok := s.db.DB.(*postgres.DB); ok {
		err = server.WriteStatement(ctx, func(ctx context.Context, q database.Querier, inDoubt bool) (err error) {
			if board, err = m.applyAtOnce(ctx, q); inDoubt && errors.Is(err, ErrNotFound) {
				board, err = m.findStored(ctx, q)
			}
			return err
		})
	} else {
		var b database.Batch
		b.MustChange(ErrNotFound, updateMoved, m.args()...)
		// RETURNING would cost SQLite more than a second statement: it makes a temporary table and a journal for it.
		b.Add(func(ctx context.Context, tx *sql.Tx) (err error) {
			board, err = database.One(ctx, tx, (*Header).boardColumns, `SELECT `+boardColumns+` FROM matches WHERE id = $1`, m.From.ID)
			return err
		})
		insertEvents(&b, m.From.ID, m.Events)
		err = s.db.WriteRows(ctx, b.Run)
	}
	if errors.Is(err, ErrNotFound) {
		return Header{}, ErrConflict
	}
	h = m.From
	h.Thinking = m.To.Thinking
	h.Version, h.Deadline, h.Allowance, h.Secret = h.Version+1, m.To.Deadline, m.To.Allowance, m.To.Secret
	h.Shown, h.Board, h.Token, h.Notice = board.Shown, board.Board, board.Token, board.Notice
	return h, err
}

// applyAtOnce changes the row and adds the events in one statement, which only PostgreSQL can do.
func (m Move) applyAtOnce(ctx context.Context, q database.Querier) (Header, error) {
	var rows []string
	args := m.args()
	for _, e := range m.Events {
		n := len(args)
		rows = append(rows, fmt.Sprintf("($%d::bigint, $%d, $%d::bigint, $%d, $%d::bigint)", n+1, n+2, n+3, n+4, n+5))
		args = append(args, e.Seq, e.Kind, e.Seat, e.Data, e.At)
	}
	return database.One(ctx, q, (*Header).boardColumns, `
		WITH moved AS (`+updateMoved+` AND `+postgres.MayWrite+` RETURNING id, `+boardColumns+`),
		logged AS (INSERT INTO events (match_id, seq, kind, seat, data, at)
			SELECT id, added.* FROM moved, (VALUES `+strings.Join(rows, ", ")+`) added)
		SELECT `+boardColumns+` FROM moved`, args...)
}

// findStored returns the match's row if its log holds the move, and otherwise ErrNotFound.
func (m Move) findStored(ctx context.Context, q database.Querier) (Header, error) {
	stored, err := database.List(ctx, q, (*Event).Columns, `SELECT seq, kind, seat, data, at FROM events
		WHERE match_id = $1 AND seq >= $2 ORDER BY seq LIMIT $3`, m.From.ID, m.Events[0].Seq, len(m.Events))
	if err != nil {
		return Header{}, err
	}
	if !slices.Equal(stored, m.Events) {
		return Header{}, ErrNotFound
	}
	return header(ctx, q, m.From.ID)
}
