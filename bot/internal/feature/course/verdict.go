package course

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

// This file asks whether a position is won or lost, and has the reasons that need no values.

// verdict asks whether the position is won or lost.
func verdict(s scene, shown figure, because ...string) question {
	q := question{figure: shown, options: []string{s.say("won", nil), s.say("lost", nil)}, refute: func(int) string { return ui.Paragraphs(because...) }}
	if !s.Win {
		q.right = 1
	}
	return q
}

// verdictByPlay is refuted by the winning move, or by the lesson's reason why there is none.
func verdictByPlay(s scene) question {
	shown := justBoards(s)
	if !s.Win {
		return verdict(s, shown, shown.text, s.lost(s.voice, s.Position))
	}
	_, left := s.best()
	return verdict(s, shown, shown.text, s.winningMove(), s.lost(s.voice, left))
}

// askCanWin is a verdict for a pupil who has not met "won" and "lost".
func askCanWin(s scene) question {
	q := verdictByPlay(s)
	q.options = []string{s.say("yes", nil), s.say("no", nil)}
	return q
}

// verdictByMoves is refuted by where the moves lead, which are positions that the pupil has judged.
func verdictByMoves(s scene, shown figure, name func(game.Position) string) question {
	var left []string
	for m := range s.Position.Moves() {
		left = append(left, name(must(s.Position.Play(m))))
	}
	values, because := words.With{"Size": name(s.Position), "Left": list(left)}, "all_won"
	if s.Win {
		_, after := s.best()
		values["Lost"], because = name(after), "one_lost"
	}
	q := verdict(s, shown, shown.text, s.say(because, values))
	q.values = values
	return q
}

// askMark asks for the verdict on one size, under the marks of the smaller ones.
func askMark(s scene) question {
	var marks []string
	for _, value := range s.tables[0][:s.size()] {
		mark := "mark_won"
		if value == 0 {
			mark = "mark_lost"
		}
		marks = append(marks, s.say(mark, nil))
	}
	return verdictByMoves(s, figure{text: s.table(row{cells: append(marks, "?")}) + "\n" + s.rule()}, games.Sizes)
}

// lostByRounds is for one board under "take 1-k", where each take can be made up to k+1.
func lostByRounds(v words.Voice, p game.Position) string {
	most, _ := heap.Of(p.Board(0).Rule).UpTo()
	if p.Over() {
		return v.Say("course.emptied", nil)
	}
	var pairs, sizes []string
	for take := int64(1); take <= most; take++ {
		pairs = append(pairs, fmt.Sprint(take, "+", most+1-take))
	}
	for size := p.Tokens(); size >= 0; size -= most + 1 {
		sizes = append(sizes, words.Number(size))
	}
	return v.Say("course.rounds", words.With{
		"Size": sizes[0], "Round": words.Number(most + 1), "Pairs": list(pairs), "Sizes": strings.Join(sizes, " → "),
	})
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
