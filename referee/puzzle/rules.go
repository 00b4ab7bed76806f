// Package puzzle runs the daily puzzle with its harder rounds, practice, and the card that invites a server each day.
//
// An [ID] decides a position, which package deal makes, so nothing is stored until somebody answers.
package puzzle

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/puzzle/internal/deal"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/puzzle"
	"github.com/nimbot/nimbot/strategy"
)

// Rules run the puzzles of one referee.
type Rules struct {
	referee *referee.Referee
	tables  *tables.Rules
	db      *db.Store
	engine  *strategy.Engine
	daily   atomic.Pointer[dailySecret]
}

// New returns the rules. Register their [Rules.Ability] with the referee, and their [Rules.Recount] with the tables.
func New(ref *referee.Referee, t *tables.Rules, store *storage.Store, engine *strategy.Engine) *Rules {
	return &Rules{referee: ref, tables: t, db: db.New(store), engine: engine}
}

// Ability returns what the referee must call for puzzles.
func (r *Rules) Ability() referee.Ability {
	return referee.Ability{
		Cards:   map[referee.CardKind]func(context.Context, referee.Card) error{DailyCard: r.dailyDue},
		Secrets: guard.Source{Kind: SecretKind, Check: r.check, Accept: r.acceptHelp},
	}
}

// Recount is a [tables.Recount] of the daily answers. It also marks those of all rounds again.
func (r *Rules) Recount(ctx context.Context, audit *archive.Audit, count func(storage.Entrant, func(*tables.Standing))) error {
	entries, err := db.Entries(ctx, audit.DB)
	if err != nil {
		return err
	}
	answers, err := db.HarderAnswers(ctx, audit.DB)
	if err != nil {
		return err
	}
	for _, e := range entries {
		answers = append(answers, e.Answer)
		count(storage.Entrant{Member: storage.Member{Guild: e.Guild, Player: e.Player}, Season: e.Season}, func(s *tables.Standing) { tally(s, e.Answer) })
	}
	for _, a := range slices.DeleteFunc(answers, func(a db.Answer) bool { return a.Position == "" }) {
		analysis, move, err := deal.Recall(ctx, r.engine, a)
		var correct bool
		if err == nil {
			correct, err = deal.Solves(ctx, r.engine, analysis, move)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil || correct != a.Correct {
			audit.Note("player %s: the answer %q to the puzzle %q is marked wrongly", a.Player, a.Move, a.Position)
		}
	}
	return nil
}
