package explain

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	graphgame "github.com/nimbot/nimbot/strategy/games/graph"
)

// maxNodeName is the length of a node's name in a picture.
const maxNodeName = 12

// digraphShape explains a user's own graph. The game graph of any position is in graph.go.
func digraphShape() shape {
	return shape{idea: digraphIdea, worth: byMex("digraph.worth"), lost: digraphLost, label: nodeName, plot: digraphPlot}
}

func nodeName(b game.Board) string {
	g := graphgame.Of(b)
	return g.Nodes[g.At]
}

// loneDigraph returns the graph of a position that is nothing else.
func loneDigraph(p game.Position) (graphgame.Digraph, bool) {
	if p.Len() != 1 {
		return graphgame.Digraph{}, false
	}
	return graphgame.Of(p.Board(0)), p.Board(0).Rule.Game() == &graphgame.Game
}

// tokenNote says where the token of a position's first graph starts, and how to put it elsewhere.
func tokenNote(v words.Voice, p game.Position) string {
	i := slices.IndexFunc(p.Boards(), func(b game.Board) bool { return b.Rule.Game() == &graphgame.Game })
	if i < 0 {
		return ""
	}
	g := graphgame.Of(p.Board(i))
	key, other := "digraph.start", 0
	if g.At == 0 {
		other = len(g.Nodes) - 1
	} else {
		key = "digraph.start-at"
	}
	note := v.Say(key, words.With{"Node": ui.Code(g.Nodes[g.At]), "At": ui.Code("at " + g.Nodes[other])})
	if p.Len() > 1 {
		note = game.Letter(i) + ": " + note
	}
	return note
}

// byName orders the names of nodes as a reader looks for them: 9 before 10.
func byName(a, b string) int {
	const digits = "0123456789"
	stem := func(name string) string { return strings.ToLower(strings.TrimRight(name, digits)) }
	return cmp.Or(cmp.Compare(stem(a), stem(b)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// digraphKernel lists the kernel of a whole graph, in normal play.
func digraphKernel(g graphgame.Digraph, room int) string {
	var kernel []string
	for node, value := range g.Values() {
		if value == 0 {
			kernel = append(kernel, g.Nodes[node])
		}
	}
	slices.SortFunc(kernel, byName)
	for i, name := range kernel {
		kernel[i] = ui.Code(name)
	}
	return listWithin(kernel, room)
}

func digraphIdea(_ context.Context, v words.Voice, _ *strategy.Engine, s subject) string {
	return v.Say("digraph.idea", words.With{"Kernel": digraphKernel(graphgame.Of(s.Board), maxKernelList)})
}

// drawnNodes returns as many nodes as a picture holds: the token's, those that it can reach, and then the others.
func drawnNodes(g graphgame.Digraph) []int {
	nodes := []int{g.At}
	add := func(node int) {
		if len(nodes) < strategy.MaxGraphPositions && !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	for i := 0; i < len(nodes); i++ { //nolint:intrange // the list grows
		for _, to := range g.Arrows[nodes[i]] {
			add(to)
		}
	}
	for node := range g.Nodes {
		add(node)
	}
	return nodes
}

func digraphLost(v words.Voice, b game.Board) string {
	return v.Say("digraph.lost", words.With{"Node": ui.Code(nodeName(b))})
}

func digraphPlot(_ context.Context, v words.Voice, _ *strategy.Engine, s subject) plot {
	whole := graphgame.Of(s.Board)
	drawn, values := drawnNodes(whole), whole.Values()
	say := func(key string) string { return v.Say("digraph."+key, nil) }
	g := picture.Graph{Legend: picture.Legend{
		Start: game.Letter(s.index) + ": " + v.Say("graph.start", nil), Kernel: say("legend-zero"), Outside: say("legend-other"),
		Winning: say("legend-now"), Entering: say("legend-later"), Other: v.Say("graph.legend-other", nil),
	}}
	for _, node := range drawn {
		box := picture.Node{Label: ui.Clip(whole.Nodes[node], maxNodeName) + ": " + valueText(values[node]), Kernel: values[node] == 0}
		for _, to := range whole.Arrows[node] {
			if i := slices.Index(drawn, to); i >= 0 {
				box.Next = append(box.Next, i)
			}
		}
		g.Nodes = append(g.Nodes, box)
	}
	g.Stages = stagesByDepth(g.Nodes)
	slices.SortFunc(drawn, func(a, b int) int { return byName(whole.Nodes[a], whole.Nodes[b]) })
	var facts []string
	for _, node := range drawn {
		facts = append(facts, ui.Code(whole.Nodes[node])+" → "+valueText(values[node]))
	}
	p := plot{figure: g, caption: say("caption"), facts: listWithin(facts, maxKernelList)}
	if len(drawn) < len(whole.Nodes) {
		p.caption += " " + v.Say("shape.note-part", nil)
	}
	return p
}
