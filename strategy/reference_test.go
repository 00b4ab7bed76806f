package strategy_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

var heavy = flag.Bool("heavy", false, "also check the reference rules whose proofs or values take seconds")

type reference struct {
	Sequences []struct {
		Rule              string
		Values            []int64
		Preperiod, Period *int64
	}
	Values []struct {
		Rule         string
		Size, Grundy int64
	}
	Positions []struct{ Position, Outcome string }
}

func readReference(t *testing.T) reference {
	t.Helper()
	dir := os.Getenv("NIMBOT_TEST_DATA")
	if dir == "" {
		t.Skip("NIMBOT_TEST_DATA is not set")
	}
	var ref reference
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "reference", "grundy.json"))), &ref); err != nil {
		t.Fatal(err)
	}
	return ref
}

// lightRule parses a rule, and skips it if its proof needs the -heavy flag.
func (ref reference) lightRule(t *testing.T, text string) game.Rule {
	t.Helper()
	for _, s := range ref.Sequences {
		if s.Rule == text && s.Period != nil && (*s.Period > 1e6 || s.Preperiod != nil && *s.Preperiod > 1e6) && !*heavy {
			t.Skip("needs -heavy")
		}
	}
	return must(notation.ParseRule(text))
}

func TestReferenceSequences(t *testing.T) {
	ref, engine := readReference(t), strategy.New()
	for _, want := range ref.Sequences {
		t.Run(want.Rule, func(t *testing.T) {
			rule := ref.lightRule(t, want.Rule)
			if got := must(engine.Values(t.Context(), rule, len(want.Values)-1)); !slices.Equal(got, want.Values) {
				t.Errorf("values %v, want %v", got, want.Values)
			}
			if want.Period == nil {
				return
			}
			got, proved, err := engine.Period(t.Context(), rule, 1e9)
			if !proved || got.Length != *want.Period || want.Preperiod != nil && got.Preperiod != *want.Preperiod {
				t.Errorf("period %+v (error %v), want length %d", got, err, *want.Period)
			}
		})
	}
}

func TestReferenceValues(t *testing.T) {
	ref, engine := readReference(t), strategy.New()
	for _, want := range ref.Values {
		t.Run(want.Rule, func(t *testing.T) {
			board := game.Board{Size: want.Size, Rule: ref.lightRule(t, want.Rule)}
			if heap.Of(board.Rule).Kind() != heap.Subtraction && want.Size > 99_999 && !*heavy {
				t.Skip("needs -heavy")
			}
			if got := must(engine.Value(t.Context(), board)); got != want.Grundy {
				t.Errorf("size %d: value %d, want %d", want.Size, got, want.Grundy)
			}
		})
	}
}

func TestReferencePositions(t *testing.T) {
	engine := strategy.New()
	for _, want := range readReference(t).Positions {
		t.Run(want.Position, func(t *testing.T) {
			p := must(notation.Parse(want.Position))
			if got := must(engine.Analyze(t.Context(), p)); got.Win != (want.Outcome == "win") {
				t.Errorf("win %t, want a %s", got.Win, want.Outcome)
			}
		})
	}
}
