package referee

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/nimbot/nimbot/referee/internal/puzzle"
	"github.com/nimbot/nimbot/referee/internal/standings"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	puzzlestore "github.com/nimbot/nimbot/storage/puzzle"
	"github.com/nimbot/nimbot/storage/tables"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// PuzzleLevels is the number of difficulties. The daily puzzle goes through them from Monday to Sunday.
const PuzzleLevels = puzzle.Levels

// PuzzleRounds is the number of positions in a day's puzzle. The first decides the streak, and the others are harder.
const PuzzleRounds = puzzle.Rounds

// A PuzzleID decides a puzzle's position. A daily puzzle's is its day since 1970-01-01 UTC; one for practice is negative.
// The harder rounds of a day have ids of their own, which [Referee.Puzzles] gives.
type PuzzleID int64

// roundStep is added to a day's id for each round after the first.
const roundStep = 1 << 32

func roundID(day int64, round int) PuzzleID { return PuzzleID(day + int64(round-1)*roundStep) }

// Daily reports whether the puzzle counts.
func (id PuzzleID) Daily() bool { return id >= 0 }

// Round returns which of its day's positions the puzzle is, from 1. For practice it is 1.
func (id PuzzleID) Round() int { return int(max(id, 0)/roundStep) + 1 }

// first returns the id of the first round, which for a daily puzzle is the number of its day.
func (id PuzzleID) first() int64 { return int64(id) - int64(id.Round()-1)*roundStep }

// isToday reports whether the puzzle is one of today's rounds.
func (id PuzzleID) isToday() bool {
	return id.first() == standings.DayOf(time.Now()) && id.Round() <= PuzzleRounds
}

// Day returns the start of a daily puzzle's day.
func (id PuzzleID) Day() time.Time { return time.Unix(id.first()*int64(day.Seconds()), 0).UTC() }

// Level returns the difficulty, from 1. For a harder round it is that of the day's first.
func (id PuzzleID) Level() int {
	const thursday = 3 // the day with id 0
	return int((id.first()%PuzzleLevels+PuzzleLevels+thursday)%PuzzleLevels) + 1
}

// A Puzzle asks for a winning move.
type Puzzle struct {
	ID       PuzzleID
	Analysis strategy.Analysis // its Position is the question, and the rest is the solution
	Attempt  *Attempt          // nil until the player has answered
	Helped   bool              // the player chose help before answering, so a right answer counts as a miss
}

// An Attempt is an answer to a puzzle.
type Attempt struct {
	Move    *game.Move // nil for "no winning move"
	Correct bool
	Streak  int // after the first round of a daily puzzle
}

// Puzzle returns the first round of today's puzzle.
// If the player has answered it, anywhere, that answer now counts in this server too.
func (r *Referee) Puzzle(ctx context.Context, player match.Player, guild string) (Puzzle, error) {
	p, err := r.makePuzzle(ctx, player.ID, PuzzleID(standings.DayOf(time.Now())))
	if err != nil {
		return p, err
	}
	if err := r.puzzles.MarkOpened(ctx, int64(p.ID)); err != nil {
		return p, err
	}
	if p.Helped, err = r.puzzles.Helped(ctx, player.ID, int64(p.ID), 1); err != nil {
		return p, err
	}
	answer, err := r.puzzles.Answer(ctx, player.ID, int64(p.ID), 1)
	if errors.Is(err, storage.ErrNotFound) {
		return p, untilTomorrow(p.ID, r.puzzles.CheckAttempt(ctx, player.ID, int64(p.ID)))
	}
	if err != nil {
		return p, err
	}
	return r.countAnswer(ctx, player, guild, answer)
}

// Puzzles is [Referee.Puzzle] followed by the day's harder rounds, [PuzzleRounds] in all.
func (r *Referee) Puzzles(ctx context.Context, player match.Player, guild string) ([]Puzzle, error) {
	first, err := r.Puzzle(ctx, player, guild)
	rounds := []Puzzle{first}
	for round := 2; round <= PuzzleRounds && err == nil; round++ {
		var p Puzzle
		p, err = r.harderPuzzle(ctx, player.ID, roundID(first.ID.first(), round))
		rounds = append(rounds, p)
	}
	return rounds, err
}

func (r *Referee) harderPuzzle(ctx context.Context, player string, id PuzzleID) (p Puzzle, err error) {
	answer, err := r.puzzles.Answer(ctx, player, id.first(), id.Round())
	if err == nil {
		return r.answered(ctx, id, answer)
	}
	if !errors.Is(err, storage.ErrNotFound) {
		return p, err
	}
	p.ID = id
	if p.Analysis, err = r.dealPuzzle(ctx, id); err != nil {
		return p, err
	}
	p.Helped, err = r.puzzles.Helped(ctx, player, id.first(), id.Round())
	return p, err
}

// Practice returns a random puzzle on heaps that does not count, nor give today's away.
func (r *Referee) Practice(ctx context.Context, player string) (Puzzle, error) {
	return r.practice(ctx, player, puzzle.HeapSeeds)
}

// PracticeAnyGame is [Referee.Practice] from all games. Its moves are in the notation of the puzzle's position.
func (r *Referee) PracticeAnyGame(ctx context.Context, player string) (Puzzle, error) {
	return r.practice(ctx, player, 2*puzzle.HeapSeeds)
}

func (r *Referee) practice(ctx context.Context, player string, seeds int64) (Puzzle, error) {
	for {
		p, err := r.makePuzzle(ctx, player, PuzzleID(-1-rand.Int64N(seeds)))
		if !errors.Is(err, ErrSpoiler) {
			return p, err
		}
	}
}

// Solve answers a puzzle with a move, or with nil for "no winning move".
// A daily puzzle takes one answer, on its day: a second gets the first one's result.
// A harder round returns ErrPuzzleOrder until the day's first is answered.
func (r *Referee) Solve(ctx context.Context, id PuzzleID, player match.Player, guild string, move *game.Move) (Puzzle, error) {
	return r.solve(ctx, id, player, guild, func(game.Position) (*game.Move, error) { return move, nil })
}

// SolveWritten is [Referee.Solve] for a move in the notation of the puzzle's position.
func (r *Referee) SolveWritten(ctx context.Context, id PuzzleID, player match.Player, guild, text string) (Puzzle, error) {
	return r.solve(ctx, id, player, guild, func(p game.Position) (*game.Move, error) {
		move, err := notation.ParseMove(p, text)
		return &move, err
	})
}

func (r *Referee) solve(ctx context.Context, id PuzzleID, player match.Player, guild string, read func(game.Position) (*game.Move, error)) (Puzzle, error) {
	if id.Daily() && !id.isToday() {
		return Puzzle{}, ErrPuzzleOver
	}
	p, err := r.makePuzzle(ctx, player.ID, id)
	if err != nil {
		return p, err
	}
	move, err := read(p.Analysis.Position)
	if err != nil {
		return Puzzle{}, err
	}
	p.Attempt = &Attempt{Move: move}
	if p.Attempt.Correct, err = puzzle.Solves(ctx, r.engine, p.Analysis, move); err != nil || !id.Daily() {
		return p, err
	}
	answer := puzzlestore.Answer{Player: player.ID, Day: id.first(), Position: p.Analysis.Position.String(), Correct: p.Attempt.Correct}
	if move != nil {
		answer.Move = p.Analysis.Position.FormatMove(*move)
	}
	if id.Round() > 1 {
		return r.enterHarder(ctx, id, answer)
	}
	return r.countAnswer(ctx, player, guild, answer)
}

func (r *Referee) makePuzzle(ctx context.Context, player string, id PuzzleID) (Puzzle, error) {
	if err := r.CheckHelp(ctx, player); err != nil { // its working is an explanation
		return Puzzle{}, err
	}
	analysis, err := r.dealPuzzle(ctx, id)
	if err == nil && !id.Daily() {
		err = r.checkSpoiler(ctx, player, chosen, analysis.Position)
	}
	return Puzzle{ID: id, Analysis: analysis}, err
}

func (r *Referee) dealPuzzle(ctx context.Context, id PuzzleID) (strategy.Analysis, error) {
	if id.Round() > 1 {
		return puzzle.Harder(ctx, r.engine, id.first(), id.Round())
	}
	return puzzle.Make(ctx, r.engine, id.Level(), int64(id))
}

// enterHarder stores the answer in a harder round, and returns the puzzle with the answer that stands.
func (r *Referee) enterHarder(ctx context.Context, id PuzzleID, answer puzzlestore.Answer) (Puzzle, error) {
	answer, err := r.puzzles.SaveHarderAnswer(ctx, id.Round(), answer)
	if errors.Is(err, storage.ErrNotFound) {
		return Puzzle{}, ErrPuzzleOrder
	}
	if err != nil {
		return Puzzle{}, untilTomorrow(id, err)
	}
	return r.answered(ctx, id, answer)
}

func (r *Referee) answered(ctx context.Context, id PuzzleID, answer puzzlestore.Answer) (Puzzle, error) {
	analysis, move, err := puzzle.Recall(ctx, r.engine, answer)
	return Puzzle{ID: id, Analysis: analysis, Attempt: &Attempt{Move: move, Correct: answer.Correct}, Helped: answer.Helped}, err
}

// countAnswer counts a daily answer in a server, and returns the puzzle with the answer that stands.
func (r *Referee) countAnswer(ctx context.Context, player match.Player, guild string, answer puzzlestore.Answer) (Puzzle, error) {
	id := PuzzleID(answer.Day)
	answer, err := r.puzzles.SaveAnswer(ctx, guild, answer, func(a puzzlestore.Answer) tables.Tally { return standings.AnswerTally(player, a) })
	if err != nil {
		return Puzzle{}, untilTomorrow(id, err)
	}
	if err := r.storeNames(ctx, guild, player); err != nil {
		return Puzzle{}, err
	}
	p, err := r.answered(ctx, id, answer)
	if err != nil {
		return p, err
	}
	_, standing, err := standings.Of(ctx, r.store, guild, player.ID)
	p.Attempt.Streak = standings.StreakOn(standing, answer.Day)
	return p, err
}

// untilTomorrow turns the store's refusal of a second attempt into the referee's.
func untilTomorrow(id PuzzleID, err error) error {
	if errors.Is(err, storage.ErrAttemptUsed) {
		return &WaitError{ErrAttemptUsed, (id + 1).Day()}
	}
	return err
}
