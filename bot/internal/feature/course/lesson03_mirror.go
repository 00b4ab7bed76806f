package course

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func mirror() lesson {
	return lesson{name: "mirror", lost: lostByMirror, steps: []step{
		{name: "boards", rounds: 1, deal: func(d dice) string { return d.shuffled(1, d.between(2, 4)) }, playOut: true},
		{name: "copy", rounds: 1, deal: func(d dice) string { return d.shuffled(2, d.between(3, 5)) }, playOut: true},
		{name: "why", rounds: 1, named: []string{"2 2"}, deal: func(d dice) string { return d.oneOf("2 2", "4 4", "6 6") }, ask: askWhyLost},
		{name: "judge", rounds: 3, balanced: true, deal: func(d dice) string { return d.shuffled(d.between(3, 8), d.between(3, 8)) }, ask: verdictByPlay},
		{name: "task", rounds: 1, deal: boards(2, 5, 10, "nim"), playOut: true},
	}}
}

func lostByMirror(v words.Voice, p game.Position) string {
	return v.Say("course.mirrored", words.With{"Size": words.Number(p.Board(0).Size)})
}

// askWhyLost offers three reasons that all fit the position. A reason is refuted by a won position that it fits too.
func askWhyLost(s scene) question {
	reasons := []struct {
		name string
		fits func(a, b int64) bool
	}{
		{"even_total", func(a, b int64) bool { return (a+b)%2 == 0 }},
		{"equal", func(a, b int64) bool { return a == b }},
		{"both_even", func(a, b int64) bool { return a%2 == 0 && b%2 == 0 }},
	}
	q := question{figure: justBoards(s), values: words.With{"Sizes": games.Sizes(s.Position)}}
	nodes := must(strategy.NewGraph(must(notation.Parse("4 2")))).Nodes
	counterexamples := make([]game.Position, len(reasons))
	for i, reason := range reasons {
		q.options = append(q.options, s.say("mirror."+reason.name, nil))
		won := slices.IndexFunc(nodes, func(n strategy.Node) bool {
			return !n.Kernel && reason.fits(n.Position.Board(0).Size, n.Position.Board(1).Size)
		})
		if won < 0 {
			q.right = i
		} else {
			counterexamples[i] = nodes[won].Position
		}
	}
	q.refute = func(answer int) string {
		return ui.Paragraphs(s.say("mirror.counter", words.With{"Sizes": games.Sizes(counterexamples[answer])}), lostByMirror(s.voice, s.Position))
	}
	return q
}
