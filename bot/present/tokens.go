package present

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
)

const (
	tokensPerLine = 20  // with the letter and the number, 30 columns: the width of a phone
	mostDrawn     = 60  // tokens on one board; more cannot be counted at a glance
	mostDrawnAll  = 200 // tokens on all boards
)

// tokens draws a position: a line for each board, with the number first and the tokens in fives.
// Rules that differ stand under their boards; a shared rule is left to [Voice.rules].
func (v Voice) tokens(p game.Position) string {
	var largest int64
	for _, b := range p.Boards() {
		largest = max(largest, b.Size)
	}
	width := len(number(largest))
	indent := strings.Repeat(" ", width+4)
	_, shared := sharedRule(p)

	var lines []string
	for i, b := range p.Boards() {
		var beside []string
		if largest <= mostDrawn && p.Tokens() <= mostDrawnAll {
			beside = inFives(int(b.Size))
		}
		if !shared && b.Size > 0 {
			beside = append(beside, clip(v.ruleTag(b.Rule), 60))
		}
		line := fmt.Sprintf("%s %*d  %s", game.Letter(i), width, b.Size, strings.Join(beside, "\n"+indent))
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return block(lines)
}

func inFives(n int) (lines []string) {
	for line := range slices.Chunk(slices.Repeat([]string{"●"}, n), tokensPerLine) {
		var groups []string
		for five := range slices.Chunk(line, 5) {
			groups = append(groups, strings.Join(five, ""))
		}
		lines = append(lines, strings.Join(groups, " "))
	}
	return lines
}

// sharedRule returns the rule of all boards, or false if they differ.
func sharedRule(p game.Position) (game.Rule, bool) {
	rule := p.Board(0).Rule
	return rule, !slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return b.Rule != rule })
}

// rules says how one moves in a position, and who wins.
func (v Voice) rules(p game.Position) string {
	rule, shared := sharedRule(p)
	if !shared {
		return strings.TrimSpace(v.glossary(p) + "\n" + v.say("board.rule_each", nil) + " " + v.goal(p.Misere()))
	}
	key := "board.rule_shared"
	if p.Len() == 1 {
		key = "board.rule_single"
	}
	return v.say(key, with{"Rule": v.rule(rule)}) + " " + v.goal(p.Misere())
}

func (v Voice) goal(misere bool) string {
	if misere {
		return v.say("board.goal_misere", nil)
	}
	return v.say("board.goal", nil)
}
