package problem

import (
	"errors"
	"regexp"
	"slices"

	"github.com/nimbot/nimbot/strategy/worksheet"
)

// mostProblems is how many problems a set may have.
const mostProblems = 10

const (
	errFinished worksheet.Fault = "finished" // the position has no move
	errTooMany  worksheet.Fault = "too_many" // the line is the first past mostProblems
)

var lineBreak = regexp.MustCompile("\r\n|[\r\n\v\f\u0085\u2028\u2029]")

// Read returns a list's title, if it has one, and at least one line. A line that leaves the rule of others in doubt
// has the error, since it is the one to mend.
func Read(text string) (title string, lines []worksheet.Line) {
	lines = (&worksheet.List{Deals: true}).Read(lineBreak.Split(text, -1))
	problems := 0
	for i := range lines {
		line := &lines[i]
		if errors.Is(line.Err, worksheet.ErrUnclear) {
			switch above := &lines[slices.IndexFunc(lines, func(l worksheet.Line) bool { return l.Number == line.Above })]; {
			case above.Title != "":
				above.Err = worksheet.ErrUnclear
			case above.Err == nil:
				above.Err = worksheet.ErrTitleOrGame
			}
			line.Err = nil
		}
		if line.Title != "" {
			continue
		}
		if problems++; problems > mostProblems {
			line.Err, lines = errTooMany, lines[:i+1]
			break
		}
	}
	if problems == 0 {
		return "", []worksheet.Line{{Number: 1, Err: worksheet.ErrEmpty}}
	}
	title = lines[0].Title
	if slices.ContainsFunc(lines, func(l worksheet.Line) bool { return l.Title != "" && l.Err != nil }) {
		return "", slices.DeleteFunc(lines, func(l worksheet.Line) bool { return l.Err == nil })
	}
	return title, slices.DeleteFunc(lines, func(l worksheet.Line) bool { return l.Title != "" })
}
