package problem

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
)

// reading prints what Read makes of a list: the title, and each line's setup or its number and fault.
func reading(text string) string {
	title, lines := Read(text)
	var parts []string
	if title != "" {
		parts = append(parts, "<"+title+">")
	}
	for _, line := range lines {
		if e, ok := errors.AsType[*game.SyntaxError](line.Err); ok {
			parts = append(parts, fmt.Sprint(line.Number, ":", e.Fault))
		} else if line.Err != nil {
			parts = append(parts, fmt.Sprint(line.Number, ":", line.Err))
		} else {
			parts = append(parts, line.Setup.String())
		}
	}
	return strings.Join(parts, "|")
}

func TestEveryWayToLayOutAWorksheet(t *testing.T) {
	for _, labels := range []string{
		"|", "1. |2. ", "1) |2) ", "1)|2)", "1.) |2.) ", "(1) |(2) ", "[1] |[2] ", "1: |2: ", "1 - |2 - ", "a) |b) ", "(a) |(b) ", "A. |B. ",
		"i. |ii. ", "#1 |#2 ", "Problem 1: |Problem 2: ", "Zadanie 1. |Zadanie 2. ", "Úloha 1: |ÚLOHA 2: ", "11. |12. ", "(7) |(8) ", "1a) |1b) ",
		"- |- ", "* |* ", "•|•", "–\t|–\t", "\uf0b7\t|\uf0b7\t", "1.\t|2.\t", "1.\u00a0|2.\u00a0", "  - 1. |\t- 2. ", "① |② ", "1.1. |1.2. ",
	} {
		one, two, _ := strings.Cut(labels, "|")
		for _, end := range []string{"\n", "\r\n", "\r", "\u2028", "\n \u00a0\n\n"} {
			list := one + "3\t4 5" + end + two + "take 1-4 " + end
			if got := reading("\ufeff" + list); got != "3 4 5|take 1-4" {
				t.Errorf("%q is read as %s", list, got)
			}
			if got := reading("\ufeffNim homework" + end + list); got != "<Nim homework>|3 4 5|take 1-4" {
				t.Errorf("under a title, %q is read as %s", list, got)
			}
		}
	}
}

func TestNothingIsMisread(t *testing.T) {
	for text, want := range map[string]string{
		"1. 3 4 5":                              "3 4 5",
		"0.77\n5 0.07\n1.chomp 2x2":             "kayles|5 octal 0.07|chomp 2x2",
		"1.3 4 5":                               "1:not-whole",
		"-3 4":                                  "1:negative-size",
		"1 - 3 - 5":                             "1 3 5",
		"1 3 5 7":                               "1 3 5 7",
		"1) nim (1, 2) misere":                  "1 2 misere",
		"20 take 1-3\n21 take 1-3\n22 take 1-3": "20 take 1-3|21 take 1-3|22 take 1-3",
		"- 1 3 4 5\n- 2 2 2":                    "1 3 4 5|2 2 2",
		"1 3 4 5\n2 2 2":                        "1:number_or_size|2:number_or_size",
		"11 3 4\n12 2 2\n13 5 5":                "1:number_or_size|2:number_or_size|3:number_or_size",
		"1. 3 4 5\n2 2 2\n3. 7":                 "3 4 5|2:number_or_size|7",
		"1\t3 4 5":                              "1:number_or_size",
		"(20) take 1-3":                         "1:number_or_size",
		"1. 3 4 5 2. 2 2":                       "1:run_together",
		"1. 3 4\n2.\n\n3. 5 taek 1":             "3 4|2:empty|4:unknown-word",
		" \n":                                   "1:empty",
		"cram ..#\n...\n2 2":                    "cram ..#/...|2 2",
		strings.Repeat("7 7\n", 400):            strings.Repeat("7 7|", 10) + "11:too_many",
		"Nim\n1. 3 4":                           "<Nim>|3 4",
		"nim\n3 4":                              "nim|3 4",
		"Kayles\n1. 12":                         "<Kayles>|12 kayles",
		"take 1-4:\n17 18":                      "<take 1-4:>|17 18 take 1-4",
		"# Kayles\n12 kayles":                   "<Kayles>|12 kayles",
		"Homework":                              "1:unknown-word",
		"Homework 3\n2 2":                       "<Homework 3>|2 2",
		"📝 Class 7B, due 2026-03-25!\n2 2":      "<📝 Class 7B, due 2026-03-25!>|2 2",
		"Zadanie domowe\n2 2":                   "<Zadanie domowe>|2 2",
		"Domácí úkol\n2 2":                      "<Domácí úkol>|2 2",
		"Find a winning move\n2 2":              "<Find a winning move>|2 2",
		"17 18 19 taek 1-4\n2 2":                "1:unknown-word|2 2",
		"17 18 19 taek 1-4\n- 2 2":              "1:unknown-word|2 2",
		"Chmop 4x5\n2 2":                        "1:unknown-word|2 2",
		"Kayls 12\n2 2":                         "1:unknown-word|2 2",
		"Kayls\n2 2":                            "1:unknown-word|2 2",
		"Wythoff 3\n2 2":                        "1:not-two-piles|2 2",
		"Problem 1 3 4 5\n2 2":                  "1:unknown-word|2 2",
		"Turtles HXT\n2 2":                      "1:not-coins|2 2",
	} {
		if got := reading(text); got != want {
			t.Errorf("%.60q is read as %s, want %s", text, got, want)
		}
	}
}

func solved(t *testing.T, engine *strategy.Engine, text string) (Problem, game.Position) {
	t.Helper()
	position, err := notation.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	p, err := Solve(t.Context(), engine, notation.Given(position))
	if err == nil {
		p, err = Recall(p.Record())
	}
	if err != nil {
		t.Fatal(text, err)
	}
	return p, position
}

func TestEveryWinningMoveIsRightAndNoOther(t *testing.T) {
	engine := strategy.New()
	for _, text := range append(games.Examples(), "1", "1 misere", "2 2", "1 3 5 6 misere", "9 kayles misere", "501 take 1-300; 1 nim", strings.Repeat("401 ", 5)+"octal 0.[30]") {
		p, position := solved(t, engine, text)
		won := false
		for m := range position.Moves() {
			after, err := engine.AnalyzeAfter(t.Context(), position, m)
			move, right, markErr := p.Mark(t.Context(), engine, new(position.FormatMove(m)))
			if err != nil || markErr != nil || right == after.Win || move != position.FormatMove(m) {
				t.Fatalf("%s: %s is marked %s, %t (%v, %v)", text, position.FormatMove(m), move, right, err, markErr)
			}
			won = won || right
			if !after.Position.Over() && (right && !p.More) && !strings.Contains(p.Secrets(), Key(after.Position)) {
				t.Errorf("%s: the position after %s is no secret", text, move)
			}
		}
		if _, right, _ := p.Mark(t.Context(), engine, nil); right == won {
			t.Errorf("%s: no winning move is marked %t", text, right)
		}
	}
}

func TestAnswersAsPupilsTypeThem(t *testing.T) {
	engine := strategy.New()
	for _, c := range [][3]string{
		{"4 grundy; 1 nim", "b −1", "B1"},
		{"5 grundy; 1 nim", "split A, leave 3", "A0/2"},
		{"cram 1x4", "A:c1-b1", "A:b1-c1"},
		{"10^18 5", "A999999999999999995", "A999999999999999995"},
	} {
		p, _ := solved(t, engine, c[0])
		if move, right, err := p.Mark(t.Context(), engine, &c[1]); move != c[2] || right != slices.Contains(p.Winning, c[2]) || err != nil {
			t.Errorf("%s: %q is %q, %t, %v", c[0], c[1], move, right, err)
		}
	}
}

func TestAMistypedFirstLineIsNoTitle(t *testing.T) {
	for _, below := range []string{"\n2 2", "\n1. 2 2", "\n- 2 2"} {
		for first, want := range map[string]string{
			"Xyzzy 12": "1:unknown-word", "Kales 12": "1:unknown-word", "Chmop 3x4": "1:unknown-word", "Kayls": "1:unknown-word",
			"Kayles 12 misery": "1:unknown-word", "Wythoff 3": "1:not-two-piles", "Problem 1 3 4 5": "1:unknown-word", "Turtls HTH": "1:unknown-word",
		} {
			if got := reading(first + below); got != want+"|2 2" {
				t.Errorf("%q is read as %s, want %s", first+below, got, want)
			}
		}
		for _, title := range []string{
			"Worksheet 12", "Nim homework, week 3", "Úloha 2", "Karta pracy 4", "Pracovní list 3", "Who wins?", "Kto wygra?", "Kdo vyhraje?",
			"Friday maths club 3", "2026-03-25",
		} {
			if got := reading(title + below); got != "<"+title+">|2 2" {
				t.Errorf("%q is read as %s", title+below, got)
			}
		}
	}
	for _, title := range []string{"Úloha 2:", "Exercises 1-5", "Winning at Nim"} {
		if got := reading(title + "\na) 2 2"); got != "<"+title+">|2 2" {
			t.Errorf("%q is read as %s", title, got)
		}
	}
}

func TestAHeadingsRuleIsApplied(t *testing.T) {
	for title, want := range map[string]string{
		"Homework (take 1-3)": "4 5 take 1-3", "Misère Nim: who wins?": "4 5 misere", "📝 Quiz 2 – Kayles, due Friday": "4 5 kayles",
		"Praca domowa (weź od 1 do 3)": "4 5 take 1-3", "Kto wygra? Ostatni przegrywa": "4 5 misere", "Domácí úkol: ber 1 až 3, betl": "4 5 take 1-3 misere",
		"Wythoff's game: find the winning moves": "wythoff 4 5", "Lesson 9: S = {1, 3, 4}": "4 5 take 1,3,4", "Worksheet 2026-03-25, octal 0.07": "4 5 octal 0.07",
		"Last week's homework": "4 5", "Find all winning moves": "4 5", "Zadania do domu": "4 5", "Mixed problems": "4 5", "Who loses?": "4 5",
	} {
		for _, list := range []string{title + "\n4 5", title + "\n1. 4 5", "# " + title + "\n- 4 5"} {
			if got := reading(list); got != "<"+title+">|"+want {
				t.Errorf("%q is read as %s, want %s", list, got, want)
			}
		}
	}
	for list, want := range map[string]string{
		"Chomp\n1. 3x4\n2. 5 kayles":            "<Chomp>|chomp 3x4|5 kayles",
		"Misère:\n3 4\n5 kayles\ntake 1-3":      "<Misère:>|3 4 misere|5 kayles misere|take 1-3 misere",
		"Misère:\n3 4 normal":                   "<Misère:>|3 4",
		"Take-home test\n14 take 1-3\n5 kayles": "<Take-home test>|14 take 1-3|5 kayles",
		"1. take 1-3\n2. 3 4\n3. misere":        "take 1-3|3 4|nim misere",
		"3 4\ntake 1-3":                         "3 4|take 1-3",
	} {
		if got := reading(list); got != want {
			t.Errorf("%q is read as %s, want %s", list, got, want)
		}
	}
}

func TestAWordOfARuleIsNeverPassedOver(t *testing.T) {
	for _, heading := range []string{
		"Homework: take at most a third", "Maths club (take 1-3)", "Homework (1-3)", "Problems 1-2: misère", "Homework on Moore's Nim", "Nim_2 homework",
		"Misery Nim homework", "Homework: no misère", "Kayls homework", "Today the last stick is poison", "Quiz: 1 or 2 stones each", "Homework: no more than three", "Heaps may be split today",
		"Zadania o kręglach", "Praca domowa: bierzecie po dwie", "Dziś gramy w wersji mizernej", "Úlohy o kuželkách", "Dnes odebíráte dvě", "Kdo bere poslední, ten prohrál",
		"Nim na opak", "Nim naopak", "Spite Nim", "Limit 3", "k = 3", "Zapałki 1-3", "Anti-Nim", "The 21 game", "Gra Bacheta", "Odčítací hra", "Homework: the winner must not move last", "Homework: Nim with passes",
		"Subtraction games, week 3", "Homework: odd numbers only", "Homework: game 0.07 again",
	} {
		for _, list := range []string{heading + "\n4 5", heading + "\n1. 4 5\n2. 6", "# " + heading + "\n4 5 nim"} {
			if title, lines := Read(list); title != "" || lines[0].Number != 1 || lines[0].Err == nil {
				t.Errorf("%q is read as %s", list, reading(list))
			}
		}
	}
	for list, want := range map[string]string{
		"Misère Nim\n3 4":                          "1:title_or_game|3 4",
		"take 1-3\n14\n15":                         "1:title_or_game|14|15",
		"1. 3 4\nMisère\n2. 5 kayles":              "3 4|2:title_or_game|5 kayles",
		"1. 14\n2. 16\nTake 1-3":                   "14|16|3:title_or_game",
		"3 4\nLast stick loses":                    "3 4|2:title_or_game",
		"Homework (1-3)\n14":                       "1:unclear_title",
		"Nim 1-3\n14":                              "1:unexpected|14",
		"Misère:\n1 1\nKayles:\n5":                 "3:unclear_title",
		"Homework (misère)\n1 1\nNormal play\n1 1": "<Homework (misère)>|1 1 misere|3:title_or_game|1 1",
		"1. Take 1-3\na) 14\nb) 16":                "1:title_or_game|14|16",
		"Homework (take 1-3)\n1. Nim 14":           "1:unclear_title",
	} {
		if got := reading(list); got != want {
			t.Errorf("%q is read as %s, want %s", list, got, want)
		}
	}
}
