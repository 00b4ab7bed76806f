package games

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy/games/heap"

	"github.com/nimbot/nimbot/bot/internal/words"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func wantProblemText(t *testing.T, err error, want string) {
	t.Helper()
	got, ok := Refusal(words.In("en"), fmt.Errorf("wrapped: %w", err))
	if !ok || !strings.Contains(got, want) || strings.Contains(got, "<no value>") || ui.Length(got) > 300 {
		t.Errorf("%v is worded %q; want a short text with %q", err, got, want)
	}
}

func TestProblemWordsTheNotation(t *testing.T) {
	for text, want := range map[string]string{
		"take 1-4":                    "sizes are missing",
		strings.Repeat("1 ", 27):      "at most 26",
		"-3 4":                        "`-3` is negative",
		"3.5":                         "`3.5` is not a whole number",
		strings.Repeat("9", 5000):     "99…` is too large",
		"2,000":                       "write `2000`",
		"5 bananas":                   "the word `bananas`. A position",
		"5 taek 1":                    "Did you mean `take`?",
		"3 @everyone":                 "what `@` means",
		"7; 8 take 1-4":               "starts with `7`",
		"5 nim 9":                     "`9` comes after",
		"3 mixed":                     "takes no sizes",
		"5 take":                      "Take what?",
		"5 take 0":                    "at least 1",
		"5 take 2,20000":              "up to 10000",
		"5 take 2-300":                "the limit is 256",
		"5 take 4-1":                  "`4-1` runs backwards",
		"5 take 1-":                   "two ends",
		"5 octal 0.9":                 "`9` is not an octal digit",
		"5 octal 77":                  "`77` is not an octal code",
		"5 octal 0.0":                 "allows no move",
		"5 octal 0.77777777777777777": "16 digits",
		"5 take 1, primes":            "`primes` is a whole set",
		"5 kayls":                     "Did you mean `kayles`?",
	} {
		_, err := notation.Parse(text)
		wantProblemText(t, err, want)
	}
	for text, want := range map[string]string{
		"": "` ` is not a rule", "1,3,4": "put `take` before", "5 take 1": "has board sizes", "take 1-3 misere": "of normal play",
	} {
		_, err := notation.ParseRule(text)
		wantProblemText(t, err, want)
	}
	_, err := notation.ParseMove(game.Position{}, "` <@1>\n# hi")
	wantProblemText(t, err, "`' <@1> # hi` is not a move")
}

func TestProblemSaysWhatIsLegal(t *testing.T) {
	for _, test := range []struct{ position, move, want string }{
		{"0 0", "A1", "game is over"},
		{"0 3", "D1", "no board D; the last one is B. For example, you can play `B1`"},
		{"0 3", "A1", "A is empty. Choose another board, for example with `B1`"},
		{"1 5 take 2,3", "A1", "A has too few tokens"},
		{"9 3", "B4", "only 3. You can take 1 to 3 there, for example with `B1`"},
		{"5 take 2,4,5,9", "A3", "taking 3. You can take 2, 4 or 5 there"},
		{"1e18", "A0", "1 to 1000000000000000000"},
		{"9", "A2/4", "as in `A2`"},
		{"9 dawson", "A2/4", "does not split board A when it takes 2"},
		{"9 octal 0.4", "A1", "as in `A1/1`"},
		{"9 kayles", "A2/7", "fewer than 7"},
		{"8 grundy", "A0/4", "different sizes"},
		{"8 grundy", "A1", "only be split, for example with `A0/1`"},
		{"50 take squares", "A2", "1, 4, 9"},
		{strings.Repeat("5 ", 26) + "kayles", "A1/1", "no letter"},
	} {
		move, err := notation.ParseMove(game.Position{}, test.move)
		if err != nil {
			t.Fatal(err)
		}
		p, err := notation.Parse(test.position)
		if err != nil {
			t.Fatal(err)
		}
		_, err = p.Play(move)
		wantProblemText(t, err, test.want)
	}
}

func TestProblemNamesTheLimit(t *testing.T) {
	for want, err := range map[string]*strategy.LimitError{
		"Nobody can move":           {Limit: strategy.LimitNoMove},
		"only up to size 7":         {Limit: strategy.LimitMemory, Max: 7},
		"cannot prove a period":     {Limit: strategy.LimitNoPeriod},
		"limit is 40":               {Limit: strategy.LimitSplitTokens, Max: 40},
		"more than 26":              {Limit: strategy.LimitSplitBoards, Max: 26},
		"too large to search":       {Limit: strategy.LimitSearch},
		"ran out of time searching": {Limit: strategy.LimitSearchTime},
		"limit is 12":               {Limit: strategy.LimitBoards, Max: 12},
		"limit is 1000":             {Limit: strategy.LimitTokens, Max: 1000},
		"up to size 99":             {Limit: strategy.LimitValues, Max: 99},
		"time on `nim`":             {Limit: strategy.LimitTime, Board: strategy.NoBoard},
		"on board B (`nim`)":        {Limit: strategy.LimitTime, Board: 1},
	} {
		err.Rule = heap.NimRule
		wantProblemText(t, err, want)
	}
}

func TestProblemLeavesOtherErrorsAlone(t *testing.T) {
	if text, ok := Refusal(words.In("en"), errors.New("disk full")); ok {
		t.Errorf("got %q", text)
	}
}
