package notation_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/games/turtles"
	"github.com/nimbot/nimbot/strategy/notation"
)

// typedPositions lists, for each canonical position, other ways to type it.
var typedPositions = map[string][]string{
	"2 6 7": {
		"2,6,7", "2, 6, 7", "2 ,6 ,7,", "(2,6,7)", "Nim(2, 6, 7)", "[2 6 7]", "{2,6,7}", "<2,6,7>", "⟨2, 6, 7⟩",
		"【2、6、7】", "（２，６，７）", "2-6-7", "2 – 6 – 7", "2—6—7", "2;6;7;", "2 + 6 + 7", "2|6|7", "2/6/7", "2:6:7",
		"\t2  6\n7 ", "2\u00a06\u00a07", "\ufeff2 \u200b6 7", "`2 6 7`", "```\n2 6 7\n```", `"2 6 7"`, "'2 6 7'",
		"„2 6 7”", "«2 6 7»", "‘2 6 7’", "**2 6 7**", "_2 6 7_", "||2 6 7||", "~~2 6 7~~", "2 6 7.", "2 6 7?!",
		"2, 6 and 7", "02 06 07", "٢ ٦ ٧", "𝟚 𝟞 𝟟", "②⑥⑦", "2️⃣6️⃣7️⃣", "nim: 2 6 7", "2 6 7 NIM",
		"2 nim; 6 7 nim", "*2 + *6 + *7", "2 ⊕ 6 ⊕ 7",
	},
	"4 0 1":               {"4 0 1 nim", "4,0,1"},
	"3 4 100":             {"3,4,100"},
	"1 234":               {"1, 234"},
	"25000":               {"25_000", "25'000", "25’000", "25e3"},
	"1000000000000000000": {"10^18", "10¹⁸", "1E18"},
	"8 9 take 1-5": {
		"8 9 TAKE 1–5", "8 9 take 1−5", "8, 9, take 1..5", "8 9 take 1…5", "8 9 take 1 to 5", "8 9 take 1 - 5",
		"8 9 take 5,4,3,2,1", "8 9 take 1-3,2-5", "8 9take1-5", "8 9 (take: 1-5)", "8 9 - take 1~5.",
		"8 9 take up to 5", "8 9 take at most 5", "take 1-5: 8 9", "nim 8 9 take 1-5", "8 9\ntake **1-5**",
		"8 9 ｔａｋｅ １－５", "8 take 1-5; 9 take 1-5",
	},
	"20 take 2,5,6":                   {"20 take {2, 5, 6}", "20 take 6 5 2 2", "20 take 2, 5 or 6", "20 take 2/5/6", "take [2,5-6] 20"},
	"9 take squares":                  {"9 take a square", "9 take: Squares", "9 take any square number", "take squares: 9"},
	"9 take primes; 8 take fibonacci": {"9 take prime numbers + 8 take Fibonacci numbers"},
	"9 kayles":                        {"9 octal 0.77", "Kayles(9)", "9 octal .770", "9 octal 0,77", "9 octal game 0.77"},
	"9 dawson; 7 officers":            {"9 Dawson's Chess; 7 octal 0.6", "9 octal 0.137; 7 OFFICERS"},
	"9 octal 0.07":                    {"9 Dawson’s Kayles", "octal 0.07: 9"},
	"9 octal 4.0":                     {"9 octal 4"},
	"9 grundy misere":                 {"9 Grundy's game misère", "9 grundys game misere"},
	"9 take 1,3":                      {"9 octal 0.303"},
	"30 take 1-3,7":                   {"30 take 7,1,2,3"},
	"9 take 1":                        {"9 take 1-1"},
	"9 take 1-2":                      {"9 take 1,2"},
	"500 take 2,100":                  {"500 take 2, 100"},
	"9 take 2-257":                    {"9 take 2-100,101-257"},
	"9 take 1-5000000":                {"9 take 1-5e6"},
	"2 4 misere":                      {"2 4 Misère", "MISÈRE: 2 4", "2 4 mise\u0300re", "2 4 (misère play)", "2 4; misere"},
	"7 take 1,4; 9 take 2,3; 5 nim misere": {
		"(7 take 1,4) + (9 take 2,3) + (5 nim) misere", "misere\n7 take 1,4\n9 take 2,3\n5 nim",
		"7 take 1,4 - misere; 9 take 2,3 | nim 5",
	},
}

var refusedPositions = map[game.Fault][]string{
	game.NoBoards:        {"", " ?! ", "nim", "take 1-4", "misere", "3 nim; take 1"},
	game.TooManyBoards:   {strings.Repeat("1 ", 27)},
	game.NegativeSize:    {"-2 4", "2 -4", "2,-4", "(−2)"},
	game.NotWhole:        {"2.5 4", ".5", "1/2", "2½", "1,234.5"},
	game.TooLarge:        {"1000000000000000001", strings.Repeat("9", 40), "10^19", "2^99999999999999999999", "5 take 1-1e19"},
	game.AmbiguousNumber: {"2,000", "2,500", "1,000,000", "100,200", "2.000", "2 000", "2, 000", "2\u202f500", "1,00,000", "9 take 1-2,000"},
	game.UnknownWord:     {"bananas", "1 to 5", "5 taek 1", "5 take some"},
	game.Unexpected:      {"3*4", "1..5", "1, 2, ..., 7", "3 4 = 7", "3 🎲", "5㎡", "1_0", "2^3^2", "5 take <4", "5 take 2+", "\xff"},
	game.GroupLacksRule:  {"7; 8 take 1-4", "7 nim; 8", "20 take 1,3 + 5"},
	game.MissingBreak:    {"7 take 1,4 9 take 2,3", "5 nim 9", "20 take {1,3} 5"},
	game.MixedWithSizes:  {"3 4 mixed"},
	game.OtherGame:       {"3 take any divisor", "24 weź dowolny dzielnik", "euclid 12 5", "mock turtles THHT", "20 take at least half", "5 rims", "9 take odd"},
	game.SeveralBoards: {
		"Nim_2 3 3 3", "Nim₂ 3 3 3", "nim_{2}(3,3,3)", "Nim2 3 3 3", "Nim(2) 3 3 3", "nim-2 3 3", "Nim² 3 3", "3 3 3 nim_2", "3 4 5 moore 2", "Moore's Nim 3 4",
		"1 2 3 take one from any piles", "1 2 3 take 1 from each pile", "3 4 take 1 from both piles", "3 4 5 take 1 from 2 piles", "take 1 from any piles: 3 4",
		"3 4 5 take any number from up to 2 piles", "3 4 weź 1 z każdego stosu", "3 4 ber 1 ze všech hromádek", "3 4 take any number from piles",
	},
	game.GameName:       {"thirty-one game", "the 21 game", "game of 100", "gra w 21", "hra 21", "21 sticks game", "game 1 3 4", "the 1-3-5-7 game"},
	game.NumberOrSize:   {"1: 2 2", "(1) 2 2", "[2] 16 take 1-3", "2: chomp 3x3", "1: misere 3 4", "21. Take 1-3"},
	game.NameMissing:    {"a>b b>c", "1>2 2>3", "3x4", "THHT", "..#/..."},
	game.BoardMissing:   {"chomp", "3 4 5 chomp", "5 turtles", "wythoff", "graph", "3 nim; cram"},
	game.ViewName:       {"2 2 graph", "graph 2 2", "graph of 3 4 5", "chomp 2x2 values", "2 2 view:working", "2 2 --view graph", "2 2 graf"},
	turtles.SeveralRows: {"turtles TTH/THT", "turtles TTH, THT", "turtles TTH THT", "turtles T H / H T"},
	heap.NoTakes:        {"6 take", "6 take {}", "6 take misere"},
	heap.TakeTooSmall:   {"6 take 0", "6 take 0-3", "6 take -1", "6 take 1,-2"},
	heap.TakeTooLarge:   {"6 take 2,10001", "6 take 2-1e18"},
	heap.TooManyTakes:   {"6 take 2-258"},
	heap.BackwardRange:  {"6 take 5-2"},
	heap.BrokenRange:    {"6 take 1-", "6 take 1-3-5", "6 take 1,2,...", "6 take 1 to", "6 take up to"},
	heap.NotOctal:       {"6 octal 0.19"},
	heap.NotACode:       {"6 octal 77", "6 octal", "6 octal 1.7", "6 octal 0.7.7"},
	heap.EmptyCode:      {"6 octal 0.00"},
	heap.CodeTooLong:    {"6 octal 0.12345671234567123"},
	heap.SetWithTakes:   {"6 take 1, primes"},
}

func mustParse(t testing.TB, text string) game.Position {
	t.Helper()
	p, err := notation.Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return p
}

func wantProblem(t *testing.T, text string, err error, want game.Fault) {
	t.Helper()
	if got, ok := errors.AsType[*game.SyntaxError](err); !ok || got.Fault != want {
		t.Errorf("%q: got error %v, want %s", text, err, want)
	}
}

func TestParseReadsWhatPeopleType(t *testing.T) {
	for want, forms := range typedPositions {
		for _, text := range append(forms, want) {
			if p, err := notation.Parse(text); err != nil || p.String() != want {
				t.Errorf("Parse(%q) = %q, %v; want %q", text, p, err, want)
			}
		}
	}
}

func TestParseNamesTheCause(t *testing.T) {
	for want, texts := range refusedPositions {
		for _, text := range texts {
			_, err := notation.Parse(text)
			wantProblem(t, text, err, want)
		}
	}
}

func TestSuggestions(t *testing.T) {
	for text, want := range map[string]string{
		"5 taek 1": "take", "5 misery": "misere", "5 nin": "nim", "5 kales": "kayles", "5 banana": "", "5 rim": "", "5 cake": "", "5 grimes": "", "5 prize": "", "wytof 3 5": "wythoff",
		"a>b b>c": "graph a>b b>c", "2 2 graph": "2 2", "1: 2 2": "2 2", "21. Take 1-3": "21 take 1-3", "turtles TTH/THT": "turtles TTH; turtles THT",
		"5 x":    "",
		"12,000": "12000",
	} {
		_, err := notation.Parse(text)
		if got, ok := errors.AsType[*game.SyntaxError](err); !ok || got.Suggestion != want {
			t.Errorf("Parse(%q): got %#v, want the suggestion %q", text, err, want)
		}
	}
}

func TestParseRule(t *testing.T) {
	for text, want := range map[string]string{"NIM": "nim", "take 3,2,1": "take 1-3", "`take {4, 1}`": "take 1,4"} {
		if rule, err := notation.ParseRule(text); err != nil || rule.String() != want {
			t.Errorf("ParseRule(%q) = %q, %v; want %q", text, rule, err, want)
		}
	}
	for text, want := range map[string]game.Fault{
		"": game.NotARule, "mixed": game.NotARule, "nim; take 1": game.NotARule,
		"1,3,4": game.RuleLacksTake, "5 take 1": game.RuleWithSizes, "nim misere": game.MisereRule,
		"take 1-1,500": game.AmbiguousNumber, "take up to 2,500": game.AmbiguousNumber,
	} {
		_, err := notation.ParseRule(text)
		wantProblem(t, text, err, want)
	}
}

func TestParseReadsPlainWords(t *testing.T) {
	for text, want := range map[string]string{
		"3 4 take any number": "3 4", "9 take exactly 3": "9 take 3", "9 take=1-4": "9 take 1-4",
		"heaps: 3, 4": "3 4", "9 take 1 to 3 tokens": "9 take 1-3", "9 take 1-3,500": "9 take 1-3,500",
	} {
		if p, err := notation.Parse(text); err != nil || p.String() != want {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, p, err, want)
		}
	}
	_, err := notation.Parse("3 heaps, 5")
	wantProblem(t, "3 heaps, 5", err, game.BoardCount)
}

func TestParseSetup(t *testing.T) {
	for _, test := range []struct {
		text, want, rule     string
		given, mixed, misere bool
	}{
		{text: " ", want: "nim", rule: "nim"},
		{text: "Misère", want: "nim misere", rule: "nim", misere: true},
		{text: "take 1 to 4", want: "take 1-4", rule: "take 1-4"},
		{text: "misere MIXED", want: "mixed misere", rule: "nim", mixed: true, misere: true},
		{text: "(3,4) misere", want: "3 4 misere", rule: "nim", given: true, misere: true},
	} {
		s, err := notation.ParseSetup(test.text)
		_, given := s.Position()
		if err != nil || s.String() != test.want || s.Rule().String() != test.rule ||
			given != test.given || s.Mixed() != test.mixed || s.Misere() != test.misere {
			t.Errorf("ParseSetup(%q) = %#v, %v; want %+v", test.text, s, err, test)
		}
	}
	_, err := notation.ParseSetup("nim; take 1-4")
	wantProblem(t, "two rules", err, game.NoBoards)
}

func TestParseMove(t *testing.T) {
	for want, forms := range map[string][]string{
		"C3":    {"c3", "c 3", "C-3", "C −3", "C: 3", "`C3`.", "(c, 3)", "Ｃ３", "3 from C", "3c", "Take 3 tokens from board C"},
		"E3":    {"e3", "3 from e"},
		"A2/4":  {"a 2 / 4", "2/4 from A"},
		"Z1000": {"z 1_000"},
	} {
		for _, text := range append(forms, want) {
			if m, err := notation.ParseMove(game.Position{}, text); err != nil || heap.Format(m) != want {
				t.Errorf("ParseMove(%q) = %v, %v; want %s", text, m, err, want)
			}
		}
	}
	for want, texts := range map[game.Fault][]string{
		game.NotAMove:        {"", "3", "C", "1 3", "C3 B2", "C 1 2", "C1,2", "CC3", "C3/", "A1/2/3", "ж3", "C to 3", "C->3", "C=3"},
		game.NotWhole:        {"C1.5"},
		game.AmbiguousNumber: {"C1,000"},
		game.TooLarge:        {"C" + strings.Repeat("9", 20)},
	} {
		for _, text := range texts {
			_, err := notation.ParseMove(game.Position{}, text)
			wantProblem(t, text, err, want)
		}
	}
}

func TestMovesInWords(t *testing.T) {
	for typed, want := range map[string]string{
		"weź 3 z planszy C": "C3", "vezmi dvě z hromádky B": "B2", "take two sticks from A": "A2", "A weź 2": "A2", "z 3": "Z3",
	} {
		if got, err := notation.ParseMove(game.Position{}, typed); err != nil || heap.Format(got) != want {
			t.Errorf("%q reads as %v, %v; want %s", typed, got, err, want)
		}
	}
}
