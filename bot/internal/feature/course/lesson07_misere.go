package course

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

func misere() lesson {
	const ending = " misere"
	oneBig := func(d dice) string {
		return d.shuffled(append(slices.Repeat([]int{1}, d.between(1, 2)), d.between(2, 5))...) + ending // a fourth row would not fit a phone
	}
	either := func(d dice) string {
		if d.IntN(2) == 0 {
			return oneBig(d)
		}
		return d.sizes(3, 1, 5) + ending
	}
	singles := func(d dice) string { return strings.Repeat("1 ", d.between(2, 5)) + ending }
	return lesson{name: "misere", lost: lostInMisere, working: misereWorking, steps: []step{
		{name: "singles", rounds: 3, deal: singles, ask: verdictByPlay},
		{name: "last_big", rounds: 3, deal: oneBig},
		{name: "when", rounds: 4, deal: either, keep: func(a strategy.Analysis) bool { return a.Win }, ask: askPlan},
		{name: "task", rounds: 2, deal: boards(3, 2, 7, ending), playOut: true},
	}}
}

// bigBoards counts those with more than one token.
func bigBoards(p game.Position) int {
	return len(slices.DeleteFunc(p.Boards(), func(b game.Board) bool { return b.Size < 2 }))
}

func lostInMisere(v words.Voice, p game.Position) string {
	if bigBoards(p) > 0 {
		return v.Say("course.misere.still_xor", nil)
	}
	return v.Say("course.misere.odd", words.With{"Singles": words.Number(p.Tokens())})
}

func misereWorking(s scene) string {
	if bigBoards(s.Position) > 1 {
		return workingByXOR(s)
	}
	return s.say("misere.switch", nil)
}

// askPlan asks whether the winning move is the usual one.
func askPlan(s scene) question {
	q := question{figure: justBoards(s), options: []string{s.say("misere.plan_xor", nil), s.say("misere.plan_odd", nil)}}
	m, _ := s.best()
	because := "misere.stay"
	if s.Sum^s.Values[m.Board]^(s.Values[m.Board]-heap.MoveOf(m).Take) != 0 { // the XOR that it leaves
		q.right, because = 1, "misere.switch"
	}
	q.refute = func(int) string { return ui.Paragraphs(justBoards(s).text, s.say(because, nil), s.winningMove()) }
	return q
}
