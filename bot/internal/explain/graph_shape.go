package explain

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// shapeLabel names boards of any kind, with bars between them: "3,1|5".
func shapeLabel(boards []game.Board) string {
	labels := make([]string, len(boards))
	for i, b := range boards {
		if b.Rule.Game().Sized {
			labels[i] = words.Number(b.Size)
		} else {
			labels[i] = shapeOf(b.Rule).label(b)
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
		key := "label.heap"
		if !b.Rule.Game().Sized {
			key = "label." + b.Rule.Game().Name
		}
		if sentence := v.Say(key, nil); !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return strings.Join(sentences, " ")
}

// stagesByDepth groups nodes by the longest way to them from the first, so that every move leads to a later group.
func stagesByDepth(nodes []picture.Node) [][]int {
	depths := make([]int, len(nodes))
	for range nodes { // no way is longer
		for from, node := range nodes {
			for _, to := range node.Next {
				depths[to] = max(depths[to], depths[from]+1)
			}
		}
	}
	groups := make([][]int, slices.Max(depths)+1)
	for node, depth := range depths {
		groups[depth] = append(groups[depth], node)
	}
	return groups
}
