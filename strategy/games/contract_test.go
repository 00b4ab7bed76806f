package games_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sync/semaphore"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/notation"
)

// must unwraps a result that the contract guarantees.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// TestContract plays every game's examples at random, alone and beside a board of any game,
// in normal and in misère play.
func TestContract(t *testing.T) {
	var examples []string
	for _, f := range games.All() {
		if len(f.Examples) == 0 {
			t.Errorf("%s has no examples", f.Name)
		}
		examples = slices.Concat(examples, f.Examples, f.EdgeCases)
	}
	engine, rng, plain := strategy.New(), rand.New(rand.NewPCG(1, 2)), plainSearch{}
	for _, example := range examples {
		t.Run(example, func(t *testing.T) {
			sums := []string{example, example + "; " + example}
			for range 2 {
				sums = append(sums, example+"; "+examples[rng.IntN(len(examples))])
			}
			for _, ending := range []string{"", " misere"} {
				for _, text := range sums {
					for p := must(notation.Parse(text + ending)); ; {
						moves := slices.Collect(p.Moves())
						checkNotation(t, p, moves)
						checkAnswers(t, engine, p, plain, rng)
						if len(moves) == 0 {
							break
						}
						p = must(p.Play(moves[rng.IntN(len(moves))]))
					}
				}
				checkDeal(t, engine, must(notation.Parse(example)).Board(0).Rule.String()+ending, rng)
			}
			checkBounds(t, must(notation.Parse(example)).Board(0))
		})
	}
}

func TestAMixedSum(t *testing.T) {
	p := must(notation.Parse("chomp 3x3; wythoff 2 4; 5 nim"))
	checkAnswers(t, strategy.New(), p, plainSearch{}, rand.New(rand.NewPCG(1, 2)))
}

// A board that changes its rule at every move soon has more rules than a short key can name.
func TestMisereSearchKeepsManyRulesApart(t *testing.T) {
	p := must(notation.Parse("wythoff 9 9; 2 nim misere"))
	engine, rng, plain := strategy.New(), rand.New(rand.NewPCG(1, 2)), plainSearch{}
	for m := range p.Moves() {
		checkAnswers(t, engine, must(p.Play(m)), plain, rng)
	}
}

func TestABoardThatIsNoHeapIsNeverReadAsOne(t *testing.T) {
	wantProblem := func(text string, err error, want game.Fault) {
		t.Helper()
		if e, ok := errors.AsType[*game.SyntaxError](err); !ok || e.Fault != want {
			t.Errorf("%q: error %v, want %s", text, err, want)
		}
	}
	for text, want := range map[string]game.Fault{
		"turtles": game.BoardMissing, "5 turtles": game.BoardMissing, "5 turtles HT": game.MissingBreak, "3 5 wythoff 5": game.MissingBreak,
	} {
		_, err := notation.Parse(text)
		wantProblem(text, err, want)
	}
	p := must(notation.Parse("wythoff 3 2"))
	_, err := notation.ParseMove(p, "take 1 from A")
	wantProblem("take 1 from A", err, game.NotAMove)

	engine, rule := strategy.New(), p.Board(0).Rule
	if values, err := engine.Values(t.Context(), rule, 5); err == nil {
		t.Errorf("values by size are %v", values)
	}
	if value, err := engine.Value(t.Context(), game.Board{Size: 4, Rule: rule}); err == nil {
		t.Errorf("a board of the wrong size has value %d", value)
	}
}

func checkNotation(t *testing.T, p game.Position, moves []game.Move) {
	t.Helper()
	if back, err := notation.Parse(p.String()); err != nil || !back.Equal(p) {
		t.Fatalf("%s reads back as %s (error %v)", p, back, err)
	}
	if p.Over() != (len(moves) == 0) {
		t.Fatalf("%s: over is %t with %d moves", p, p.Over(), len(moves))
	}
	for _, m := range moves {
		if back, err := notation.ParseMove(p, p.FormatMove(m)); err != nil || back != m {
			t.Fatalf("%s: %s reads back as %s (error %v)", p, p.FormatMove(m), p.FormatMove(back), err)
		}
	}
}

func checkAnswers(t *testing.T, engine *strategy.Engine, p game.Position, plain plainSearch, rng *rand.Rand) {
	t.Helper()
	var winning []game.Move
	for m := range p.Moves() {
		if plain.value(must(p.Play(m))) == 0 {
			winning = append(winning, m)
		}
	}
	a := must(engine.Analyze(t.Context(), p))
	if value := plain.value(p); a.Win != (value != 0) || !p.Misere() && a.Sum != value || !slices.Equal(a.WinningMoves, winning) {
		t.Fatalf("%s: won %t with value %d by %v, want value %d by %v", p, a.Win, a.Sum, a.WinningMoves, value, winning)
	}
	if g, err := strategy.NewGraph(p); err == nil && g.Nodes[0].Kernel == a.Win {
		t.Fatalf("%s: the graph's kernel disagrees", p)
	}
	for level := strategy.Easy; level <= strategy.Perfect && !p.Over(); level++ {
		m := must(engine.Choose(t.Context(), p, level, rng))
		if _, err := p.Play(m); err != nil || level == strategy.Perfect && a.Win && !slices.Contains(winning, m) {
			t.Fatalf("%s: %s plays %s (error %v)", p, level, p.FormatMove(m), err)
		}
	}
}

func checkDeal(t *testing.T, engine *strategy.Engine, setup string, rng *rand.Rand) {
	t.Helper()
	p := must(engine.Deal(t.Context(), must(notation.ParseSetup(setup)), rng))
	if err := strategy.Playable(p); err != nil || !must(engine.Analyze(t.Context(), p)).Win {
		t.Errorf("%s deals %s, which is lost or unplayable (error %v)", setup, p, err)
	}
}

// checkBounds visits all that start can become. Every move must shorten the game, so all games end.
func checkBounds(t *testing.T, start game.Board) {
	t.Helper()
	tables, seen := grundy.New(1<<20, semaphore.NewWeighted(1)), map[game.Board]bool{start: true}
	for queue := []game.Board{start}; len(queue) > 0; queue = queue[1:] {
		b := queue[0]
		moves := slices.Collect(b.Moves())
		boards, most := b.Rule.Reach(b)
		if counted := must(b.Rule.Solve(t.Context(), tables, b)).CountMoves(b); counted != int64(len(moves)) || most < float64(len(moves)) {
			t.Fatalf("%s has %d moves, but counts %d and at most %g", b.Rule.Write(b), len(moves), counted, most)
		}
		for _, m := range moves {
			next, _ := b.Rule.Play(b, m)
			nextBoards, nextMost := next.Rule.Reach(next)
			if next.Size > b.Size || next.Rule.Longest(next) >= b.Rule.Longest(b) || nextBoards > boards || nextMost > most {
				t.Fatalf("a bound does not fall from %s to %s", b.Rule.Write(b), next.Rule.Write(next))
			}
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	if boards, _ := start.Rule.Reach(start); float64(len(seen)) > boards {
		t.Errorf("reaches %d boards, but counts at most %g", len(seen), boards)
	}
}

// A plainSearch knows no theory: it takes the mex over the moves of a whole position.
type plainSearch map[string]int64

// value is 0 exactly when the player to move loses. In normal play it is the Grundy value.
func (s plainSearch) value(p game.Position) int64 {
	key := p.String()
	value, known := s[key]
	if known {
		return value
	}
	reached := map[int64]bool{0: p.Misere() && p.Over()}
	for m := range p.Moves() {
		reached[s.value(must(p.Play(m)))] = true
	}
	for reached[value] {
		value++
	}
	s[key] = value
	return value
}
