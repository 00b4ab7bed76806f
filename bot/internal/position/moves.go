package position

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// moveRows is how many of a message's five rows hold moves. One is kept for other buttons.
const moveRows = 4

// MoveControls offers each legal move within two taps. With too many for that it returns false.
func MoveControls(v words.Voice, p game.Position, look face.Look, action ui.Action) ([]ui.Row, bool) {
	if rows := tapRows(v, p, look, action); rows != nil {
		return rows, true
	}
	all := make([]game.Move, 0, ui.MaxItems)
	for m := range p.Moves() {
		if len(all) == moveRows*ui.MaxItems {
			return nil, false
		}
		all = append(all, m)
	}
	byBoard := splitByBoard(all)
	for _, moves := range byBoard {
		if rank := games.Of(p.Board(moves[0].Board).Rule).MoveRank; rank != nil {
			slices.SortStableFunc(moves, func(a, b game.Move) int { return rank(a) - rank(b) })
		}
	}

	groups := byPart(v, p, byBoard)
	parted := len(groups) > len(byBoard) && fitsRows(groups)
	if !parted {
		groups = byBoard
	}
	rowEach := fitsRows(groups)
	if !rowEach {
		if groups = packMenus(byBoard); len(groups) > moveRows {
			groups = slices.Collect(slices.Chunk(all, ui.MaxItems))
		}
	}
	rows := make([]ui.Row, len(groups))
	for i, moves := range groups {
		if rowEach && fitsButtons(p, moves) {
			rows[i] = moveButtons(v, p, look, moves, action)
			continue
		}
		action.Arg = words.Number(i) // the ids in a message must differ
		title := menuTitle(v, p, moves, byBoard)
		if part := games.Part(v, p, moves[0]); parted && part != "" && !slices.ContainsFunc(byBoard, func(g []game.Move) bool { return slices.Equal(g, moves) }) {
			title = game.Letter(moves[0].Board) + ": " + part
		}
		rows[i] = moveMenu(v, p, moves, title, action)
	}
	return rows, true
}

// splitByBoard cuts moves that come board by board into a slice for each. These share the memory of moves.
func splitByBoard(moves []game.Move) [][]game.Move {
	byBoard := make([][]game.Move, 0, moveRows)
	for start, i := 0, 1; i <= len(moves); i++ {
		if i == len(moves) || moves[i].Board != moves[start].Board {
			byBoard, start = append(byBoard, moves[start:i:i]), i
		}
	}
	return byBoard
}

func fitsRows(groups [][]game.Move) bool {
	return len(groups) <= moveRows && !slices.ContainsFunc(groups, func(g []game.Move) bool { return len(g) > ui.MaxItems })
}

// fitsButtons reports whether one board's moves make a row on a phone, where five labels such as "A:4,5" would wrap.
func fitsButtons(p game.Position, moves []game.Move) bool {
	if games.Of(p.Board(moves[0].Board).Rule).MoveLabel == nil {
		return len(moves) < ui.MaxButtons
	}
	return len(moves) <= ui.MaxButtons
}

// byPart divides the moves of each board that has too many for a row of buttons by its parts, such as rows.
func byPart(v words.Voice, p game.Position, byBoard [][]game.Move) (groups [][]game.Move) {
	for _, moves := range byBoard {
		if fitsButtons(p, moves) || p.Board(moves[0].Board).Rule.Game().Sized {
			groups = append(groups, moves)
			continue
		}
		at := map[string]int{}
		for _, m := range moves {
			part := games.Part(v, p, m)
			if _, seen := at[part]; !seen {
				at[part], groups = len(groups), append(groups, nil)
			}
			groups[at[part]] = append(groups[at[part]], m)
		}
	}
	return groups
}

// packMenus fills menus with whole boards, dividing only a board that is too large for one.
func packMenus(byBoard [][]game.Move) (menus [][]game.Move) {
	for _, moves := range byBoard {
		if last := len(menus) - 1; last >= 0 && len(menus[last])+len(moves) <= ui.MaxItems {
			menus[last] = append(menus[last], moves...)
		} else {
			menus = slices.AppendSeq(menus, slices.Chunk(moves, ui.MaxItems))
		}
	}
	return menus
}

func moveButtons(v words.Voice, p game.Position, look face.Look, moves []game.Move, action ui.Action) ui.Row {
	buttons := make([]ui.Button, len(moves))
	for i, m := range moves {
		action.Arg = p.FormatMove(m)
		buttons[i] = ui.Button{Label: MoveLabel(p, m), Action: action, Style: ui.Main}
		if look.Plain && !p.Board(m.Board).Rule.Game().Sized {
			buttons[i].Label = face.Spoken(games.MoveIn(v, p, m))
		}
	}
	return ui.Row{Buttons: buttons}
}

// menuTitle names the boards in a menu or, if it holds only part of one, its first and last move.
func menuTitle(v words.Voice, p game.Position, moves []game.Move, byBoard [][]game.Move) string {
	first, last := moves[0], moves[len(moves)-1]
	whole := slices.ContainsFunc(byBoard, func(g []game.Move) bool { return g[0] == first }) &&
		slices.ContainsFunc(byBoard, func(g []game.Move) bool { return g[len(g)-1] == last })
	values := words.With{"Board": game.Letter(first.Board), "Last": game.Letter(last.Board)}
	beyondTakes := slices.ContainsFunc(moves, func(m game.Move) bool { return !p.Board(m.Board).Rule.Game().Sized || face.Splits(p.Board(m.Board), m) })
	switch {
	case first == last:
		return MoveLabel(p, first)
	case whole && beyondTakes && first.Board == last.Board:
		return v.Say("menu.board_split", values)
	case whole && beyondTakes:
		return v.Say("menu.boards_split", values)
	case whole && first.Board == last.Board:
		return v.Say("menu.board", values)
	case whole:
		return v.Say("menu.boards", values)
	case !beyondTakes && first.Board == last.Board:
		b := p.Board(first.Board)
		values["From"], values["To"] = words.Number(face.Taken(b, first)), words.Number(face.Taken(b, last))
		return v.Say("menu.part", values)
	}
	return ui.Clip(MoveLabel(p, first)+" … "+MoveLabel(p, last), face.MaxLabel)
}

func moveMenu(v words.Voice, p game.Position, moves []game.Move, title string, action ui.Action) ui.Row {
	menu := &ui.Menu{Action: action, Placeholder: title}
	for _, m := range moves {
		item := ui.Item{Label: MoveLabel(p, m), Value: p.FormatMove(m)}
		if b := p.Board(m.Board); b.Rule.Game().Sized {
			item.Description = v.Say("board.leaves", words.With{"Left": face.LeftBy(b, m)})
		} else {
			item.Description = face.Spoken(games.MoveIn(v, p, m))
		}
		menu.Items = append(menu.Items, item)
	}
	return ui.Row{Menu: menu}
}

// MoveLabel names a legal move on a control: as its game does, or else by its notation.
func MoveLabel(p game.Position, m game.Move) string {
	b := p.Board(m.Board)
	if label := games.Of(b.Rule).MoveLabel; label != nil {
		return label(b, m)
	}
	return p.FormatMove(m)
}

// MoveForm asks for a move in writing, with an example from the position.
func MoveForm(v words.Voice, p game.Position, action ui.Action) ui.Form {
	m := games.Example(p)
	example := v.Say("form.example", words.With{"Move": p.FormatMove(m), "MoveInWords": games.MoveIn(v, p, m)})
	return ui.Form{Title: v.Say("form.title", nil), Label: v.Say("form.label", nil), Placeholder: face.Spoken(example), Action: action}
}
