package question

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
)

func dealer(t testing.TB, deal string) func(level int) Question {
	engine, rng := strategy.New(), rand.New(rand.NewPCG(7, 8))
	setup, err := notation.ParseSetup(deal)
	if err != nil {
		t.Fatal(err)
	}
	return func(level int) Question {
		q, err := Deal(t.Context(), engine, setup, level, rng)
		if err != nil {
			t.Fatalf("%s, level %d: %v", deal, level, err)
		}
		return q
	}
}

// wins searches without any theory.
func wins(p game.Position, known map[string]bool) bool {
	var boards []string
	for _, b := range p.Boards() {
		if b.HasMove() {
			boards = append(boards, b.String())
		}
	}
	slices.Sort(boards)
	key := fmt.Sprint(boards)
	won, ok := known[key]
	if !ok {
		won = p.Over() && p.Misere()
		for m := range p.Moves() {
			if after, _ := p.Play(m); !wins(after, known) {
				won = true
				break
			}
		}
		known[key] = won
	}
	return won
}

func TestExactlyOneChoiceIsRightInEveryGame(t *testing.T) {
	for _, deal := range append(games.Deals(), "nim misere", "kayles misere", "take 1-3", "take squares", "grundy") {
		t.Run(deal, func(t *testing.T) {
			t.Parallel()
			next, known := dealer(t, deal), map[string]bool{}
			for i := range 3 * Levels {
				q := next(1 + i/3)
				if read, err := Parse(q.String()); err != nil || read.String() != q.String() || len(q.Moves) < 4 || len(q.Moves) > 9 {
					t.Fatalf("%q reads back as %q: %v", q, read, err)
				}
				if deal == "kayles misere" && q.Position.Tokens() > 20 || deal == "kayles" && q.Position.Tokens() > 24 {
					continue // too long a search
				}
				for choice := range len(q.Moves) + 1 {
					after := q.Position
					if m := q.Move(choice); m != nil {
						after, _ = after.Play(*m)
					}
					if wins(after, known) == (choice == q.Right) || choice < len(q.Moves) && slices.Index(q.Moves, q.Moves[choice]) != choice {
						t.Fatalf("choice %d of %q is marked wrongly, or twice there", choice, q)
					}
				}
			}
		})
	}
}

func TestQuestionsGetHarderInEveryGame(t *testing.T) {
	for _, deal := range games.Deals() {
		next, last := dealer(t, deal), 0
		for _, level := range []int{1, 5, Levels} {
			work := 0
			for range 60 {
				q := next(level)
				for _, b := range q.Position.Boards() {
					boards, _ := b.Rule.Reach(b)
					work += int(boards) + int(b.Rule.Longest(b))
				}
			}
			if work <= last {
				t.Errorf("%s: level %d comes to %d, and the one before to %d", deal, level, work, last)
			}
			last = work
		}
	}
}

// thumbs are rules that look only at the buttons and the sizes. Each scores a candidate, and presses any of the best.
var thumbs = map[string]func(q Question, m game.Move) int64{
	"the smallest take":  func(q Question, m game.Move) int64 { return -taken(q, m) },
	"the largest take":   taken,
	"a take of 1":        func(q Question, m game.Move) int64 { return -max(taken(q, m)-1, 1-taken(q, m)) },
	"a take near 2":      func(q Question, m game.Move) int64 { return -max(taken(q, m)-2, 2-taken(q, m)) },
	"a take near 3":      func(q Question, m game.Move) int64 { return -max(taken(q, m)-3, 3-taken(q, m)) },
	"an odd take":        func(q Question, m game.Move) int64 { return taken(q, m) & 1 },
	"an even take":       func(q Question, m game.Move) int64 { return -(taken(q, m) & 1) },
	"the commonest take": func(q Question, m game.Move) int64 { return alike(q, m, taken) },
	"the rarest take":    func(q Question, m game.Move) int64 { return -alike(q, m, taken) },
	"the first board":    func(_ Question, m game.Move) int64 { return -int64(m.Board) },
	"the last board":     func(_ Question, m game.Move) int64 { return int64(m.Board) },
}

func taken(q Question, m game.Move) int64 {
	after, _ := q.Position.Play(m)
	if tokens := q.Position.Tokens() - after.Tokens(); tokens > 0 {
		return tokens
	}
	return length(q.Position.Boards()) - length(after.Boards())
}

func alike(q Question, m game.Move, trait func(Question, game.Move) int64) (n int64) {
	for _, other := range q.Moves {
		if trait(q, other) == trait(q, m) {
			n++
		}
	}
	return n
}

func TestNoRuleOfThumbBeatsChance(t *testing.T) {
	for _, deal := range append(games.Deals(), "surprise") {
		t.Run(deal, func(t *testing.T) {
			t.Parallel()
			n := 1500
			if deal == "surprise" || deal == "nim" || deal == "fibnim" { // its takes of 3 come nearest to the limit
				n = 10_000
			}
			next, points, chance := dealer(t, deal), map[string]float64{}, 0.0
			for i := range n {
				q, share := next(1+i%Levels), 100/float64(n)
				chance += share / float64(len(q.Moves)+1)
				if q.Move(q.Right) == nil {
					points["no winning move"] += share
					continue
				}
				points[fmt.Sprint("button ", q.Right+1)] += share // its id is its place
				for name, score := range thumbs {
					if right := q.Moves[q.Right]; !slices.ContainsFunc(q.Moves, func(m game.Move) bool { return score(q, m) > score(q, right) }) {
						points[name] += share / float64(alike(q, right, score))
					}
				}
			}
			for name, got := range points {
				if got > chance+5 {
					t.Errorf("%s is right in %.1f%%, and chance in %.1f%%", name, got, chance)
				}
			}
			if lost := points["no winning move"]; lost < 15 || lost > 23 {
				t.Errorf("%.1f%% of the positions are lost, want about one in five", lost)
			}
		})
	}
}

func TestARuleWithoutAChoiceGivesNoQuestion(t *testing.T) {
	engine, rng := strategy.New(), rand.New(rand.NewPCG(1, 2))
	for _, rule := range slices.Repeat([]string{"take 1", "take 1,3", "take 2,6"}, 4) {
		setup, _ := notation.ParseSetup(rule)
		if _, err := Deal(t.Context(), engine, setup, 3, rng); !errors.Is(err, ErrNone) {
			t.Errorf("%s: got %v, want %v", rule, err, ErrNone)
		}
	}
}

func TestCheckFindsAWrongMark(t *testing.T) {
	for text, sound := range map[string]bool{
		"3 4 5\nA2\nB1\nC1\nA1\n0": true, "1 2 3\nA1\nB1\nC1\nC2\n4": true,
		"3 4 5\nA2\nB1\nC1\nA1\n1": false, "3 4 5\nB2\nB1\nC1\nA1\n4": false, "3 5 7\nA1\nB1\nC2\nA2\n0": false,
	} {
		q, err := Parse(text)
		if err != nil || (q.Check(t.Context(), strategy.New()) == nil) != sound {
			t.Errorf("%q: want sound = %t (%v)", text, sound, err)
		}
	}
}

// BenchmarkDeal reports the slowest question too, with an engine that starts cold.
func BenchmarkDeal(b *testing.B) {
	for _, deal := range games.Deals() {
		b.Run(deal, func(b *testing.B) {
			next, slowest := dealer(b, deal), 0.0
			for i := 0; b.Loop(); i++ {
				began := b.Elapsed()
				next(Levels - i%Levels)
				slowest = max(slowest, (b.Elapsed() - began).Seconds())
			}
			b.ReportMetric(1000*slowest, "slowest-ms")
		})
	}
}
