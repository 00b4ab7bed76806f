package tables

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/tables"
	"github.com/nimbot/nimbot/strategy"
)

// A recount works the tables out again from games and answers, with the code that keeps them.
type recount struct {
	*archive.Audit
	engine   *strategy.Engine
	earned   map[storage.Entrant]Standing
	lastSet  map[storage.Entrant]int // the number of each player's latest rated set
	refunded []storage.RatingChange
}

// A Recount is another ability's part in the audit of the tables. It calls count for each record of its own that counts on them.
type Recount func(ctx context.Context, a *archive.Audit, count func(storage.Entrant, func(*Standing))) error

// Audit recounts the tables, given the recounts of all that counts on them beside games.
func (r *Rules) Audit(a *archive.Audit, others ...Recount) archive.Auditor {
	re := &recount{Audit: a, engine: r.engine, earned: make(map[storage.Entrant]Standing), lastSet: make(map[storage.Entrant]int)}
	return archive.Auditor{Match: re.addMatch, End: func(ctx context.Context) error {
		re.addRefunds()
		for _, add := range others {
			if err := add(ctx, a, re.count); err != nil {
				return err
			}
		}
		return re.compare(ctx)
	}}
}

func (r *recount) count(who storage.Entrant, update func(*Standing)) {
	s := r.earned[who]
	update(&s)
	r.earned[who] = s
}

func entrant(guild, player string, season int) storage.Entrant {
	return storage.Entrant{Member: storage.Member{Guild: guild, Player: player}, Season: season}
}

// addMatch counts a match's games in the seasons that their stored results name.
func (r *recount) addMatch(ctx context.Context, record storage.Match, m *referee.Match) error {
	stored, err := r.DB.Results(ctx, record.ID)
	if err != nil {
		return err
	}
	if d := m.Decider; d != nil {
		if err := d.Question.Check(ctx, r.engine); err != nil {
			r.Note("match %s: its decider: %v", record.ID, err)
		}
	}
	if finished := referee.Recorded(&m.Match); finished != len(stored) {
		r.Note("match %s: %d games have finished, but %d results are stored", record.ID, finished, len(stored))
		return nil
	}
	for i, got := range stored {
		judged, err := review.Score(ctx, r.engine, &m.Games[i])
		if err != nil {
			return err
		}
		ruling := referee.Ruling(got.Ruling) // those that only older releases gave stand
		if ruling != referee.Unruled && (ruling != referee.NoShow || m.NoShows(i) == 0) {
			ruling = m.Rule(i, judged)
		}
		want := m.Record(i, ruling)
		if want.Season = got.Season; got != want {
			r.Note("match %s: the result of game %d is stored as %+v; the moves say %+v", record.ID, i+1, got, want)
		}
		players := m.People()
		counted := make([]Standing, len(players))
		for seat, id := range players {
			counted[seat] = r.earned[entrant(m.Place.TableOwner(), r.Alias(id), got.Season)]
		}
		countGame(counted, &m.Match, i, judged, ruling)
		for seat, id := range players {
			r.earned[entrant(m.Place.TableOwner(), r.Alias(id), got.Season)] = counted[seat]
		}
	}
	if n := len(stored); n > 0 && m.WasRated() {
		r.addSet(record, m, stored[n-1])
	} else if len(record.Ratings) > 0 {
		r.Note("match %s: it is not rated, but has changed a rating", record.ID)
	}
	return nil
}

// addSet checks one link in each player's chain of ratings. With every link right, and none missing, so is the chain.
func (r *recount) addSet(record storage.Match, m *referee.Match, last storage.Result) {
	var changes [2]storage.RatingChange
	for seat, p := range m.Players {
		i := slices.IndexFunc(record.Ratings, func(c storage.RatingChange) bool { return c.Entrant == entrant(last.Guild, p.ID, last.Season) })
		if i < 0 {
			r.Note("match %s: player %s has no rating from it", record.ID, p.ID)
			return
		}
		changes[seat] = record.Ratings[i]
	}
	for seat, want := range rating.Rate([2]storage.Rating{changes[0].Before, changes[1].Before}, m.RatedScore(), last.At) {
		c := changes[seat]
		c.Player = r.Alias(c.Player)
		if !near(c.After, want) || (c.Number == 1) != (c.Before == storage.Rating{}) {
			r.Note("match %s: player %s is rated %+v; the set gives %+v", record.ID, c.Player, c.After, want)
		}
		if c.Refund != 0 || c.RefundAfter != 0 {
			r.refunded = append(r.refunded, c)
		}
		if s := r.earned[c.Entrant]; c.Number > r.lastSet[c.Entrant] {
			s.Rating = c.After
			r.earned[c.Entrant], r.lastSet[c.Entrant] = s, c.Number
		}
	}
}

// addRefunds checks each refund against what its set cost. One that a later set followed is already in that set's link.
func (r *recount) addRefunds() {
	for _, c := range r.refunded {
		last := r.lastSet[c.Entrant]
		if c.Refund <= 0 || math.Abs(c.Refund-c.Cost()) >= rounding || c.RefundAfter < c.Number || c.RefundAfter > last {
			r.Note("server %s, season %d: player %s was refunded %g after set %d; set %d cost them %g",
				c.Guild, c.Season, c.Player, c.Refund, c.RefundAfter, c.Number, c.Cost())
		}
		if s := r.earned[c.Entrant]; c.RefundAfter == last {
			s.Rating.Value += c.Cost()
			r.earned[c.Entrant] = s
		}
	}
}

// rounding allows for another kind of processor, and for refunds added in another order.
const rounding = 1e-4

func near(a, b storage.Rating) bool {
	return a.At == b.At && max(math.Abs(a.Value-b.Value), math.Abs(a.Deviation-b.Deviation), math.Abs(a.Volatility-b.Volatility)) < rounding
}

// compare holds the stored standings and scores against the recounted ones.
func (r *recount) compare(ctx context.Context) error {
	stored, err := db.Standings(ctx, r.DB)
	if err != nil {
		return err
	}
	listed, err := db.Scores(ctx, r.DB)
	if err != nil {
		return err
	}
	everyone, first := slices.Concat(keys(stored), keys(listed), keys(r.earned)), len(r.Faults)
	for _, who := range everyone {
		if r.Erasing(who.Guild) {
			continue
		}
		place, want := fmt.Sprintf("server %s, season %d, player %s", who.Guild, who.Season, who.Player), r.earned[who]
		if near(stored[who].Rating, want.Rating) {
			want.Rating = stored[who].Rating
		}
		if got := stored[who]; got != want || r.lastSet[who] != want.Sets() {
			says, should := differences(got, want)
			r.Note("%s: the standings say %s; the games say %s", place, says, should)
		}
		if got, want := listed[who], scores(want); !sameScores(got, want) {
			r.Note("%s: the leaderboards say %+v; the games say %+v", place, got, want)
		}
	}
	slices.Sort(r.Faults[first:])
	r.Faults = slices.Compact(r.Faults)
	misranked, err := db.Misranked(ctx, r.DB)
	for _, t := range misranked {
		if r.Erasing(t.Guild) {
			continue
		}
		r.Note("server %s, season %d: the ranks by %s do not follow from the scores", t.Guild, t.Season, t.Ranking)
	}
	return err
}

func keys[V any](m map[storage.Entrant]V) []storage.Entrant { return slices.Collect(maps.Keys(m)) }

// sameScores accepts each score before or after it has worn off with time.
func sameScores(got, want []db.Score) bool {
	return len(got) == len(want) && !slices.ContainsFunc(want, func(w db.Score) bool {
		lapsed := db.Score{Ranking: w.Ranking, Value: w.Lapsed, LapsesAt: -w.LapsesAt, Lapsed: w.Value}
		forGood := db.Score{Ranking: w.Ranking, Value: w.Lapsed, Lapsed: w.Lapsed} // as older releases left it
		return !slices.ContainsFunc(got, func(g db.Score) bool { return g == w || w.LapsesAt != 0 && (g == lapsed || g == forGood) })
	})
}

// differences prints the figures in which two standings differ, or their sets if there are none.
func differences(a, b Standing) (ofA, ofB string) {
	left, right := strings.Fields(fmt.Sprintf("%+v", a)), strings.Fields(fmt.Sprintf("%+v", b))
	var inA, inB []string
	for i := range left {
		if left[i] != right[i] {
			inA, inB = append(inA, strings.Trim(left[i], "{}")), append(inB, strings.Trim(right[i], "{}"))
		}
	}
	if len(inA) == 0 {
		return fmt.Sprint(a.Sets(), " sets"), "the same, but the ratings are of another number"
	}
	return strings.Join(inA, " "), strings.Join(inB, " ")
}
