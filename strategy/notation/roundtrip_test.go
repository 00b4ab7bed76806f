package notation_test

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestEveryPositionReadsBack(t *testing.T) {
	sizes := rapid.OneOf(rapid.Int64Range(0, 1200), rapid.Int64Range(0, game.MaxSize))
	takes := rapid.SliceOfN(rapid.Int64Range(1, heap.MaxTake), 0, 6)
	rapid.Check(t, func(t *rapid.T) {
		boards := make([]game.Board, rapid.IntRange(1, game.MaxBoards).Draw(t, "boards"))
		for i := range boards {
			rule, _ := heap.Subtract(takes.Draw(t, "takes")...) // nil without takes
			if code := rapid.StringMatching(`|[04]\.[0-7]{0,15}[1-7]`).Draw(t, "code"); code != "" {
				rule, _ = heap.ParseOctal(code)
			}
			boards[i] = game.Board{Size: sizes.Draw(t, "size"), Rule: cmp.Or(rule, heap.NimRule)}
		}
		p, err := game.New(boards, rapid.Bool().Draw(t, "misere"))
		if err != nil {
			t.Fatal(err)
		}
		if back, err := notation.Parse(p.String()); err != nil || !back.Equal(p) {
			t.Fatalf("%q reads back as %q, %v", p, back, err)
		}
	})
}

func TestNoWordBetweenSizesIsDropped(t *testing.T) {
	pieces := strings.Fields(`. : ) ( _ / ! ? > < = ' the a of from in is game version rule players you can any each or but size play w na z je hra ,`)
	parts := strings.Fields(`, a ' _`) // "a" is the Czech "and", and the last two may quote each size
	rapid.Check(t, func(t *rapid.T) {
		gap := rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 3).Draw(t, "gap")
		text := "3 4 " + strings.Join(gap, " ") + " 5" + rapid.SampledFrom([]string{"", " take 1-2", " misere"}).Draw(t, "rule")
		if p, err := notation.Parse(text); err == nil && slices.ContainsFunc(gap, func(s string) bool { return !slices.Contains(parts, s) }) {
			t.Fatalf("%q reads as %s", text, p)
		}
	})
}

// fuzzRoundTrip checks that parse either refuses with a cause, or gives a value that survives printing.
func fuzzRoundTrip[T interface{ String() string }](f *testing.F, parse func(string) (T, error), equal func(T, T) bool) {
	for text := range typedPositions {
		f.Add(text)
	}
	for _, texts := range refusedPositions {
		f.Add(texts[0])
	}
	for _, text := range []string{
		"C3", "2/4 from a", "take {1, 3..5}", "mixed misère", "split A, leave 4", "octal 4.07", "take primes",
		"1. Graf Łódź>b,c b>c at B", "2 piles, 5 in each", "turtles T,H / HT", "Nim_{2}(3,4)", "3-by-8 chomp + Kayles(5)",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, err := parse(text)
		if err != nil {
			if refusal, ok := errors.AsType[*game.SyntaxError](err); !ok || refusal.Fault == "" {
				t.Fatalf("%q: untyped error %v", text, err)
			}
			return
		}
		if back, err := parse(value.String()); err != nil || !equal(back, value) {
			t.Fatalf("%q prints as %q, which reads as %q, %v", text, value, back, err)
		}
	})
}

func same[T comparable](a, b T) bool { return a == b }

func FuzzParse(f *testing.F)     { fuzzRoundTrip(f, notation.Parse, game.Position.Equal) }
func FuzzParseRule(f *testing.F) { fuzzRoundTrip(f, notation.ParseRule, same) }

type take struct{ game.Move }

func (t take) String() string { return heap.Format(t.Move) }

func FuzzParseMove(f *testing.F) {
	fuzzRoundTrip(f, func(text string) (take, error) {
		m, err := notation.ParseMove(game.Position{}, text)
		return take{m}, err
	}, same)
}

func FuzzParseSetup(f *testing.F) {
	fuzzRoundTrip(f, notation.ParseSetup, func(a, b notation.Setup) bool { return a.String() == b.String() })
}
