package live

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
)

// The methods of this file keep what has been drawn. All but Flush need the match's lock.

// A drawing is one that the database does not have yet.
type drawing struct {
	storage.Drawing
	moved bool // nor does it know that this message is the board
}

// load reads a match, with all that this process knows of its board.
func (bs *Boards) load(ctx context.Context, id string) (*referee.Match, error) {
	bs.mu.Lock()
	noted := bs.unstored[id] // before reading, so that a flush in between is seen in one or the other
	bs.mu.Unlock()
	m, err := bs.referee.Match(ctx, id)
	if err != nil {
		return nil, errors.Join(ErrNotLoaded, err)
	}
	if noted.moved || noted.Match != "" && noted.Message == m.Board {
		m.Board, m.Token, m.Shown = noted.Message, noted.Token, noted.Version
	}
	if m.Notice.Version <= noted.Told {
		m.Notice.Seats = 0
	}
	return m, nil
}

// newest returns m, or a fresh copy if another drawing has overtaken it.
func (bs *Boards) newest(ctx context.Context, m *referee.Match) (_ *referee.Match, err error) {
	if last, ok := bs.latest.Get(m.ID); ok && (last.Version > m.Version || last.Message != m.Board || m.Notice.Seats != 0) {
		if m, err = bs.load(ctx, m.ID); err != nil {
			return nil, err
		}
	}
	bs.attempt(m)
	return m, nil
}

// attempt notes that m is about to be drawn, because a call that seems to fail may yet take effect.
func (bs *Boards) attempt(m *referee.Match) {
	bs.latest.Add(m.ID, storage.Drawing{Message: m.Board, Version: m.Version})
}

// drawn notes that a message now shows m, and is its board from here on. With told, it also brought the notice.
func (bs *Boards) drawn(ctx context.Context, m *referee.Match, message referee.Message, hook discord.Webhook, told bool) error {
	d := storage.Drawing{Match: m.ID, Message: message, Version: m.Version}
	switch {
	case told:
		d.Told, m.Notice.Seats = m.Notice.Version, 0
	case m.Notice.Seats != 0:
		d.Version-- // it stays stale, so that the repair loop brings the notice
	}
	if !m.Over() || m.Notice.Seats != 0 { // else it would be a secret kept for nothing
		d.Token = hook.Encode()
	}
	return bs.record(ctx, m, d)
}

// recordInPlace records the version and the token of a board that stays where it is, and brought no notice.
func (bs *Boards) recordInPlace(ctx context.Context, m *referee.Match, shown int64, token string) error {
	return bs.record(ctx, m, storage.Drawing{Match: m.ID, Message: m.Board, Version: shown, Token: token})
}

// record stores a drawing: at once if it holds what a restart must not forget, else with the next batch.
func (bs *Boards) record(ctx context.Context, m *referee.Match, d storage.Drawing) (err error) {
	bs.mu.Lock()
	earlier := bs.unstored[m.ID]
	bs.mu.Unlock()
	urgent := d.Message != m.Board || d.Told != 0 || earlier.moved ||
		m.Place.TokensOnly() && d.Token != "" && d.Token != m.Token // the process that keeps its clock may be another
	d.Told = max(d.Told, earlier.Told)
	m.Board, m.Token, m.Shown = d.Message, d.Token, d.Version
	bs.attempt(m)
	if urgent {
		err = bs.store.Posted(ctx, d)
	}
	bs.mu.Lock()
	defer bs.mu.Unlock()
	if urgent && err == nil {
		delete(bs.unstored, m.ID)
	} else {
		bs.unstored[m.ID] = drawing{d, urgent}
	}
	return err
}

// Flush stores the drawings noted so far. Those that it cannot store wait for the next call.
func (bs *Boards) Flush(ctx context.Context) {
	bs.mu.Lock()
	noted := slices.Collect(maps.Values(bs.unstored))
	bs.mu.Unlock()
	var batch []storage.Drawing
	for _, d := range noted {
		if !d.moved {
			batch = append(batch, d.Drawing)
		} else if !bs.storeMove(ctx, d) {
			return
		}
	}
	if len(batch) == 0 || bs.store.Shown(ctx, batch) != nil {
		return
	}
	bs.mu.Lock()
	defer bs.mu.Unlock()
	for _, d := range batch {
		if bs.unstored[d.Match] == (drawing{Drawing: d}) {
			delete(bs.unstored, d.Match)
		}
	}
}

// storeMove tries again to store which message is a match's board, and reports whether the database works.
func (bs *Boards) storeMove(ctx context.Context, d drawing) bool {
	return bs.locked(ctx, d.Match, func(ctx context.Context) error {
		m, err := bs.load(ctx, d.Match)
		if errors.Is(err, referee.ErrUnknownMatch) || errors.Is(err, referee.ErrUnreadable) {
			bs.mu.Lock()
			defer bs.mu.Unlock()
			delete(bs.unstored, d.Match)
			return nil
		}
		if err != nil {
			return err
		}
		return bs.recordInPlace(ctx, m, m.Shown, m.Token)
	}) == nil
}
