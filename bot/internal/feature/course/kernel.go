package course

import (
	"slices"
	"strings"
	"sync"

	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/explain"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// markingOrder lists the positions of "2 2" so that every move leads to an earlier one.
func markingOrder() []string {
	return []string{"0 0", "0 1", "1 0", "1 1", "0 2", "2 0", "1 2", "2 1", "2 2"}
}

func boxName(p game.Position) string { return "(" + strings.ReplaceAll(games.Sizes(p), " ", ",") + ")" }

// askBox asks for the verdict on the next box of the picture. The text is enough without the picture.
func askBox(s scene) question {
	turn := slices.Index(markingOrder(), s.Position.String())
	var lost []string
	for _, p := range wholeGraph().Kernel() {
		if slices.Index(markingOrder(), p.String()) < turn {
			lost = append(lost, boxName(p))
		}
	}
	q := verdictByMoves(s, figure{picture: s.pictures.marked(s.voice, turn)}, boxName)
	q.values["Known"] = list(lost)
	return q
}

// askArrowsWithin shows the finished picture. By its definition, a kernel has no arrow within it.
func askArrowsWithin(s scene) question {
	return question{
		figure: figure{picture: s.pictures.marked(s.voice, len(markingOrder()))}, options: counting(3), right: 0,
		refute: func(int) string { return s.say("kernel.apart", nil) },
	}
}

// lostByAnswers lists each move from a small lost position, with an answer that returns to the kernel.
func lostByAnswers(v words.Voice, p game.Position) string {
	nodes := must(strategy.NewGraph(p)).Nodes
	var lines []string
	for _, next := range nodes[0].Next {
		back := nodes[next].Next[slices.IndexFunc(nodes[next].Next, func(i int) bool { return nodes[i].Kernel })]
		lines = append(lines, boxName(nodes[next].Position)+" → "+boxName(nodes[back].Position))
	}
	return v.Say("course.answered", words.With{"Position": boxName(p)}) + "\n" + ui.Block(lines)
}

func wholeGraph() strategy.Graph { return must(strategy.NewGraph(must(notation.Parse("2 2")))) }

// A gallery keeps the few pictures of the graph, so that a press costs no painting.
type gallery struct {
	mu      sync.Mutex
	painted map[stage]*ui.Picture
}

type stage struct {
	voice  words.Voice
	marked int
}

func newGallery() *gallery { return &gallery{painted: map[stage]*ui.Picture{}} }

// marked returns the picture of the graph in which only the first n boxes of [markingOrder] show their verdict.
func (g *gallery) marked(v words.Voice, n int) *ui.Picture {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.painted[stage{v, n}] == nil {
		g.painted[stage{v, n}] = &ui.Picture{PNG: partlyMarked(v, n).PNG(), Alt: v.Say("course.kernel.alt", nil)}
	}
	return g.painted[stage{v, n}]
}

func partlyMarked(v words.Voice, n int) picture.Graph {
	whole := wholeGraph()
	drawn := explain.GraphPicture(v, whole)
	for i, node := range whole.Nodes {
		box := &drawn.Nodes[i]
		switch turn := slices.Index(markingOrder(), node.Position.String()); {
		case turn == n:
			box.Kernel, box.Label = false, box.Label+" ?"
		case turn > n:
			box.Kernel = false
		case !node.Kernel:
			box.Label += " " + v.Say("course.mark_won", nil)
		}
	}
	drawn.Exercise = true
	return drawn
}
