package referee

import (
	"context"
	"errors"
	"slices"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// A Review judges every move of a match that is over.
type Review struct {
	Match *Match
	Games []GameReview
}

// Before returns the position in which a turn was played.
func (r Review) Before(turn match.Turn) (game.Position, bool) {
	if turn.Game < 1 || turn.Game > len(r.Games) {
		return game.Position{}, false
	}
	switch verdicts := r.Games[turn.Game-1].Verdicts; {
	case turn.Move == 1:
		return r.Match.Games[turn.Game-1].Start, true
	case turn.Move > 1 && turn.Move <= len(verdicts):
		return verdicts[turn.Move-1].Before, true
	}
	return game.Position{}, false
}

// A GameReview judges one game.
type GameReview struct {
	Verdicts  []Verdict // one for each ply
	Accuracy  [2]Accuracy
	HadChance [2]bool // whether a seat ever stood to win on its turn
}

// A Verdict judges one move.
type Verdict struct {
	Before, After game.Position
	Quality       Quality
	Better        game.Move // for a Mistake, a move that keeps the win
}

// Quality is how good a move was.
type Quality int

// The qualities of a move. Only Found and Mistake count towards accuracy.
const (
	Hopeless Quality = iota // no move won
	Certain                 // every move won
	Found                   // it kept a win that another move would have lost
	Mistake                 // it threw a win away
)

// Accuracy counts the turns that had both a winning and a losing move.
type Accuracy struct{ Found, Choices int }

// Review judges a match of this server, by default the one that the player finished last.
func (r *Referee) Review(ctx context.Context, id, player string, place Place) (Review, error) {
	err := r.CheckHelp(ctx, player)
	if err != nil {
		return Review{}, err
	}
	if id = typedID(id); id == "" {
		if id, err = r.store.LastPlayed(ctx, place.Guild, player); errors.Is(err, storage.ErrNotFound) {
			return Review{}, ErrNothingPlayed
		} else if err != nil {
			return Review{}, err
		}
	}
	m, err := r.Match(ctx, id)
	switch {
	case err != nil:
		return Review{}, err
	case m.Place.Guild != place.Guild, place.Guild == "" && m.Seat(player) == match.Nobody:
		return Review{}, ErrUnknownMatch
	case !m.Over(), m.Game() == nil:
		return Review{}, ErrNotOver
	}
	review := Review{Match: m, Games: make([]GameReview, len(m.Games))}
	for i := range m.Games {
		if review.Games[i], err = judge(ctx, r.engine, &m.Games[i]); err != nil {
			return Review{}, err
		}
	}
	return review, nil
}

func judge(ctx context.Context, engine *strategy.Engine, g *match.Game) (GameReview, error) {
	var review GameReview
	before, err := engine.Analyze(ctx, g.Start)
	if err != nil {
		return review, err
	}
	for i, ply := range g.Plies {
		after, err := analyzeAfter(ctx, engine, before.Position, ply.Move)
		if err != nil {
			return review, err
		}
		verdict := Verdict{Before: before.Position, After: after.Position}
		if verdict.Quality, err = quality(ctx, engine, before, after); err != nil {
			return review, err
		}
		seat := g.Mover(i)
		switch verdict.Quality {
		case Found:
			review.Accuracy[seat].Found++
			review.Accuracy[seat].Choices++
		case Mistake:
			verdict.Better = before.WinningMoves[0]
			review.Accuracy[seat].Choices++
		}
		review.HadChance[seat] = review.HadChance[seat] || before.Win
		review.Verdicts = append(review.Verdicts, verdict)
		before = after
	}
	// A player may have resigned, or run out of time, in a won position.
	review.HadChance[g.ToMove()] = review.HadChance[g.ToMove()] || before.Win
	return review, nil
}

func quality(ctx context.Context, engine *strategy.Engine, before, after strategy.Analysis) (Quality, error) {
	switch {
	case !before.Win:
		return Hopeless, nil
	case after.Win:
		return Mistake, nil
	}
	for move := range before.Position.Moves() {
		if slices.Contains(before.WinningMoves, move) {
			continue
		}
		if !before.More {
			return Found, nil
		}
		if other, err := analyzeAfter(ctx, engine, before.Position, move); err != nil || other.Win {
			return Found, err
		}
	}
	return Certain, nil
}

func analyzeAfter(ctx context.Context, engine *strategy.Engine, position game.Position, move game.Move) (strategy.Analysis, error) {
	after, err := position.Play(move)
	if err != nil {
		return strategy.Analysis{}, err
	}
	return engine.Analyze(ctx, after)
}
