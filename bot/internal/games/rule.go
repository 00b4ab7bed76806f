package games

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// maxGlossary is the length of the words for several coded rules.
const maxGlossary = 450

// Rule says in a few plain words what a board allows: "take 1 to 4", "move the token along an arrow".
func Rule(v words.Voice, rule game.Rule) string {
	g := Of(rule)
	if g.Sizes != nil {
		return g.Sizes.Rule(g.Voice(v), rule)
	}
	return g.Voice(v).Say("game.rule", nil)
}

// RuleTag names a rule where there is one line for it. What a coded rule or a named game means is left to [Glossary].
func RuleTag(v words.Voice, rule game.Rule) string {
	switch {
	case !rule.Game().Sized:
		return Of(rule).Voice(v).Say("game.name", nil)
	case TraitsOf(rule).Coded:
		return rule.String()
	}
	return Rule(v, rule)
}

// Glossary words a position's named games and coded rules. If that takes too long, it says how to read a code.
func Glossary(v words.Voice, p game.Position) string {
	var named, codes []string
	var coded *face.Game
	for _, group := range GroupByRule(p) {
		switch rule := p.Board(group[0]).Rule; {
		case !rule.Game().Sized:
			if line := RuleTag(v, rule) + ": " + Rule(v, rule) + "."; !slices.Contains(named, line) {
				named = append(named, line)
			}
		case !TraitsOf(rule).Coded:
		case strings.Contains(rule.String(), "."):
			codes, coded = append(codes, ui.Code(rule.String())+": "+Rule(v, rule)+"."), Of(rule)
		default:
			named = append(named, ui.Code(rule.String())+": "+Rule(v, rule)+".")
		}
	}
	if ui.Length(strings.Join(slices.Concat(named, codes), "\n")) > maxGlossary && len(codes) > 0 {
		codes = []string{coded.Sizes.CodeKey(coded.Voice(v), p)}
	}
	return strings.Join(slices.Concat(named, codes), "\n")
}

// HowToMove says how one moves in a position.
func HowToMove(v words.Voice, p game.Position) string {
	rule, shared := SharedRule(p)
	if !shared {
		return strings.TrimSpace(Glossary(v, p) + "\n" + v.Say("board.rule_each", nil))
	}
	key := "board.rule_shared"
	if p.Len() == 1 {
		key = "board.rule_single"
	}
	return v.Say(key, words.With{"Rule": Rule(v, rule)})
}

// HowToWin tells the player to move what to aim for. It speaks of the last token only if any
// token can be taken alone, since otherwise the game may end with some left.
func HowToWin(v words.Voice, p game.Position) string {
	key := "aim.token"
	if slices.ContainsFunc(p.Boards(), func(b game.Board) bool {
		return !b.Rule.Game().Sized || b.Size > 0 && !TraitsOf(b.Rule).TakesAnyToken
	}) {
		key = "aim.move"
	}
	if p.Misere() {
		key += "_misere"
	}
	return v.Say(key, nil)
}

// Goal says who wins.
func Goal(v words.Voice, misere bool) string {
	if misere {
		return v.Say("board.goal_misere", nil)
	}
	return v.Say("board.goal", nil)
}

// Deal describes a game whose sizes are still to be dealt.
func Deal(v words.Voice, s notation.Setup) string {
	switch {
	case s.Surprise():
		return v.Say("challenge.deal_surprise", nil)
	case s.Mixed():
		return v.Say("challenge.deal_mixed", nil)
	case !s.Rule().Game().Sized:
		return v.Say("kinds.deal", words.With{"Name": RuleTag(v, s.Rule()), "Rule": Rule(v, s.Rule())})
	}
	return v.Say("challenge.deal", words.With{"Rule": Rule(v, s.Rule())})
}

// Sizes prints a position without its rules.
func Sizes(p game.Position) string {
	all := make([]string, p.Len())
	for i := range all {
		all[i] = Of(p.Board(i).Rule).Left(p.Board(i))
	}
	return ui.Clip(strings.Join(all, " "), 2*game.MaxBoards+8)
}

// SharedRule returns the rule of all boards, or false if they differ in more than shape.
func SharedRule(p game.Position) (game.Rule, bool) {
	first := p.Board(0).Rule
	return first, !slices.ContainsFunc(p.Boards(), func(b game.Board) bool {
		return b.Rule.Game() != first.Game() || first.Game().Sized && b.Rule != first
	})
}

// A Group is the indexes of some boards of a position.
type Group []int

// Letters names the boards.
func (g Group) Letters() (letters []string) {
	for _, index := range g {
		letters = append(letters, game.Letter(index))
	}
	return letters
}

// GroupByRule returns the boards that share each rule.
func GroupByRule(p game.Position) []Group {
	return GroupAlike(p, func(a, b game.Board) bool { return a.Rule == b.Rule })
}

// GroupAlike returns the boards that are alike, in the order of the first of each group.
func GroupAlike(p game.Position, alike func(a, b game.Board) bool) (groups []Group) {
	for i, board := range p.Boards() {
		g := slices.IndexFunc(groups, func(group Group) bool { return alike(p.Board(group[0]), board) })
		if g < 0 {
			g, groups = len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}

// Brief says in one line how one moves in a position.
func Brief(v words.Voice, p game.Position) string {
	rule, shared := SharedRule(p)
	switch own := Of(rule).Voice(v); {
	case !shared:
		return v.Say("board.rule_each", nil)
	case !rule.Game().Sized:
		return own.Say("game.brief", nil)
	case own.Has("brief." + rule.String()):
		return own.Say("brief."+rule.String(), nil)
	}
	return HowToMove(v, p)
}
