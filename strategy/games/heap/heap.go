// Package heap is the games on a heap of tokens, in which a move takes some, splits the rest, or both:
// Nim, subtraction sets, octal codes and their kin. They are one game here because one rule has many
// spellings: "octal 0.33" is "take 1-2", and "take any" is Nim.
package heap

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// Game declares the game.
var Game = game.Definition{
	Name:     "heap",
	Sized:    true,
	Examples: []string{"3 nim", "7 take 1-3", "6 kayles", "10 take squares", "11 take half", "5 lasker"},
	EdgeCases: []string{
		"6 nim",
		"9 take 1,3,4", "8 take 2,5",
		"7 dawson", "7 grundy", "5 octal 4.12", "6 octal 0.123", "6 octal 0.1[37]", "7 octal 0.[21]",
		"9 take primes", "8 take fibonacci",
		"12 take divisors",
	},
	Read: read,
	Notation: game.Notation{
		Words: slices.Concat([]string{WordNim, WordTake, wordOctal}, slices.Sorted(maps.Keys(namedCodes)), slices.Sorted(slices.Values(infiniteNames[:])),
			[]string{wordHalf, wordDivisors, wordLasker}),
		Phrases: map[string]string{
			"nim":           `nim(u|a)`,
			"kayles":        `kręgle, kuželky`,
			"dawson":        `szachy dawsona, dawsonovy šachy`,
			"dawson kayles": `(kręgle|kayles) dawsona, dawsonovy (kuželky|kayles)`,
			"grundy":        `grundy(|')ego, grundy(ho|ova)`,
			"officers":      `oficerowie, důstojníci`,
			"octal":         `(|kod) (ósemkow|oktaln)(y|a), (oktalov|osmičkov)(ý|á) (|kód)`,
			"lasker":        `lasker(s|a|ův|ova|ovu|ově)`,
			"half":          `halves, pół, połow(a|ę|y), polovin(a|u|y), půl(|ka|ku|ky)`,
			"divisors": `divisor, factor(|s), (|any) proper (divisor|factor)(|s), dowolny dzielnik właściwy, libovolného vlastního dělitele, (|po)dzielnik(|i|ów), dzielnik(|i) właściw(y|e), właściw(y|e) dzielnik(|i),
		(|vlastní|vlastního) dělitel(|e|é|ů)`,
			"squares":      `perfect square(|s), kwadrat(|y), čtver(ec|ce), druh(é|ou) mocnin(y|u)`,
			"take squares": `(subtract|take)-a-square`,
			"primes":       `liczb(y|ę|a) pierwsz(e|ą), prvočísl(a|o)`,
			"fibonacci":    `fibonacciego, fibonacci(ho|ova|ovo|ův)`,
		},
		Stems: `divis factor square prime fibonac kayle dawson grundy lasker octal halv
			kwadrat polow kregl osemk oktal delitel ctver prvocis polovin kuzelk osmick`,
		AnyWord:        true,
		LetterAnywhere: true,
	},
	Deal:  deal,
	Deals: []string{WordNim, "kayles", "take 1-4", "mixed"},
	Puzzles: game.Puzzles{
		// Each level needs one idea more than the one before.
		Daily: map[int]game.Draw{
			1: heaps(11, 39, "take 1-4"),                                    // remainders
			2: heaps(5, 20, "take 1-4", "take 1-4"),                         // matching two boards
			3: heaps(1, 7, "nim", "nim", "nim"),                             // XOR
			4: heaps(7, 20, "take 1-4", "take 1-4", "take 1-4"),             // XOR of values
			5: heaps(3, 15, "nim", "nim", "nim", "nim misere"),              // misère
			6: heaps(9, 20, "take 1,3,4", "take 2,3,5", "take 1,4,6"),       // mex
			7: heaps(6, 10, "kayles", "dawson", "take 1,3,4", "take 2,5,6"), // splitting
		},
		Practice: map[int]game.Draw{7: heaps(1, 7, "nim")},
		Side: []game.Draw{
			heaps(10, 20, "take 1,3,4"), heaps(10, 20, "take half"), heaps(12, 24, "take divisors"),
			heaps(5, 10, "lasker"), heaps(6, 10, "kayles"), heaps(6, 11, "dawson"), heaps(7, 13, "grundy"),
		},
		Filler: heaps(4, 15, "nim"),
	},
	Rated: []string{WordNim, "take 1-4"},
}

// What the game refuses in a rule and in a move.
const (
	NoTakes         game.Fault     = "no-takes"       // "5 take"
	TakeTooSmall    game.Fault     = "take-too-small" // "5 take 0"
	TakeTooLarge    game.Fault     = "take-too-large" // "5 take 2,10001"
	TooManyTakes    game.Fault     = "too-many-takes" // "5 take 2-300"
	BackwardRange   game.Fault     = "backward-range" // "5 take 4-1"
	BrokenRange     game.Fault     = "broken-range"   // "5 take 1-", "5 take 1-3-5"
	NotOctal        game.Fault     = "not-octal"      // "5 octal 0.78"
	NotACode        game.Fault     = "not-a-code"     // "5 octal 77"
	EmptyCode       game.Fault     = "empty-code"     // "5 octal 0.0"
	CodeTooLong     game.Fault     = "code-too-long"  // 17 digits after the point
	SetWithTakes    game.Fault     = "set-with-takes" // "5 take 1, primes"
	UnevenSteps     game.Fault     = "uneven-steps"   // "20 take 1,2,4,...,16"
	NotEnoughTokens game.MoveFault = "not-enough-tokens"
	IllegalTake     game.MoveFault = "illegal-take"
	MustSplit       game.MoveFault = "must-split"    // the take is legal only with a split
	IllegalSplit    game.MoveFault = "illegal-split" // the take is legal only without one
	EmptyPart       game.MoveFault = "empty-part"    // the split leaves nothing for the new board
	EqualParts      game.MoveFault = "equal-parts"   // in Grundy's game
)

func read(word string, r *scan.Reader) (game.Reading, error) {
	switch {
	case word == WordNim:
		return game.Reading{Name: word, Rule: NimRule}, nil
	case word == WordTake:
		rule, err := ReadTakes(r)
		return game.Reading{Name: word, Rule: rule}, err
	case word == wordLasker:
		_ = r.Skip("'", "s") || r.Skip("'")
		r.Skip(WordNim)
		return game.Reading{Name: word, Rule: Rule{laskerCode}}, nil
	case word == wordHalf, word == wordDivisors, slices.Contains(infiniteNames[:], word): // without "take" it may be another game
		return game.Reading{}, &game.SyntaxError{Fault: game.Unexpected, Text: r.Peek(-1).Typed, Example: "20 take " + word}
	}
	return readOctal(word, r)
}

// heaps draws a heap under each rule.
func heaps(from, to int, rules ...string) game.Draw {
	return func(d game.Dice) string {
		boards := make([]string, len(rules))
		for i, rule := range rules {
			boards[i] = fmt.Sprint(d.Between(from, to), " ", rule)
		}
		return strings.Join(boards, "; ")
	}
}

// deal draws three heaps of different sizes, ascending, or in Nim perhaps four: more would not fit a phone.
// Where a match has no room for that many it draws fewer.
// Each round doubles their range, for rules whose large takes are what makes them hard.
func deal(rule game.Rule, round int, rng *rand.Rand) []game.Board {
	h := Of(rule)
	take := h.smallestTake()
	if take > game.MaxMatchTokens {
		return nil
	}
	if h.Digits() != "" {
		return h.dealOctal(round, rng)
	}
	lo, spread, count := 2*take+5, take+12, int64(3)
	if h.Kind() == Nim {
		lo, spread, count = 2, 8, 3+rng.Int64N(2)
	}
	if count*(lo+spread) > game.MaxMatchTokens {
		count, lo = 1+rng.Int64N(min(count, game.MaxMatchTokens/take)), take
	}
	return drawSizes(h, count, lo, min(lo+spread<<max(round, 0), game.MaxMatchTokens/count), rng)
}

// dealOctal draws for a game whose boards may multiply, or need a search:
// two or three boards at first, then anything that fits in a match.
func (h Rule) dealOctal(round int, rng *rand.Rand) []game.Board {
	if round <= 0 {
		lo := h.smallestTake() + 3
		return drawSizes(h, 2+rng.Int64N(2), lo, lo+8, rng)
	}
	count := 1 + rng.Int64N(3)
	return drawSizes(h, count, 1, 1+rng.Int64N(game.MaxSplitTokens/max(count, 2)), rng) // at most 20 pins, which have a button each
}

// drawSizes draws boards from lo to hi, ascending, and different if they can be.
func drawSizes(rule game.Rule, count, lo, hi int64, rng *rand.Rand) []game.Board {
	sizes := make([]int64, 0, count)
	for len(sizes) < cap(sizes) {
		size := lo + rng.Int64N(hi-lo+1)
		if hi-lo+1 < count || !slices.Contains(sizes, size) {
			sizes = append(sizes, size)
		}
	}
	slices.Sort(sizes)
	boards := make([]game.Board, count)
	for i, size := range sizes {
		boards[i] = game.Board{Size: size, Rule: rule}
	}
	return boards
}

// DealMixed draws three heaps, each under a different small set of takes.
func DealMixed(rng *rand.Rand) []game.Board {
	boards := make([]game.Board, 0, 3)
	for len(boards) < cap(boards) {
		rule, _ := Subtract(drawTakes(rng)...) // takes from 1 to 6 are never refused
		if !slices.ContainsFunc(boards, func(b game.Board) bool { return b.Rule == rule }) {
			boards = append(boards, game.Board{Size: 7 + rng.Int64N(4), Rule: rule})
		}
	}
	boards[2].Size += 6 // a phone has room for one long heap
	return boards
}

// drawTakes draws two or three takes from 1 to 6. With odd takes alone every
// move is as good as any other, and a common factor only disguises a smaller
// game, so both are left out.
func drawTakes(rng *rand.Rand) []int64 {
	for {
		var takes []int64
		var odd, thirds int
		for _, n := range rng.Perm(6)[:2+rng.IntN(2)] {
			take := n + 1
			takes = append(takes, int64(take))
			odd += take % 2
			if take%3 == 0 {
				thirds++
			}
		}
		// Up to 6, only 2 and 3 can divide two different takes.
		if 0 < odd && odd < len(takes) && thirds < len(takes) {
			slices.Sort(takes)
			return takes
		}
	}
}
