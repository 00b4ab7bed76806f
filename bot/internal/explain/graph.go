package explain

import (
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

const (
	maxUnfolded     = 20 // positions in a picture that folding would make smaller
	maxListedBoards = 6  // in a label, before equal boards are counted instead
	maxLabel        = 40 // the length of a label
)

// graphView explains a position by the kernel of its game graph. The text is complete without the picture.
func graphView(v words.Voice, a strategy.Analysis) ui.Message {
	title := verdictAndMove(v, a)
	start, letters := withoutIdleBoards(a.Position)
	whole, err := strategy.NewGraph(start)
	if err != nil {
		tooLarge, _ := games.Refusal(v, err) // always a limit
		if places := lonePlaces(start); places != nil && !start.Misere() {
			tooLarge = ui.Paragraphs(tooLarge, v.Say("graph.kernel", words.With{"Kernel": places.Kernel(start.Board(0))}))
		}
		return ui.Message{Text: ui.Paragraphs(title, tooLarge, v.Say("graph.other-views", nil))}
	}
	drawn := whole
	if !whole.Folded && len(whole.Nodes) > maxUnfolded && face.AllSized(start) {
		if folded, err := strategy.NewFoldedGraph(start); err == nil && len(folded.Nodes) < len(whole.Nodes) {
			drawn = folded
		}
	}

	shaped := !face.AllSized(start)
	size, notation := "graph.size", v.Say("graph.notation", words.With{"Boards": strings.Join(letters, ", ")})
	if whole.Folded {
		size, notation = "graph.size-folded", v.Say("graph.folded", nil)
	}
	if shaped {
		notation = shapeNotation(v, start, letters)
	}
	notes := []string{v.Say(size, graphFacts(v, whole)), notation}
	note := func(applies bool, key string) {
		if applies {
			notes = append(notes, v.Say(key, graphFacts(v, drawn)))
		}
	}
	note(shaped && whole.Folded, "label.folded")
	note(anySplits(start), "graph.splits")
	note(!shaped && strings.Contains(boxLabel(whole, whole.Nodes[0].Position), "|"), "graph.groups")
	note(start.Len() < a.Position.Len(), "graph.idle")
	note(slices.ContainsFunc(drawn.Nodes, func(n strategy.Node) bool { return strings.Contains(boxLabel(drawn, n.Position), "×") }), "graph.runs")
	note(drawn.Folded != whole.Folded, "graph.folded-picture")
	note(drawn.Moves() > picture.MaxDrawnMoves, "graph.thinned")

	kernel, alt := "graph.kernel", "graph.alt"
	if len(whole.Kernel()) == 0 {
		kernel, alt = "graph.no-kernel", "graph.alt-no-kernel"
	}
	parts := []string{title, strings.Join(notes, " "), v.Say(kernel, graphFacts(v, whole)), movesIntoKernel(v, a, start, letters, drawn)}
	teaching := []string{v.Say("graph.why"+ending(start), nil), v.Say("graph.how"+ending(start), nil)}
	// The teaching comes last, so that it is what a long text gives up.
	text := asManyAsFit(slices.Concat(parts, teaching))
	return ui.Message{Text: text, Picture: &ui.Picture{PNG: GraphPicture(v, drawn).PNG(), Alt: ui.Clip(v.Say(alt, graphFacts(v, drawn)), ui.MaxAlt)}}
}

// withoutIdleBoards drops the boards that have no move, and names the rest. Such boards would
// lengthen every label and leave the graph the same. A finished game keeps its boards.
func withoutIdleBoards(p game.Position) (game.Position, []string) {
	var boards []game.Board
	var letters []string
	for i, board := range p.Boards() {
		if board.HasMove() || p.Over() {
			boards, letters = append(boards, board), append(letters, game.Letter(i))
		}
	}
	if live, err := game.New(boards, p.Misere()); err == nil {
		p = live
	}
	return p, letters
}

// graphFacts fills the placeholders of the messages that describe a graph.
func graphFacts(v words.Voice, g strategy.Graph) words.With {
	var kernel []string
	for _, p := range g.Kernel() {
		kernel = append(kernel, tuple(boxLabel(g, p)))
	}
	if places := lonePlaces(g.Nodes[0].Position); places != nil {
		slices.SortFunc(kernel, places.Compare)
	}
	return words.With{
		"Positions": v.Count("graph.positions", int64(len(g.Nodes)), nil),
		"Moves":     v.Count("graph.moves", int64(g.Moves()), nil),
		"Start":     tuple(boxLabel(g, g.Nodes[0].Position)),
		"Kernel":    face.ListWithin(kernel, face.MaxKernelList),
	}
}

// movesIntoKernel says whether the player to move can enter the kernel, and by which moves.
// The graph begins at start, whose boards have the given letters.
func movesIntoKernel(v words.Voice, a strategy.Analysis, start game.Position, letters []string, drawn strategy.Graph) string {
	switch {
	case a.Position.Over():
		return ""
	case !a.Win:
		return v.Say("graph.start-inside", nil)
	}
	var moves []string
	for _, m := range a.WinningMoves {
		name := "**" + games.Notation(a.Position, m) + "**"
		m.Board = slices.Index(letters, game.Letter(m.Board))
		if after, err := start.Play(m); err == nil && len(a.WinningMoves) <= maxExplainedMoves {
			name += " → " + tuple(label(after.Boards()))
			if box := drawnAs(drawn, after); box != label(after.Boards()) {
				name += " " + v.Say("graph.drawn-as", words.With{"Label": box})
			}
		}
		moves = append(moves, name)
	}
	return v.Say("graph.start-outside", words.With{"Moves": face.ListWithin(moves, face.MaxKernelList)})
}
