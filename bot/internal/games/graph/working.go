package graph

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/graph"
)

// maxNodeName is the length of a node's name in a picture.
const maxNodeName = 12

// byName orders the names of nodes as a reader looks for them: 9 before 10.
func byName(a, b string) int {
	const digits = "0123456789"
	stem := func(name string) string { return strings.ToLower(strings.TrimRight(name, digits)) }
	return cmp.Or(cmp.Compare(stem(a), stem(b)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// kernel lists the kernel of a whole graph, in normal play.
func kernel(b game.Board) string {
	g := rules.Of(b)
	var names []string
	for node, value := range g.Values() {
		if value == 0 {
			names = append(names, g.Nodes[node])
		}
	}
	slices.SortFunc(names, byName)
	for i, name := range names {
		names[i] = ui.Code(name)
	}
	return face.ListWithin(names, face.MaxKernelList)
}

func idea(_ context.Context, s face.Subject) string {
	return s.Say("digraph.idea", words.With{"Kernel": kernel(s.Board)})
}

// drawnNodes returns as many nodes as a picture holds: the token's, those that it can reach, and then the others.
func drawnNodes(g rules.Digraph) []int {
	nodes := g.Reached()
	for node := range g.Nodes {
		if !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	return nodes[:min(len(nodes), strategy.MaxGraphPositions)]
}

func lost(v words.Voice, b game.Board) string {
	return v.Say("digraph.lost", words.With{"Node": ui.Code(left(b))})
}

func plot(_ context.Context, s face.Subject) face.Plot {
	whole := rules.Of(s.Board)
	drawn, values := drawnNodes(whole), whole.Values()
	say := func(key string) string { return s.Say("digraph."+key, nil) }
	g := picture.Graph{Legend: picture.Legend{
		Start: game.Letter(s.Index) + ": " + s.Say("graph.start", nil), Kernel: say("legend-zero"), Outside: say("legend-other"),
		Winning: say("legend-now"), Entering: say("legend-later"), Other: s.Say("graph.legend-other", nil),
	}}
	for _, node := range drawn {
		box := picture.Node{Label: ui.Clip(whole.Nodes[node], maxNodeName) + ": " + face.ValueText(values[node]), Kernel: values[node] == 0}
		for _, to := range whole.Arrows[node] {
			if i := slices.Index(drawn, to); i >= 0 {
				box.Next = append(box.Next, i)
			}
		}
		g.Nodes = append(g.Nodes, box)
	}
	g.Stages = face.StagesByDepth(g.Nodes)
	slices.SortFunc(drawn, func(a, b int) int { return byName(whole.Nodes[a], whole.Nodes[b]) })
	var facts []string
	for _, node := range drawn {
		facts = append(facts, ui.Code(whole.Nodes[node])+" → "+face.ValueText(values[node]))
	}
	p := face.Plot{Figure: g, Caption: say("caption"), Facts: face.ListWithin(facts, face.MaxKernelList)}
	if len(drawn) < len(whole.Nodes) {
		p.Caption += " " + s.Say("shape.note-part", nil)
	}
	return p
}

func start(v words.Voice, b game.Board) string {
	g := rules.Of(b)
	key, other := "digraph.start-at", 0
	if g.At == 0 {
		key, other = "digraph.start", len(g.Nodes)-1
	}
	return v.Say(key, words.With{"Node": ui.Code(g.Nodes[g.At]), "At": ui.Code("at " + g.Nodes[other])})
}

func unreached(v words.Voice, b game.Board, letter string) string {
	if g := rules.Of(b); len(g.Reached()) == len(g.Nodes) {
		return ""
	}
	return v.Say("digraph.unreached", words.With{"Board": letter})
}
