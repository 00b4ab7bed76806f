package main

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestExplainLinesGoesOnPastBadOnes(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		lines := []string{"\ufeff3 4 5", " ", "17 18 19 1-4", strings.Repeat("1 ", maxLine), "9 weź 1-2"}
		var stdout, stderr strings.Builder
		c := explainCmd{engineFlags: engineFlags{JSON: true, Timeout: time.Minute}}
		err := c.explainLines(t.Context(), strings.NewReader(strings.Join(lines, end)), streams{&stdout, &stderr})
		if err == nil || !strings.HasPrefix(err.Error(), "2 of 4 ") {
			t.Errorf("%q: error %v", end, err)
		}
		if !regexp.MustCompile(`^\{"position":"3 4 5".*\n\{"position":"9 take 1-2".*\n$`).MatchString(stdout.String()) {
			t.Errorf("%q: printed %s", end, &stdout)
		}
		if !regexp.MustCompile(`^bot: line 3: .*17 18 19 take 1-4.*\nbot: line 4: it is too long.*\n$`).MatchString(stderr.String()) {
			t.Errorf("%q: complained %s", end, &stderr)
		}
	}
}

func TestExplainLinesReadsAWorksheet(t *testing.T) {
	for list, want := range map[string]string{
		"Who wins?\n1. 14 take 1-3\n4. 6 9\n- 8 8":           "14 take 1-3|6 9|8 8|",
		"Homework (take 1-3)\n1) 14\nPart 2: misère\n2) 1 1": "14 take 1-3|bad 4|",
		"1 14 take 1-3\n2 16 take 1-3":                       "bad 1|bad 2|",
		"Take up to a third\n12\n5 kayles":                   "5 kayles|bad 1|bad 2|",
		"chomp 0x5\nkayls 12\n3 4\ntake 1-4\n5 6":            "3 4|bad 1|bad 2|bad 4|bad 5|",
		"Homework: 3 4 5\n2 2":                               "2 2|bad 1|",
	} {
		var stdout, stderr strings.Builder
		c := explainCmd{engineFlags: engineFlags{Timeout: time.Minute}, View: "summary", Lang: "en"}
		err := c.explainLines(t.Context(), strings.NewReader(list), streams{&stdout, &stderr})
		var got strings.Builder
		for _, m := range regexp.MustCompile(`(?m)^\[\d+\] (.*)`).FindAllStringSubmatch(stdout.String(), -1) {
			got.WriteString(m[1] + "|")
		}
		for _, m := range regexp.MustCompile(`(?m)^bot: line (\d+)`).FindAllStringSubmatch(stderr.String(), -1) {
			got.WriteString("bad " + m[1] + "|")
		}
		if got.String() != want || (err != nil) != strings.Contains(want, "bad") {
			t.Errorf("%q gives %s (error %v), want %s", list, &got, err, want)
		}
	}
}
