package position

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// tapRows makes the buttons be the tokens and squares, or returns nil if some board cannot or they do not fit.
func tapRows(v words.Voice, p game.Position, look Look, action ui.Action) (rows []ui.Row) {
	for i, b := range p.Boards() {
		var own []ui.Row
		switch grid, isGrid := kindOf(b.Rule).(tapped); {
		case b.Rule.Game().Sized && b.Size == 0, !b.Rule.Game().Sized && !b.HasMove():
			continue
		case isGrid:
			own = grid.squares(show(v, p, i, look), action)
		case b.Rule.Game().Sized && !look.Plain && !look.Labelled && b.Size <= ui.MaxButtons && !game.Splits(b.Rule):
			own = []ui.Row{tokenButtons(p, i, action)}
		}
		rows = append(rows, own...)
		if len(own) == 0 || len(rows) > moveRows || slices.ContainsFunc(own, func(r ui.Row) bool { return len(r.Buttons) > ui.MaxButtons }) {
			return nil
		}
	}
	return rows
}

// TapNote returns the small print that says how to use what [MoveControls] gives, where that is not plain to see.
func TapNote(v words.Voice, p game.Position, look Look) (lines []string) {
	tapping := tapRows(v, p, look, ui.Action{}) != nil
	for _, b := range p.Boards() {
		key := "tokens.tap"
		if !b.Rule.Game().Sized {
			key = "kind." + b.Rule.Game().Name + ".tap"
		}
		if tapping && b.HasMove() && !slices.Contains(lines, ui.Small(v.Say(key, nil))) {
			lines = append(lines, ui.Small(v.Say(key, nil)))
		}
	}
	if m, found := words.Example(p); found && !tapping && !look.crowds(p) {
		return []string{ui.Small(ui.Code(p.FormatMove(m)) + ": " + v.MoveIn(p, m) + ".")}
	}
	return lines
}
