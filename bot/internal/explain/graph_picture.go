package explain

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// GraphPicture gathers all that the picture of a graph shows.
func GraphPicture(v words.Voice, g strategy.Graph) picture.Graph {
	v = book.For(v)
	nodes := make([]picture.Node, len(g.Nodes))
	for i, node := range g.Nodes {
		nodes[i] = picture.Node{Label: boxLabel(g, node.Position), Kernel: node.Kernel, Next: node.Next}
	}
	groups := face.StagesByDepth(nodes)
	if face.AllSized(g.Nodes[0].Position) {
		for _, stage := range groups { // in the order of their sizes, similar positions stand below one another
			slices.SortFunc(stage, func(a, b int) int {
				p, q := g.Nodes[a].Position, g.Nodes[b].Position
				return cmp.Or(cmp.Compare(q.Tokens(), p.Tokens()), slices.CompareFunc(p.Boards(), q.Boards(), bySize))
			})
		}
	}
	say := func(key string) string { return v.Say("graph."+key, nil) }
	return picture.Graph{Nodes: nodes, Stages: groups, Legend: picture.Legend{
		Start: say("start"), Kernel: say("legend-kernel"), Outside: say("legend-outside"),
		Winning: say("legend-winning"), Entering: say("legend-entering"), Other: say("legend-other"),
	}}
}

func bySize(a, b game.Board) int { return cmp.Compare(a.Size, b.Size) }

// label names boards by their sizes: "3,2,2", or "1×20,0×6" when there are many.
func label(boards []game.Board) string {
	if slices.ContainsFunc(boards, func(b game.Board) bool { return !b.Rule.Game().Sized }) {
		return shapeLabel(boards)
	}
	var sizes []string
	for many := len(boards) > maxListedBoards; len(boards) > 0; {
		size, run := words.Number(boards[0].Size), 1
		for many && run < len(boards) && boards[run] == boards[0] {
			run++
		}
		if run > 1 {
			size += "×" + words.Number(run)
		}
		sizes, boards = append(sizes, size), boards[run:]
	}
	return ui.Clip(strings.Join(sizes, ","), maxLabel)
}

// boxLabel names a position of a graph. Where boards come and go, their place no longer tells
// their rule, so bars part the rules: "3,1|2".
func boxLabel(g strategy.Graph, p game.Position) string {
	start := g.Nodes[0].Position
	if !face.AllSized(start) {
		return shapeLabel(p.Boards())
	}
	if !anySplits(start) {
		return label(p.Boards())
	}
	var groups []string
	for _, group := range games.GroupByRule(start) {
		boards := slices.DeleteFunc(p.Boards(), func(b game.Board) bool { return b.Rule != start.Board(group[0]).Rule })
		groups = append(groups, cmp.Or(label(boards), "0"))
	}
	return ui.Clip(strings.Join(groups, "|"), maxLabel)
}

// tuple keeps a label apart from its neighbours in a sentence.
func tuple(label string) string {
	label = strings.ReplaceAll(label, "_", `\_`) // in the name of a user's node
	if strings.ContainsAny(label, ",|×/") {
		return "(" + label + ")"
	}
	return label
}

// drawnAs returns the label of the box that stands for a position: folding drops empty boards, and reorders the others.
func drawnAs(g strategy.Graph, p game.Position) string {
	counted := func(p game.Position) map[game.Board]int {
		boards := map[game.Board]int{}
		for _, board := range slices.DeleteFunc(p.Boards(), func(b game.Board) bool { return b.Size == 0 }) {
			boards[board]++
		}
		return boards
	}
	for _, node := range g.Nodes {
		if g.Folded && maps.Equal(counted(node.Position), counted(p)) {
			return boxLabel(g, node.Position)
		}
	}
	return label(p.Boards())
}

// shapeLabel names boards of any kind, with bars between them: "3,1|5".
func shapeLabel(boards []game.Board) string {
	labels := make([]string, len(boards))
	for i, b := range boards {
		g := games.Of(b.Rule)
		if labels[i] = g.Left(b); g.Working.Label != nil {
			labels[i] = g.Working.Label(b)
		}
	}
	return ui.Clip(strings.Join(labels, "|"), maxLabel)
}

// shapeNotation says how to read the labels of a graph whose start has a shape, and whose boards have the given letters.
func shapeNotation(v words.Voice, start game.Position, letters []string) string {
	var sentences []string
	if start.Len() > 1 {
		sentences = append(sentences, v.Say("label.boards", words.With{"Boards": strings.Join(letters, ", ")}))
	}
	for _, b := range start.Boards() {
		if sentence := games.Of(b.Rule).Voice(v).Say("game.label", nil); !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return strings.Join(sentences, " ")
}

// lonePlaces returns the places of a position that is one map and nothing else, or nil.
func lonePlaces(p game.Position) *face.Places {
	if p.Len() != 1 {
		return nil
	}
	return games.Of(p.Board(0).Rule).Places
}
