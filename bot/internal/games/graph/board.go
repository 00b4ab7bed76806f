package graph

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	rules "github.com/nimbot/nimbot/strategy/games/graph"
)

// A graph is drawn as a line for each node that the token can still reach and leave, the nearest first.
// Names are always code, so that they stay text.

// mostColouredNodes keeps a drawing in colour short.
const mostColouredNodes = 12

func arrows(s face.Shown, name func(string) string) (lines []string) {
	g := rules.Of(s.Board)
	for _, node := range g.Reached() {
		var targets []string
		for _, to := range g.Arrows[node] {
			targets = append(targets, name(g.Nodes[to]))
		}
		if len(targets) > 0 {
			lines = append(lines, name(g.Nodes[node])+" → "+strings.Join(targets, ", "))
		}
	}
	return lines
}

func heading(s face.Shown, node string) string {
	return s.Say("game.at", words.With{"Node": node})
}

func inColour(s face.Shown) []string {
	arrows := arrows(s, ui.Code)
	if len(arrows) > mostColouredNodes {
		return nil
	}
	return append([]string{face.Fixed(s.Letter) + " " + face.Token(s.Index) + " " + heading(s, ui.Code(left(s.Board)))}, arrows...)
}

// inText leaves out the farthest nodes if it lacks room.
func inText(s face.Shown) []string {
	bare := func(name string) string { return strings.Trim(ui.Code(name), "`") }
	lines := face.Wrap(s.Letter+" "+heading(s, bare(left(s.Board))), "  ")
	for _, line := range arrows(s, bare) {
		longer := slices.Concat(lines, face.Wrap(line, "    "))
		if s.Look.Room > 0 && ui.Length(strings.Join(longer, "\n")+"\n…") > s.Look.Room {
			return append(lines, "…")
		}
		lines = longer
	}
	return lines
}
