package worksheet_test

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy/worksheet"
)

// reading prints each line but the headings: its position, or "?".
func reading(list worksheet.List, text string) string {
	var parts []string
	for _, line := range list.Read(strings.Split(text, "|")) {
		if position, given := line.Setup.Position(); given && line.Err == nil {
			parts = append(parts, position.String())
		} else if line.Title == "" {
			parts = append(parts, "?")
		}
	}
	return strings.Join(parts, "|")
}

func TestNoLineGetsARuleThatMayBeWrong(t *testing.T) {
	for text, want := range map[string]string{
		"Homework (take 1-3)|Who wins?|1. 16":                "16 take 1-3",
		"Homework (take 1-3)|The last stick loses|1. 13":     "13 take 1-3 misere",
		"Misère Nim|Take 1-3|13":                             "13 take 1-3 misere",
		"Homework (take 1-3)|Part 1|10|Part 2|12":            "10 take 1-3|12 take 1-3",
		"Homework (take 1-3)|Easy:|10|# harder ones|12":      "10 take 1-3|12 take 1-3",
		"Part 1: misère|1 1|Part 2|1 1|5 5 normal":           "1 1 misere|?|5 5",
		"Take 1-3|Kayles|5":                                  "?",
		"1. Take 1-3|a) 14|2. Misère|a) 1 1":                 "?|?|?|?",
		"1. Take 1-3:|a) 14|2. Kayles:|a) 5":                 "14 take 1-3|5 kayles",
		"Misère|1 1|Normal play|1 1":                         "1 1 misere|1 1",
		"Misère Nim|1 1|Kayles|5|5 misere":                   "1 1 misere|?|5 kayles misere",
		"Take 1-3|14|Nim|3 4":                                "14 take 1-3|3 4",
		"Misère|1 1 normal":                                  "1 1",
		"Nim_2|1. 5 8|Kayles:|5":                             "?|?|5 kayles",
		"Homework 0.77|7":                                    "7 kayles",
		"0.77|7":                                             "7 kayles",
		"Grundy numbers|14 take 1-3|3 4 5 nim":               "14 take 1-3|3 4 5",
		"Class 7B, 25 March 2026|3 4":                        "3 4",
		"cram 2x2|# harder ones|3 4":                         "cram 2x2|3 4",
		"1 14 take 1-3|2 16 take 1-3|3 13 take 1-5":          "?|?|?",
		"1 take 1-3|2 take 1-3":                              "1 take 1-3|2 take 1-3",
		"(1) 2 2|(2) 3 4":                                    "2 2|3 4",
		"1: 2 2":                                             "2 2",
		"chomp 0x5|kayls 12|17 taek 1|euclid 3 4|3 4|banana": "?|?|?|?|3 4|?",
	} {
		if got := reading(worksheet.List{}, text); got != want {
			t.Errorf("%q is read as %s, want %s", text, got, want)
		}
	}
	for _, heading := range []string{"Nim_2", "k = 3", "# k = 3", "Po 1, 2 lub 3", "Taek 1-3", "Nim 1-3", "Zapałki 1-3", "Take 1 2 or 3 today", "Nim na opak"} {
		for _, text := range []string{heading + "|7", "3 4|" + heading + "|7"} {
			if got := reading(worksheet.List{}, text); !strings.HasSuffix(got, "?") {
				t.Errorf("%q is read as %s", text, got)
			}
		}
	}
}

func TestAProgramsNumbersAreSizes(t *testing.T) {
	for text, want := range map[string]string{
		"1 2 3|2 3 4|3 4 5": "1 2 3|2 3 4|3 4 5", "1\t2|2\t3": "1 2|2 3", "1\t3 4 5|2\t6 9|3\t8 8": "?|?|?",
	} {
		if got := reading(worksheet.List{Literal: true}, text); got != want {
			t.Errorf("%q is read as %s, want %s", text, got, want)
		}
	}
}
