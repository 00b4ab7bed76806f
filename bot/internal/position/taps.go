package position

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// tapRows makes the buttons be the tokens and squares, or returns nil if some board cannot or they do not fit.
func tapRows(v words.Voice, p game.Position, look face.Look, action ui.Action) (rows []ui.Row) {
	for i := range p.Len() {
		g, s := show(v, p, i, look)
		if g.Of.Sized && s.Size == 0 || !g.Of.Sized && !s.HasMove() {
			continue
		}
		if g.Controls == nil {
			return nil
		}
		own := g.Controls(s, action)
		rows = append(rows, own...)
		if len(own) == 0 || len(rows) > moveRows || slices.ContainsFunc(own, func(r ui.Row) bool { return len(r.Buttons) > ui.MaxButtons }) {
			return nil
		}
	}
	return rows
}

// TapNote returns the small print that says how to use what [MoveControls] gives, where that is not plain to see.
func TapNote(v words.Voice, p game.Position, look face.Look) (lines []string) {
	if tapRows(v, p, look, ui.Action{}) == nil {
		if m := games.Example(p); !p.Board(m.Board).Rule.Game().Sized && !look.Crowds(p) {
			return []string{ui.Small(v.Say("form.example", words.With{"Move": ui.Code(p.FormatMove(m)), "MoveInWords": games.MoveIn(v, p, m)}))}
		}
		return nil
	}
	for _, b := range p.Boards() {
		if !b.HasMove() {
			continue
		}
		if line := ui.Small(games.Of(b.Rule).Voice(v).Say("game.tap", nil)); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}
