package present

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

func workingOf(t testing.TB, engine *strategy.Engine, locale string, p game.Position) (string, strategy.Analysis) {
	t.Helper()
	a, err := engine.Analyze(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	message, err := In(locale).workingView(t.Context(), engine, a)
	if err != nil {
		t.Fatal(err)
	}
	return message.Text, a
}

func positionOf(t testing.TB, text string) game.Position {
	t.Helper()
	p, err := game.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestWorkingTeachesEachCase(t *testing.T) {
	for position, wants := range map[string][]string{
		"3 2 2":                              {"just the size", "A needs 3 XOR 3 = 0", "A3, B1, C1"},
		"16 17 18 19 15 take 1-4":            {"size ÷ 5", "19, D can go to the sizes 18, 17, 16, 15"},
		"4 1 take 1-3":                       {"values can rise", "**A3**"},
		"100 take 1,3,4":                     {"blocks of 7", "size 100 has the same value as size 2", "You play **A1**", "answers **A1**"},
		"11 take 1,3,4; 9 take 2,3; 5 nim":   {"**A**: take 1, 3 or 4.", "**B**: take 2 or 3.", "No move there"},
		"1 1 take 2,5,7":                     {"has lost"},
		"1 misere":                           {"That was the last move"},
		"5 1 misere":                         {"A needs 0: the other values have XOR 1", "**A5**"},
		"30 take 2,9999; 1 take 2; 9 take 5": {"proved no period", "B has no move", "C can only go to 4"},
	} {
		got, _ := workingOf(t, strategy.New(), "en", positionOf(t, position))
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%s: the working lacks %q:\n%s", position, want, got)
			}
		}
	}
}

// bruteValues applies the definition of a value to every size up to the board's.
func bruteValues(b game.Board) []int64 {
	var values []int64
	for size := range b.Size + 1 {
		var reached []int64
		for take := range b.Rule.Takes(size) {
			reached = append(reached, values[size-take])
		}
		var mex int64
		for slices.Contains(reached, mex) {
			mex++
		}
		values = append(values, mex)
	}
	return values
}

func numbersIn(text string) []int64 {
	var all []int64
	for _, digits := range strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.ParseInt(digits, 10, 64)
		all = append(all, n)
	}
	return all
}

func TestWorkingStatesOnlyTruths(t *testing.T) {
	var (
		mexStep = regexp.MustCompile(`From \d+, ([A-Z]) can (?:only )?go to (?:the sizes )?([\d, ]+?)(?:\. Their values are|, of value) ([\d, ]+)[^*]+\*\*(\d+)`)
		target  = regexp.MustCompile(`- ([A-Z]) needs (?:\d+ XOR \d+ = )?(\d+)(?:.*leave (\d+))?`)
		example = regexp.MustCompile(`(?s)You play \*\*(\w+).*answers \*\*(\w+).*the XOR is (\d+)`)
	)
	engine, rng := strategy.New(), rand.New(rand.NewPCG(1, 2))
	rules := []string{"nim", "take 1-3", "take 1,3,4", "take 2,5,7", "take 3", "take 2,4,7"}
	var steps, targets, examples int
	for range 400 {
		var groups []string
		for range 1 + rng.IntN(3) {
			groups = append(groups, fmt.Sprint(rng.IntN(30), " ", rules[rng.IntN(len(rules))]))
		}
		p := positionOf(t, strings.Join(groups, ";")+[]string{"", " misere"}[rng.IntN(2)])
		text, _ := workingOf(t, engine, "en", p)
		for _, match := range mexStep.FindAllStringSubmatch(text, -1) {
			board := p.Board(int(match[1][0] - 'A'))
			values := bruteValues(board)
			var sizes, reached []int64
			for take := range board.Rule.Takes(board.Size) {
				sizes, reached = append(sizes, board.Size-take), append(reached, values[board.Size-take])
			}
			if steps++; !slices.Equal(numbersIn(strings.Join(match[2:], " ")), slices.Concat(sizes, reached, values[board.Size:])) {
				t.Errorf("%v: false step %q", p, match[0])
			}
		}
		for _, match := range target.FindAllStringSubmatch(text, -1) {
			index := int(match[1][0] - 'A')
			board := p.Board(index)
			values, firstLeft := bruteValues(board), ""
			for take := range board.Rule.Takes(board.Size) {
				_, wins := analysisAfter(t, engine, p, game.Move{Board: index, Take: take}.String())
				if wins != (number(values[board.Size-take]) == match[2]) {
					t.Errorf("%v: taking %d disproves %q", p, take, match[0])
				}
				if wins && firstLeft == "" {
					firstLeft = number(board.Size - take)
				}
			}
			if targets++; match[3] != firstLeft {
				t.Errorf("%v: %q should leave %q", p, match[0], firstLeft)
			}
		}
		if match := example.FindStringSubmatch(text); match != nil {
			examples++
			if after, wins := analysisAfter(t, engine, p, match[1], match[2]); !wins || number(after.Sum) != match[3] {
				t.Errorf("%v: false example %q", p, match[0])
			}
		}
	}
	if min(steps, targets, examples) < 20 {
		t.Errorf("checked only %d steps, %d targets and %d examples", steps, targets, examples)
	}
}

// analysisAfter plays moves, and reports whether the last of them wins.
func analysisAfter(t *testing.T, engine *strategy.Engine, p game.Position, moves ...string) (strategy.Analysis, bool) {
	t.Helper()
	for _, text := range moves {
		m, err := game.ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		if p, err = p.Play(m); err != nil {
			t.Fatal(err)
		}
	}
	a, err := engine.Analyze(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return a, !a.Win
}

func TestWorkingFitsAMessageAndAPhone(t *testing.T) {
	engine, rng := strategy.New(), rand.New(rand.NewPCG(3, 4))
	positions := append(hugePositions(), strings.Repeat("1e18 ", game.MaxBoards), strings.Repeat("1e18 ", game.MaxBoards)+"misere")
	rules := []string{"nim", "take 1-4", "take 1,3,4", "take 2,5,7", "take 2-257", "take 1-99999999999", "take 1-5,7"}
	for range 150 {
		var groups []string
		for range 1 + rng.IntN(game.MaxBoards) {
			groups = append(groups, fmt.Sprint(rng.Int64N(game.MaxSize)>>rng.IntN(60), " ", rules[rng.IntN(len(rules))]))
		}
		positions = append(positions, strings.Join(groups, ";")+[]string{"", " misere"}[rng.IntN(2)])
	}
	for _, position := range positions {
		p := positionOf(t, position)
		for _, language := range catalogue().LanguageTags() {
			text, a := workingOf(t, engine, language.String(), p)
			if length(text) > summaryLength || len(a.WinningMoves) > 0 && !strings.Contains(text, a.WinningMoves[0].String()) {
				t.Errorf("%d units, or no winning move:\n%s", length(text), text)
			}
			inBlock := false
			for line := range strings.SplitSeq(text, "\n") {
				if inBlock = inBlock != (line == "```"); inBlock && length(line) > phoneColumns {
					t.Errorf("the line %q is too wide", line)
				}
			}
		}
	}
}

// BenchmarkWorking includes parsing and analysis, by an engine that has computed nothing.
func BenchmarkWorking(b *testing.B) {
	for _, position := range []string{"3 4 5", "100 take 1,3,4", "11 take 1,3,4; 9 take 2,3; 5 nim", "1e18 1e17 take 2,5,7"} {
		b.Run(position, func(b *testing.B) {
			for b.Loop() {
				workingOf(b, strategy.New(), "en", positionOf(b, position))
			}
		})
	}
}
