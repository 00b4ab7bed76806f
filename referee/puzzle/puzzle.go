package puzzle

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle/internal/deal"
	"github.com/nimbot/nimbot/referee/question"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/puzzle"
	tablesdb "github.com/nimbot/nimbot/storage/tables"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// Levels is the number of difficulties. The daily puzzle goes through them from Monday to Sunday.
const Levels = deal.Levels

// Rounds is the number of positions in a day's puzzle. The first decides the streak, and the others are harder.
const Rounds = deal.Rounds

// An ID decides a puzzle's position. A daily puzzle's is its day since 1970-01-01 UTC; one for practice is negative.
// The harder rounds of a day have ids of their own, which [Rules.Today] gives.
type ID int64

// roundStep is added to a day's id for each round after the first.
const roundStep = 1 << 32

func roundID(day int64, round int) ID { return ID(day + int64(round-1)*roundStep) }

// Daily reports whether the puzzle counts.
func (id ID) Daily() bool { return id >= 0 }

// Round returns which of its day's positions the puzzle is, from 1. For practice it is 1.
func (id ID) Round() int { return int(max(id, 0)/roundStep) + 1 }

// first returns the id of the first round, which for a daily puzzle is the number of its day.
func (id ID) first() int64 { return int64(id) - int64(id.Round()-1)*roundStep }

// isToday reports whether the puzzle is one of today's rounds.
func (id ID) isToday() bool {
	return id.first() == tables.DayOf(time.Now()) && id.Round() <= Rounds
}

// Day returns the start of a daily puzzle's day.
func (id ID) Day() time.Time { return time.UnixMilli(id.first() * storage.DayMillis).UTC() }

// Level returns the difficulty, from 1. For a harder round it is that of the day's first.
func (id ID) Level() int {
	const thursday = 3 // the day with id 0
	return int((id.first()%Levels+Levels+thursday)%Levels) + 1
}

// The refusals of an answer.
const (
	ErrOver        referee.Refusal = "puzzle_over"
	ErrOrder       referee.Refusal = "puzzle_order" // a harder round was answered before the first
	ErrAttemptUsed referee.Refusal = "attempt_used" // before the player was forgotten; comes as a WaitError
)

// A Puzzle asks for a winning move.
type Puzzle struct {
	ID       ID
	Analysis strategy.Analysis // its Position is the question, and the rest is the solution
	Attempt  *Attempt          // nil until the player has answered
	Helped   bool              // the player chose help before answering, so a right answer counts as a miss
}

// An Attempt is an answer to a puzzle.
type Attempt struct {
	Move    *game.Move // nil for "no winning move"
	Correct bool
	Streak  int // after the first round of a daily puzzle
	// Of all answers to a daily position so far, anywhere.
	Answers, Right int
}

func (r *Rules) firstRound(ctx context.Context, player match.Player, guild string) (Puzzle, error) {
	p, err := r.makePuzzle(ctx, player.ID, ID(tables.DayOf(time.Now())))
	if err != nil {
		return p, err
	}
	if err := r.db.MarkOpened(ctx, int64(p.ID)); err != nil {
		return p, err
	}
	if p.Helped, err = r.db.Helped(ctx, player.ID, int64(p.ID), 1); err != nil {
		return p, err
	}
	answer, err := r.db.Answer(ctx, player.ID, int64(p.ID), 1)
	if errors.Is(err, storage.ErrNotFound) {
		return p, untilTomorrow(p.ID, r.db.CheckAttempt(ctx, player.ID, int64(p.ID)))
	}
	if err != nil {
		return p, err
	}
	return r.countAnswer(ctx, player, guild, answer)
}

// Today returns the day's rounds. If the player has answered the first, anywhere, that answer now counts in this server too.
func (r *Rules) Today(ctx context.Context, player match.Player, guild string) ([]Puzzle, error) {
	first, err := r.firstRound(ctx, player, guild)
	rounds := []Puzzle{first}
	for round := 2; round <= Rounds && err == nil; round++ {
		var p Puzzle
		p, err = r.harderPuzzle(ctx, player.ID, roundID(first.ID.first(), round))
		rounds = append(rounds, p)
	}
	return rounds, err
}

func (r *Rules) harderPuzzle(ctx context.Context, player string, id ID) (p Puzzle, err error) {
	answer, err := r.db.Answer(ctx, player, id.first(), id.Round())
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
	p.Helped, err = r.db.Helped(ctx, player, id.first(), id.Round())
	return p, err
}

// Practice returns a random puzzle that does not count, nor give today's away.
func (r *Rules) Practice(ctx context.Context, player string) (Puzzle, error) {
	for {
		p, err := r.makePuzzle(ctx, player, ID(-1-rand.Int64N(2*deal.HeapSeeds)))
		if !errors.Is(err, guard.ErrSpoiler) {
			return p, err
		}
	}
}

// Practising returns again a puzzle that [Rules.Practice] gave.
func (r *Rules) Practising(ctx context.Context, id ID, player string) (Puzzle, error) {
	return r.makePuzzle(ctx, player, id)
}

// Solve answers a puzzle with a move in the notation of its position, or with nil for "no winning move".
// A daily puzzle takes one answer, on its day: a second gets the first one's result.
// A harder round returns ErrOrder until the day's first is answered.
func (r *Rules) Solve(ctx context.Context, id ID, player match.Player, guild string, text *string) (Puzzle, error) {
	if id.Daily() && !id.isToday() {
		return Puzzle{}, ErrOver
	}
	p, err := r.makePuzzle(ctx, player.ID, id)
	if err != nil {
		return p, err
	}
	var move *game.Move
	if text != nil {
		move = new(game.Move)
		if *move, err = notation.ParseMove(p.Analysis.Position, *text); err != nil {
			return Puzzle{}, err
		}
	}
	p.Attempt = &Attempt{Move: move}
	if p.Attempt.Correct, err = question.Solves(ctx, r.engine, p.Analysis.Position, move); err != nil || !id.Daily() {
		return p, err
	}
	answer := db.Answer{Player: player.ID, Day: id.first(), Position: p.Analysis.Position.String(), Correct: p.Attempt.Correct}
	if move != nil {
		answer.Move = p.Analysis.Position.FormatMove(*move)
	}
	if id.Round() > 1 {
		return r.enterHarder(ctx, id, answer)
	}
	return r.countAnswer(ctx, player, guild, answer)
}

func (r *Rules) makePuzzle(ctx context.Context, player string, id ID) (Puzzle, error) {
	if err := r.referee.Guard.CheckHelp(ctx, player); err != nil { // its working is an explanation
		return Puzzle{}, err
	}
	analysis, err := r.dealPuzzle(ctx, id)
	if err == nil && !id.Daily() {
		err = r.referee.Guard.Ask(ctx, guard.Question{Player: player, Occasion: guard.Chosen, Positions: []game.Position{analysis.Position}})
	}
	return Puzzle{ID: id, Analysis: analysis}, err
}

func (r *Rules) dealPuzzle(ctx context.Context, id ID) (strategy.Analysis, error) {
	if id.Round() > 1 {
		return deal.Harder(ctx, r.engine, id.first(), id.Round())
	}
	return deal.Make(ctx, r.engine, id.Level(), int64(id))
}

// enterHarder stores the answer in a harder round, and returns the puzzle with the answer that stands.
func (r *Rules) enterHarder(ctx context.Context, id ID, answer db.Answer) (Puzzle, error) {
	answer, err := r.db.SaveHarderAnswer(ctx, id.Round(), answer)
	if err != nil {
		return Puzzle{}, untilTomorrow(id, storage.IfNotFound(err, ErrOrder))
	}
	return r.answered(ctx, id, answer)
}

func (r *Rules) answered(ctx context.Context, id ID, answer db.Answer) (Puzzle, error) {
	analysis, move, err := deal.Recall(ctx, r.engine, answer)
	attempt := &Attempt{Move: move, Correct: answer.Correct}
	if err == nil {
		attempt.Answers, attempt.Right, err = r.db.Share(ctx, answer.Day, id.Round())
	}
	return Puzzle{ID: id, Analysis: analysis, Attempt: attempt, Helped: answer.Helped}, err
}

// countAnswer counts a daily answer in a server, and returns the puzzle with the answer that stands.
func (r *Rules) countAnswer(ctx context.Context, player match.Player, guild string, answer db.Answer) (Puzzle, error) {
	id := ID(answer.Day)
	answer, err := r.db.SaveAnswer(ctx, guild, answer, recount(player))
	if err != nil {
		return Puzzle{}, untilTomorrow(id, err)
	}
	// A streak is the person's, so it goes on wherever they have one, under the name that they have there.
	others, err := r.db.Uncounted(ctx, player.ID, answer.Day)
	for _, other := range others {
		if err == nil {
			_, err = r.db.SaveAnswer(ctx, other.Guild, answer, recount(match.Player{ID: player.ID, Name: other.Name}))
		}
	}
	if err != nil {
		return Puzzle{}, err
	}
	if err := r.referee.People.StoreNames(ctx, guild, player); err != nil {
		return Puzzle{}, err
	}
	p, err := r.answered(ctx, id, answer)
	if err != nil {
		return p, err
	}
	_, standing, err := r.tables.Standing(ctx, guild, player.ID)
	p.Attempt.Streak = tables.StreakOn(standing, answer.Day)
	return p, err
}

func recount(player match.Player) func([]db.Entry) tablesdb.Tally {
	return func(days []db.Entry) tablesdb.Tally {
		return tables.Tally(player, func(s *tables.Standing) {
			s.Puzzles, s.Solved, s.Streak, s.BestStreak, s.PuzzleDay = 0, 0, 0, 0, 0
			for _, e := range days {
				tally(s, e.Answer)
			}
		})
	}
}

// AddPoints gives the lines of the puzzle's table their points: one for each position that was solved this week without help.
func (r *Rules) AddPoints(ctx context.Context, board *tables.Leaderboard) (err error) {
	add := func(line *tables.Line) {
		if line != nil && err == nil && board.Table == tables.ByPuzzle && board.Season == board.Seasons {
			line.Points, err = r.db.SolvedSince(ctx, line.Player.ID, tables.Monday(tables.WeekOf(time.Now())))
		}
	}
	for i := range board.Lines {
		add(&board.Lines[i])
	}
	add(board.Own)
	return err
}

// untilTomorrow turns the store's refusal of a second attempt into the referee's.
func untilTomorrow(id ID, err error) error {
	if errors.Is(err, storage.ErrAttemptUsed) {
		return &referee.WaitError{Refusal: ErrAttemptUsed, Until: (id + 1).Day()}
	}
	return err
}

// tally adds a daily puzzle to a standing. A helped answer counts as a miss.
// Answers must come in the order of their days.
func tally(s *tables.Standing, a db.Answer) {
	if a.Position == "" {
		s.Streak, s.PuzzleDay = tables.StreakOn(*s, a.Day), a.Day
		return
	}
	s.Puzzles++
	if s.Streak = tables.StreakOn(*s, a.Day) + 1; a.Correct && !a.Helped {
		s.Solved++
	} else {
		s.Streak = 0
	}
	s.BestStreak, s.PuzzleDay = max(s.BestStreak, s.Streak), a.Day
}
