package position

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	graphgame "github.com/nimbot/nimbot/strategy/games/graph"
)

// A graph is drawn as a line for each node that the token can still reach and leave, the nearest first.
// Names are always code, so that they stay text.
type graph struct{}

// mostColouredNodes keeps a drawing in colour short.
const mostColouredNodes = 12

func (graph) arrows(s shown, name func(string) string) (lines []string) {
	g := graphgame.Of(s.Board)
	reached := []int{g.At}
	for i := 0; i < len(reached); i++ {
		var targets []string
		for _, to := range g.Arrows[reached[i]] {
			if targets = append(targets, name(g.Nodes[to])); !slices.Contains(reached, to) {
				reached = append(reached, to)
			}
		}
		if len(targets) > 0 {
			lines = append(lines, name(g.Nodes[reached[i]])+" → "+strings.Join(targets, ", "))
		}
	}
	return lines
}

func (graph) heading(s shown, node string) string {
	return s.Say("kind.graph.at", words.With{"Node": node})
}

func (k graph) inColour(s shown) []string {
	arrows := k.arrows(s, ui.Code)
	if len(arrows) > mostColouredNodes {
		return nil
	}
	return append([]string{fixed(s.letter) + " " + token(s.index) + " " + k.heading(s, ui.Code(words.Left(s.Board)))}, arrows...)
}

// inText leaves out the farthest nodes if it lacks room.
func (k graph) inText(s shown) []string {
	bare := func(name string) string { return strings.Trim(ui.Code(name), "`") }
	lines := wrap(s.letter+" "+k.heading(s, bare(words.Left(s.Board))), "  ")
	for _, line := range k.arrows(s, bare) {
		longer := slices.Concat(lines, wrap(line, "    "))
		if s.look.room > 0 && ui.Length(strings.Join(longer, "\n")+"\n…") > s.look.room {
			return append(lines, "…")
		}
		lines = longer
	}
	return lines
}
