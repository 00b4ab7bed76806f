// Package class runs problem sets: a teacher poses a list, each pupil answers once, and the close reveals the marks.
//
// A set is a card, whose deadline is its close and then its deletion. Package problem reads, solves and marks the lines.
package class

import (
	"context"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy"
)

// Rules run the problem sets of one referee.
type Rules struct {
	referee *referee.Referee
	store   *storage.Store
	db      *db.Store
	engine  *strategy.Engine
}

// New returns the rules. Register their [Rules.Ability] with the referee.
func New(ref *referee.Referee, store *storage.Store, engine *strategy.Engine) *Rules {
	return &Rules{ref, store, db.New(store), engine}
}

// Ability returns what the referee must call for problem sets.
func (r *Rules) Ability() referee.Ability {
	return referee.Ability{
		Cards:   map[referee.CardKind]func(context.Context, referee.Card) error{CardKind: r.due},
		Secrets: guard.Source{Kind: SecretKind, Check: r.check, Accept: r.acceptHelp},
	}
}
