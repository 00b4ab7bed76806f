// Package puzzle runs the daily puzzle with its harder rounds, practice, and the card that invites a server each day.
//
// An [ID] decides a position, which package deal makes, so nothing is stored until somebody answers.
package puzzle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle/internal/deal"
	"github.com/nimbot/nimbot/referee/question"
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
			correct, err = question.Solves(ctx, r.engine, analysis.Position, move)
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

// SecretKind names this package in a [guard.SpoilerError], whose ID is then an [ID] in decimal, and whose Number is its round.
const SecretKind = "puzzle"

// ErrSecret is the refusal to show in public what gives today's puzzle away.
const ErrSecret guard.Refusal = "secret_puzzle"

// check is the guard's question to today's rounds. The positions one move on count too, but not in a dealt game.
// Until somebody has opened the puzzle, only a round itself does, and only when it is asked about.
func (r *Rules) check(ctx context.Context, q guard.Question, fingerprints []string) error {
	today, err := r.todaysSecret(ctx)
	if err != nil {
		return err
	}
	for _, round := range today {
		itself, next := slices.Contains(fingerprints, round.itself), slices.ContainsFunc(fingerprints, func(f string) bool { return round.next[f] })
		secret := itself && q.Occasion == guard.Asked
		if !secret && (itself || next && q.Occasion != guard.Dealt) {
			if secret, err = r.db.Opened(ctx, round.id.first()); err != nil {
				return err
			}
		}
		switch {
		case secret && q.Public:
			return ErrSecret
		case secret:
			if err := r.checkUnanswered(ctx, q.Player, round.id); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkUnanswered returns a [guard.SpoilerError] if a player has neither answered a round nor chosen help with it.
func (r *Rules) checkUnanswered(ctx context.Context, player string, id ID) error {
	if _, err := r.db.Answer(ctx, player, id.first(), id.Round()); !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	if helped, err := r.db.Helped(ctx, player, id.first(), id.Round()); helped || err != nil {
		return err
	}
	return &guard.SpoilerError{Kind: SecretKind, ID: fmt.Sprint(id), Number: id.Round()}
}

func (r *Rules) acceptHelp(ctx context.Context, player match.Player, s guard.SpoilerError) error {
	number, err := strconv.ParseInt(s.ID, 10, 64)
	if id := ID(number); err == nil && id.isToday() {
		return r.db.MarkHelped(ctx, player.ID, id.first(), id.Round())
	}
	return ErrOver
}

// A dailySecret holds the fingerprints of each round of a day's puzzle, and of the positions one move on.
type dailySecret [Rounds]struct {
	id     ID
	itself string
	next   map[string]bool
}

// todaysSecret works the fingerprints out once a day.
func (r *Rules) todaysSecret(ctx context.Context) (*dailySecret, error) {
	date := tables.DayOf(time.Now())
	if kept := r.daily.Load(); kept != nil && kept[0].id.first() == date {
		return kept, nil
	}
	today := new(dailySecret)
	for i := range today {
		round := &today[i]
		round.id = roundID(date, i+1)
		a, err := r.dealPuzzle(ctx, round.id)
		if err != nil {
			return nil, err
		}
		round.itself, round.next = fingerprint.Of(a.Position), make(map[string]bool)
		for move := range a.Position.Moves() {
			after, err := a.Position.Play(move)
			if err != nil {
				return nil, err
			}
			round.next[fingerprint.Of(after)] = true
		}
	}
	r.daily.Store(today)
	return today, nil
}
