package referee

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy"
)

// A recount works the tables out again from games and answers, with the code that keeps them.
type recount struct {
	*Audit
	db      storage.Snapshot
	engine  *strategy.Engine
	earned  map[storage.Entrant]Standing
	lastSet map[storage.Entrant]int
}

func newRecount(a *Audit, db storage.Snapshot) *recount {
	return &recount{a, db, strategy.New(), make(map[storage.Entrant]Standing), make(map[storage.Entrant]int)}
}

func entrant(guild, player string, season int) storage.Entrant {
	return storage.Entrant{Member: storage.Member{Guild: guild, Player: player}, Season: season}
}

// addMatch counts a match's games in the seasons that their stored results name.
func (r *recount) addMatch(ctx context.Context, m *Match, ratings []storage.RatingChange) error {
	stored, err := r.db.Results(ctx, m.ID)
	if err != nil {
		return err
	}
	score := m.Score()
	if finished := score[match.Host] + score[match.Guest]; finished != len(stored) {
		r.note("match %s: %d games have finished, but %d results are stored", m.ID, finished, len(stored))
		return nil
	}
	for i, got := range stored {
		want := result(m, i)
		if want.Season = got.Season; got != want {
			r.note("match %s: the result of game %d is stored as %+v; the moves say %+v", m.ID, i+1, got, want)
		}
		review, err := judge(ctx, r.engine, &m.Games[i])
		if err != nil {
			return err
		}
		players := people(&m.Match)
		standings := make([]Standing, len(players))
		for seat, id := range players {
			standings[seat] = r.earned[entrant(m.Place.Guild, id, got.Season)]
		}
		countGame(standings, &m.Match, i, review)
		for seat, id := range players {
			r.earned[entrant(m.Place.Guild, id, got.Season)] = standings[seat]
		}
	}
	if m.Terms.Rated && m.Status == match.Finished {
		r.addSet(m, ratings, stored[len(stored)-1])
	}
	return nil
}

// addSet checks one link in each player's chain of ratings. With every link right, and none missing, so is the chain.
func (r *recount) addSet(m *Match, stored []storage.RatingChange, last storage.Result) {
	var changes [2]storage.RatingChange
	for seat, p := range m.Players {
		i := slices.IndexFunc(stored, func(c storage.RatingChange) bool { return c.Entrant == entrant(last.Guild, p.ID, last.Season) })
		if i < 0 {
			r.note("match %s: player %s has no rating from it", m.ID, p.ID)
			return
		}
		changes[seat] = stored[i]
	}
	for seat, want := range rate([2]storage.Rating{changes[0].Before, changes[1].Before}, m.Score(), last.At) {
		c := changes[seat]
		if !near(c.After, want) || (c.Number == 1) != (c.Before == storage.Rating{}) {
			r.note("match %s: player %s is rated %+v; the set gives %+v", m.ID, c.Player, c.After, want)
		}
		if s := r.earned[c.Entrant]; c.Number > r.lastSet[c.Entrant] {
			s.Rating = c.After
			r.earned[c.Entrant], r.lastSet[c.Entrant] = s, c.Number
		}
	}
}

// near allows for the rounding of another kind of processor.
func near(a, b storage.Rating) bool {
	return a.At == b.At && max(math.Abs(a.Value-b.Value), math.Abs(a.Deviation-b.Deviation), math.Abs(a.Volatility-b.Volatility)) < 1e-4
}

func (r *recount) addAnswers(ctx context.Context) error {
	entries, err := r.db.Entries(ctx)
	for _, e := range entries {
		p, err := recallPuzzle(ctx, r.engine, e.Answer)
		var correct bool
		if err == nil {
			correct, err = solves(ctx, r.engine, p.Analysis, p.Attempt.Move)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil || correct != e.Correct {
			r.note("player %s: the answer %q to the puzzle %q is marked wrongly", e.Player, e.Move, e.Position)
		}
		who := entrant(e.Guild, e.Player, e.Season)
		s := r.earned[who]
		countAnswer(&s, e.Answer)
		r.earned[who] = s
	}
	return err
}

// compare holds the stored standings and scores against the recounted ones.
func (r *recount) compare(ctx context.Context) error {
	standings, err := r.db.Standings(ctx)
	if err != nil {
		return err
	}
	listed, err := r.db.Scores(ctx)
	if err != nil {
		return err
	}
	everyone, first := slices.Concat(keys(standings), keys(listed), keys(r.earned)), len(r.Problems)
	for _, who := range everyone {
		place, want := fmt.Sprintf("server %s, season %d, player %s", who.Guild, who.Season, who.Player), r.earned[who]
		if got := standings[who]; got != want || r.lastSet[who] != want.Sets() {
			r.note("%s: the standings say %+v; the games say %+v", place, got, want)
		}
		if got, want := listed[who], scores(want); !sameScores(got, want) {
			r.note("%s: the leaderboards say %+v; the games say %+v", place, got, want)
		}
	}
	slices.Sort(r.Problems[first:])
	r.Problems = slices.Compact(r.Problems)
	misranked, err := r.db.Misranked(ctx)
	for _, t := range misranked {
		r.note("server %s, season %d: the ranks by %s do not follow from the scores", t.Guild, t.Season, t.Board)
	}
	return err
}

func keys[V any](m map[storage.Entrant]V) []storage.Entrant { return slices.Collect(maps.Keys(m)) }

// sameScores accepts each score before or after it has lapsed.
func sameScores(got, want []storage.Score) bool {
	return len(got) == len(want) && !slices.ContainsFunc(want, func(w storage.Score) bool {
		lapsed := storage.Score{Board: w.Board, Value: w.Lapsed, Lapsed: w.Lapsed}
		return !slices.Contains(got, w) && (w.LapsesAt == 0 || !slices.Contains(got, lapsed))
	})
}
