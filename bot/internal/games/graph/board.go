package graph

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	rules "github.com/nimbot/nimbot/strategy/games/graph"
)

// paint lays the graph out from left to right as it was at the start, so that it stands still while the token moves.
func paint(s face.Shown) (picture.Board, bool) {
	const height, radius = 430, 36
	g := rules.Of(s.Board)
	drawn := rules.Of(s.Start).Reached()
	nodes := make([]picture.Node, len(drawn))
	for i, node := range drawn {
		if nodes[i].Label = g.Nodes[node]; ui.Length(g.Nodes[node]) > 5 || !picture.CanWrite(g.Nodes[node]) || len(drawn) > 16 {
			return picture.Board{}, false
		}
		for _, to := range g.Arrows[node] {
			nodes[i].Next = append(nodes[i].Next, slices.Index(drawn, to))
		}
	}
	stages, centres := face.StagesByDepth(nodes), make([]picture.Point, len(nodes))
	for column, stage := range stages {
		if len(stage) > 4 {
			return picture.Board{}, false
		}
		for row, i := range stage { // single nodes zigzag, or an arrow that skips one would run through it
			y := (float64(row) + 0.5) / float64(len(stage))
			if len(stage) == 1 && column > 0 {
				y = 0.28 + 0.44*float64(column%2)
			}
			centres[i] = picture.Point{X: (float64(column) + 0.5) * picture.BoardWidth / float64(len(stages)), Y: y * height}
		}
	}
	token, reached := slices.Index(drawn, g.At), g.Reached()
	return picture.Board{Height: height, Paint: func(c picture.Canvas) {
		for from, node := range nodes {
			for _, to := range node.Next {
				if !slices.Contains(reached, drawn[from]) {
					c.Arrow(centres, radius, from, to, 2, picture.Faint)
				} else if from != token {
					c.Arrow(centres, radius, from, to, 4, picture.Ivory)
				}
			}
		}
		for _, to := range nodes[token].Next {
			c.Arrow(centres, radius, token, to, 8, picture.Gold)
		}
		for i, at := range centres {
			colour := picture.Faint
			switch {
			case i == token:
				c.Disc(at.X, at.Y, radius+9, picture.Ivory)
				colour = picture.Red
			case slices.Contains(nodes[token].Next, i):
				colour = picture.Gold
			case slices.Contains(reached, drawn[i]):
				colour = picture.Ivory
			}
			c.Disc(at.X, at.Y, radius, colour)
			c.Text(nodes[i].Label, at.X, at.Y-2, 46, 1.8*radius, picture.Dark)
		}
	}}, len(stages) <= 12
}

// bare keeps a name text in a block, and on a button.
func bare(name string) string { return strings.Trim(ui.Code(name), "`") }

// inText has a line for each node that the token can still reach and leave, the nearest first. It leaves out the farthest if it lacks room.
func inText(s face.Shown) []string {
	g := rules.Of(s.Board)
	lines := face.Wrap(s.Lettered(s.Say("game.at", words.With{"Node": bare(left(s.Board))})), "  ")
	for _, node := range g.Reached() {
		var targets []string
		for _, to := range g.Arrows[node] {
			targets = append(targets, bare(g.Nodes[to]))
		}
		longer := slices.Concat(lines, face.Wrap(bare(g.Nodes[node])+" → "+strings.Join(targets, ", "), "    "))
		if s.Look.Room > 0 && ui.Length(strings.Join(longer, "\n")+"\n…") > s.Look.Room {
			return append(lines, "…")
		}
		if len(targets) > 0 {
			lines = longer
		}
	}
	return lines
}

func keypad(s face.Shown) face.Keypad {
	var taps []face.Tap
	for m := range s.Moves() {
		taps = append(taps, s.Ends(face.Spoken("→ "+bare(rules.Of(s.Board).Nodes[rules.MoveOf(m).Node-1])), m))
	}
	return face.Keypad{Prompt: s.Say("game.tap", nil), Rows: face.InRows(taps)}
}
