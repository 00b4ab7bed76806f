package explain

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/face"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

func workingOf(t testing.TB, engine *strategy.Engine, locale string, p game.Position) (string, strategy.Analysis) {
	t.Helper()
	a, err := engine.Analyze(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	message, err := workingView(t.Context(), book.In(locale), engine, a)
	if err != nil {
		t.Fatal(err)
	}
	return message.Text, a
}

func TestWorkingTeachesEachCase(t *testing.T) {
	for position, wants := range map[string][]string{
		"3 2 2":                              {"just the size", "A needs 3 XOR 3 = 0", "A3, B1, C1"},
		"16 17 18 19 15 take 1-4":            {"size ÷ 5", "Size 19 can go to 18, 17, 16, 15"},
		"4 1 take 1-3":                       {"values can rise", "**A3**"},
		"100 take 1,3,4":                     {"blocks of 7", "100 − 14 × 7 = 2. Size 2 can only go", "You play **A1**", "answers **A1**"},
		"11 take 1,3,4; 9 take 2,3; 5 nim":   {"**A**: take 1, 3 or 4.", "**B**: take 2 or 3.", "No move there"},
		"1 1 take 2,5,7":                     {"has lost"},
		"1 misere":                           {"That was the last move"},
		"5 1 misere":                         {"A needs 5 XOR 4 XOR 1 = 0 (`101 XOR 100 XOR 001 = 000`)", "**A5**"},
		"30 take 2,9999; 1 take 2; 9 take 5": {"No period is proved", "Size 1 has no move", "Size 9 can only go to 4"},
		"10 take 1,3,4; 7 take 2,5":          {"**A1**", "**A3**"},
		"12 kayles":                          {"1 + 10  1 XOR 2 = 3", "split into 5 + 5, of value 4 XOR 4 = 0: **A2/5**"},
		"1 4 kayles misere":                  {"Work back from the end"},
	} {
		got, _ := workingOf(t, strategy.New(), "en", screentest.Position(t, position))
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
		for m := range (game.Board{Size: size, Rule: b.Rule}).Moves() {
			reached = append(reached, values[heap.MoveOf(m).Leave]^values[size-heap.MoveOf(m).Take-heap.MoveOf(m).Leave])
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
		lesson  = regexp.MustCompile(`(?s)\*\*([A-Z])[A-Z, ]*\*\*: .*?[Ss]ize (\d+)(?: can (?:only )?go to|:\n)(.*?)\*\*(\d+)`)
		target  = regexp.MustCompile(`- ([A-Z]) needs [\dXOR ]+ = (\d+).*`)
		example = regexp.MustCompile(`(?s)You play \*\*([\w/]+).*answers \*\*([\w/]+).*The XOR is (\d+)`)
		answer  = regexp.MustCompile(`- ([\w/]+) → .*then \*\*([\w/]+)`)
	)
	engine, rng := strategy.New(), rand.New(rand.NewPCG(1, 2))
	rules := []string{
		"nim", "take 1-3", "take 1,3,4", "take 2,5,7", "take 3", "take 2,4,7", "take squares", "take primes",
		"kayles", "dawson", "grundy", "octal 0.12", "octal 4.05",
	}
	var steps, targets, examples, answers int
	for range 600 {
		var groups []string
		for range 1 + rng.IntN(3) {
			rule := rng.IntN(len(rules))
			groups = append(groups, fmt.Sprint(rng.IntN(30-20*(rule/8)), " ", rules[rule]))
		}
		p := screentest.Position(t, strings.Join(groups, ";")+[]string{"", " misere"}[rng.IntN(2)])
		text, a := workingOf(t, engine, "en", p)
		for part := range strings.SplitSeq(strings.ReplaceAll(text, "\n\n**", "\x00**"), "\x00") {
			if match := lesson.FindStringSubmatch(part); match != nil {
				board := game.Board{Size: numbersIn(match[2])[0], Rule: p.Board(int(match[1][0] - 'A')).Rule}
				if steps++; !strings.Contains(match[3], "…") && !slices.Equal(numbersIn(match[3]+match[4]), mexNumbers(board)) {
					t.Errorf("%v: false step %q", p, match[0])
				}
			}
		}
		for _, match := range target.FindAllStringSubmatch(text, -1) {
			targets++
			board := p.Board(int(match[1][0] - 'A'))
			values, first := bruteValues(board), "No move there"
			for _, m := range slices.Backward(slices.Collect(board.Moves())) {
				m.Board = int(match[1][0] - 'A')
				_, wins := analysisAfter(t, engine, p, heap.Format(m))
				if wins != (words.Number(values[heap.MoveOf(m).Leave]^values[board.Size-heap.MoveOf(m).Take-heap.MoveOf(m).Leave]) == match[2]) {
					t.Errorf("%v: %v disproves %q", p, m, match[0])
				}
				if wins {
					first = match[2] + ": **" + heap.Format(m) + "**"
				}
			}
			if !strings.Contains(match[0], first) {
				t.Errorf("%v: %q lacks %q", p, match[0], first)
			}
		}
		if match := example.FindStringSubmatch(text); match != nil {
			examples++
			if after, wins := analysisAfter(t, engine, p, match[1], match[2]); !wins || words.Number(after.Sum) != match[3] {
				t.Errorf("%v: false example %q", p, match[0])
			}
		}
		for _, match := range answer.FindAllStringSubmatch(text, -1) {
			line := match[1:]
			if answers++; a.Win {
				line = slices.Insert(line, 0, heap.Format(a.WinningMoves[0]))
			}
			if _, wins := analysisAfter(t, engine, p, line...); !wins {
				t.Errorf("%v: false answer %q", p, match[0])
			}
		}
	}
	if min(steps, targets, examples, answers) < 20 {
		t.Errorf("checked only %d steps, %d targets, %d examples and %d answers", steps, targets, examples, answers)
	}
}

// mexNumbers returns the numbers of a board's mex step in their order: a table's by rows, a sentence's by kind.
func mexNumbers(b game.Board) []int64 {
	values, moves := bruteValues(b), slices.Collect(b.Moves())
	var rows, sizes, reached []int64
	for _, m := range moves {
		rest := b.Size - heap.MoveOf(m).Take - heap.MoveOf(m).Leave
		if sizes, reached = append(sizes, rest), append(reached, values[rest]); heap.MoveOf(m).Leave > 0 {
			rows = append(rows, heap.MoveOf(m).Leave, rest, values[heap.MoveOf(m).Leave], values[rest], values[heap.MoveOf(m).Leave]^values[rest])
		} else {
			rows = append(rows, rest, values[rest])
		}
	}
	if !slices.ContainsFunc(moves, func(m game.Move) bool { return heap.MoveOf(m).Leave > 0 }) {
		rows = slices.Concat(sizes, reached)
	}
	return append(rows, values[b.Size])
}

// analysisAfter plays moves, and reports whether the last of them wins.
func analysisAfter(t *testing.T, engine *strategy.Engine, p game.Position, moves ...string) (strategy.Analysis, bool) {
	t.Helper()
	for _, text := range moves {
		m, err := notation.ParseMove(game.Position{}, text)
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

// splittingPositions have the longest codes, the most moves, or no letter left for a split.
func splittingPositions() []string {
	return []string{
		"10^18 dawson", "20000 officers", "5000 take primes; 5000 grundy", "20 kayles misere",
		strings.Repeat("3 ", game.MaxBoards) + "grundy", strings.Repeat("3 ", game.MaxBoards) + "grundy misere",
		"90 octal 4.1234567123456712; 80 octal 4.7654321765432176; 70 octal 4.2345671234567123; 60 dawson",
		"9 octal 4.1234567123456712; 3 dawson; 3 officers; 4 kayles; 3 grundy misere",
	}
}

func TestWorkingFitsAMessageAndAPhone(t *testing.T) {
	t.Parallel()
	engine, rng := strategy.New(), rand.New(rand.NewPCG(3, 4))
	positions := append(screentest.HugePositions(), strings.Repeat("1e18 ", game.MaxBoards), strings.Repeat("1e18 ", game.MaxBoards)+"misere")
	rules := []string{"nim", "take 1-4", "take 1,3,4", "take 2,5,7", "take 2-257", "take 1-99999999999", "take 1-5,7", "kayles", "dawson"}
	for range 150 {
		var groups []string
		for range 1 + rng.IntN(game.MaxBoards) {
			groups = append(groups, fmt.Sprint(rng.Int64N(game.MaxSize)>>rng.IntN(60), " ", rules[rng.IntN(len(rules))]))
		}
		position := strings.Join(groups, ";")
		if rng.IntN(2) == 0 && !anySplits(screentest.Position(t, position)) {
			position += " misere"
		}
		positions = append(positions, position)
	}
	positions = append(positions, splittingPositions()...)
	for _, position := range positions {
		p := screentest.Position(t, position)
		for _, language := range words.Languages() {
			text, a := workingOf(t, engine, language, p)
			if ui.Length(text) > MaxLength || len(a.WinningMoves) > 0 && !strings.Contains(text, heap.Format(a.WinningMoves[0])) {
				t.Errorf("%d units, or no winning move:\n%s", ui.Length(text), text)
			}
			inBlock := false
			for line := range strings.SplitSeq(text, "\n") {
				if inBlock = inBlock != (line == "```"); inBlock && ui.Length(line) > face.PhoneColumns {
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
				workingOf(b, strategy.New(), "en", screentest.Position(b, position))
			}
		})
	}
}
