package explain

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// maxExplainedMoves is how many winning moves get a sentence each.
const maxExplainedMoves = 4

// summary states an analysis: who wins and by which moves, then each board's value and their XOR.
// It always fits one message. How to find all that is left to the working.
func summary(v words.Voice, a strategy.Analysis) string {
	switch {
	case a.Position.Over():
		return verdictOn(v, a)
	case a.Searched:
		return ui.Paragraphs(verdictOn(v, a), winningMoves(v, a, maxExplainedMoves), v.Say("summary.searched", nil), ui.Small(v.Say("summary.see-search", nil)))
	case a.Sum == game.Unknown:
		return ui.Paragraphs(verdictOn(v, a), winningMoves(v, a, maxExplainedMoves), worthInSums(v, a.Sum), ui.Small(v.Say("shape.see-idea", nil)))
	}
	reasons := ui.Paragraphs(valueTable(v, a), xorReason(v, a))
	if full := ui.Paragraphs(verdictOn(v, a), winningMoves(v, a, maxExplainedMoves), reasons, ui.Small(v.Say("summary.terms", nil))); ui.Length(full) <= MaxLength {
		return full
	}
	return ui.Paragraphs(verdictOn(v, a), winningMoves(v, a, 1), reasons)
}

// verdictAndMove heads a long view, so that a reader has the answer before the reasons.
func verdictAndMove(v words.Voice, a strategy.Analysis) string {
	if len(a.WinningMoves) == 0 {
		return verdictOn(v, a)
	}
	m := a.WinningMoves[0]
	return verdictOn(v, a) + "\n" + v.Say("summary.play", words.With{"Move": games.Notation(a.Position, m), "MoveInWords": games.MoveIn(v, a.Position, m)})
}

// verdictOn names the position and says who wins it.
func verdictOn(v words.Voice, a strategy.Analysis) string {
	key := "summary.loss"
	if a.Position.Over() {
		key = "summary.over" + ending(a.Position)
	} else if a.Win {
		key = "summary.win"
	}
	return ui.Lines(ui.Code(ui.Clip(a.Position.String(), face.MaxTitle)), tokenNote(v, a.Position), v.Say(key, nil))
}

// tokenNote says where the token of a position's first map starts and, in a sum, which places no token reaches.
func tokenNote(v words.Voice, p game.Position) string {
	var notes []string
	for i, b := range p.Boards() {
		g := games.Of(b.Rule)
		switch {
		case g.Places == nil:
			continue
		case p.Len() == 1:
			return g.Places.Start(g.Voice(v), b)
		case notes == nil:
			notes = append(notes, game.Letter(i)+": "+g.Places.Start(g.Voice(v), b))
		}
		if note := g.Places.Unreached(g.Voice(v), b, game.Letter(i)); note != "" {
			notes = append(notes, note)
		}
	}
	return strings.Join(notes, " ")
}

// xorReason says how the XOR decides the game.
func xorReason(v words.Voice, a strategy.Analysis) string {
	reason, outcome := "misere-small", "loss"
	switch {
	case !a.Position.Misere():
		reason = "why"
	case slices.Max(a.Values) > 1:
		reason = "misere-large"
	}
	if a.Win {
		outcome = "win"
	}
	return v.Say("summary."+reason+"-"+outcome, words.With{"Sum": words.Number(a.Sum)})
}

// valueTable sets the values above their XOR. To fit a phone it gives up the binary column,
// and then the sizes, which the position shows anyway.
func valueTable(v words.Voice, a strategy.Analysis) string {
	column := func(heading string) []string { return []string{v.Say("summary."+heading, nil)} }
	names, sizes, values, binary := column("board"), column("size"), column("value"), column("binary")
	add := func(name, size string, value int64) {
		names, sizes = append(names, name), append(sizes, size)
		values, binary = append(values, words.Number(value)), append(binary, fmt.Sprintf("%0*b", binaryDigits(a), value))
	}
	for i, board := range a.Position.Boards() {
		add(game.Letter(i), words.Number(board.Size), a.Values[i])
	}
	add(v.Say("summary.xor", nil), "", a.Sum)

	var lines []string
	for _, columns := range [][][]string{{names, sizes, values, binary}, {names, sizes, values}, {names, values}} {
		if lines = face.AlignColumns(columns...); ui.Length(lines[0]) <= face.PhoneColumns {
			break
		}
	}
	return ui.Block(slices.Insert(lines, len(lines)-1, strings.Repeat("-", ui.Length(lines[0]))))
}

// binaryDigits returns how many the largest value needs.
func binaryDigits(a strategy.Analysis) int { return max(1, bits.Len64(uint64(slices.Max(a.Values)))) }

// winningMoves gives a sentence to each of the first few moves, and names some more.
func winningMoves(v words.Voice, a strategy.Analysis, few int) string {
	if len(a.WinningMoves) == 0 {
		return ""
	}
	lines := []string{movesHeading(v, a)}
	few = min(few, len(a.WinningMoves))
	for _, m := range a.WinningMoves[:few] {
		lines = append(lines, moveLine(v, a, m))
	}
	if further := a.WinningMoves[few:]; len(further) > 0 {
		lines = append(lines, v.Say("summary.further-moves", words.With{"Moves": moveNames(a.Position, further, face.MaxListedMoves)}))
	}
	return strings.Join(lines, "\n")
}

func movesHeading(v words.Voice, a strategy.Analysis) string {
	total := int64(len(a.WinningMoves))
	if a.More {
		return v.Say("summary.countless-moves", words.With{"N": words.Number(total)})
	}
	return v.Count("summary.moves", total, nil)
}

// moveNames lists as many moves as there is room for, and an ellipsis for the rest.
func moveNames(p game.Position, moves []game.Move, room int) string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = games.Notation(p, m)
	}
	return face.ListWithin(names, room)
}

// moveLine says what a winning move does, and what becomes of its board's value unless that is the size or beside the point.
func moveLine(v words.Voice, a strategy.Analysis, m game.Move) string {
	board := a.Position.Board(m.Board)
	line := "- **" + games.Notation(a.Position, m) + "**: " + games.MoveIn(v, a.Position, m) + "."
	if games.TraitsOf(board.Rule).ValueIsSize || a.Searched || a.Sum == game.Unknown {
		return line
	}
	return line + " " + change(v, a.Position, m, a.Values[m.Board], targetValue(a, m.Board))
}

// change says how a move alters its board's value.
func change(v words.Voice, p game.Position, m game.Move, from, to int64) string {
	key := "summary.change"
	if face.Splits(p.Board(m.Board), m) {
		key = "summary.change-split"
	}
	return v.Say(key, words.With{"Value": words.Number(from), "Target": words.Number(to)})
}

// targetValue returns the value to which a winning move must bring a board.
func targetValue(a strategy.Analysis, board int) int64 {
	target := a.Sum ^ a.Values[board]
	if aimsAtOne(a, board) {
		target ^= 1
	}
	return target
}

// aimsAtOne reports whether a move on a board must make the XOR 1 rather than 0,
// as it must in misère play when no other board's value is over 1.
func aimsAtOne(a strategy.Analysis, board int) bool {
	others := slices.Delete(slices.Clone(a.Values), board, board+1)
	return a.Position.Misere() && !slices.ContainsFunc(others, func(value int64) bool { return value > 1 })
}
