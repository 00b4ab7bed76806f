package present

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
)

// Discord's limits on controls. One of a message's five rows is kept for other buttons.
const (
	moveRows   = 4
	rowButtons = 5
	menuItems  = 25
)

// moveControls offers each legal move within two taps. With too many for that it returns false.
func (v Voice) moveControls(p game.Position, action Action) ([]Row, bool) {
	var byBoard [][]game.Move
	var all []game.Move
	for m := range p.Moves() {
		if len(all) == moveRows*menuItems {
			return nil, false
		}
		if len(all) == 0 || all[len(all)-1].Board != m.Board {
			byBoard = append(byBoard, nil)
		}
		all = append(all, m)
		byBoard[len(byBoard)-1] = append(byBoard[len(byBoard)-1], m)
	}

	groups := byBoard
	rowEach := len(byBoard) <= moveRows && !slices.ContainsFunc(byBoard, func(g []game.Move) bool { return len(g) > menuItems })
	if !rowEach {
		if groups = packMenus(byBoard); len(groups) > moveRows {
			groups = slices.Collect(slices.Chunk(all, menuItems))
		}
	}
	rows := make([]Row, len(groups))
	for i, moves := range groups {
		if rowEach && len(moves) <= rowButtons {
			rows[i] = moveButtons(p, moves, action)
			continue
		}
		action.Arg = number(i) // the ids in a message must differ
		rows[i] = v.moveMenu(p, moves, v.menuTitle(p, moves, byBoard), action)
	}
	return rows, true
}

// packMenus fills menus with whole boards, dividing only a board that is too large for one.
func packMenus(byBoard [][]game.Move) (menus [][]game.Move) {
	for _, moves := range byBoard {
		if last := len(menus) - 1; last >= 0 && len(menus[last])+len(moves) <= menuItems {
			menus[last] = append(menus[last], moves...)
		} else {
			menus = slices.AppendSeq(menus, slices.Chunk(moves, menuItems))
		}
	}
	return menus
}

func moveButtons(p game.Position, moves []game.Move, action Action) (row Row) {
	for _, m := range moves {
		action.Arg = m.String()
		row.Buttons = append(row.Buttons, Button{Label: moveLabel(p, m), Action: action, Style: Main})
	}
	return row
}

// menuTitle names the boards in a menu or, if it holds only part of one, its first and last move.
func (v Voice) menuTitle(p game.Position, moves []game.Move, byBoard [][]game.Move) string {
	first, last := moves[0], moves[len(moves)-1]
	whole := slices.ContainsFunc(byBoard, func(g []game.Move) bool { return g[0] == first }) &&
		slices.ContainsFunc(byBoard, func(g []game.Move) bool { return g[len(g)-1] == last })
	values := with{"Board": game.Letter(first.Board), "Last": game.Letter(last.Board), "From": number(first.Take), "To": number(last.Take)}
	splitting := slices.ContainsFunc(moves, splits)
	switch {
	case first == last:
		return moveLabel(p, first)
	case whole && splitting && first.Board == last.Board:
		return v.say("menu.board_split", values)
	case whole && splitting:
		return v.say("menu.boards_split", values)
	case whole && first.Board == last.Board:
		return v.say("menu.board", values)
	case whole:
		return v.say("menu.boards", values)
	case !splitting && first.Board == last.Board:
		return v.say("menu.part", values)
	}
	return moveLabel(p, first) + " … " + moveLabel(p, last)
}

func (v Voice) moveMenu(p game.Position, moves []game.Move, title string, action Action) Row {
	menu := &Menu{Action: action, Placeholder: title}
	for _, m := range moves {
		menu.Items = append(menu.Items, Item{
			Label:       moveLabel(p, m),
			Value:       m.String(),
			Description: v.say("board.leaves", with{"Left": leftBy(m, p.Board(m.Board).Size)}),
		})
	}
	return Row{Menu: menu}
}

// moveLabel names a move on a control: "A −2", or "A −2 → 3+4" for a split.
func moveLabel(p game.Position, m game.Move) string {
	label := game.Letter(m.Board) + " −" + number(m.Take)
	if splits(m) {
		label += " → " + strings.ReplaceAll(leftBy(m, p.Board(m.Board).Size), " ", "")
	}
	return label
}

func splits(m game.Move) bool { return m.Leave > 0 }

// manner ends the key of a message that depends on whether a move takes, splits or does both.
func manner(m game.Move) string {
	switch {
	case !splits(m):
		return ""
	case m.Take == 0:
		return "_split"
	}
	return "_both"
}

// deed says what a move does to a board of the given size: "take 2 from A (7 → 5)".
func (v Voice) deed(m game.Move, size int64) string {
	return v.say("deed.take"+manner(m), moveValues(m, size))
}

// leftBy prints what a move leaves of a board of the given size: "0", "7" or "2 + 4".
func leftBy(m game.Move, size int64) string {
	if splits(m) {
		return number(m.Leave) + " + " + number(size-m.Take-m.Leave)
	}
	return number(size - m.Take)
}

// moveValues fills the placeholders that describe a move on a board of the given size.
func moveValues(m game.Move, size int64) with {
	return with{"Move": m.String(), "Board": game.Letter(m.Board), "Take": number(m.Take), "Size": number(size), "Left": leftBy(m, size)}
}

// MoveForm asks for a move in writing. Its example is a split if one is legal, that being the harder to guess.
func (v Voice) MoveForm(p game.Position, action Action) Form {
	form := Form{Title: v.say("form.title", nil), Label: v.say("form.label", nil), Action: action}
	for m := range p.Moves() {
		if splits(m) || form.Placeholder == "" {
			values := moveValues(m, p.Board(m.Board).Size)
			values["Leave"] = number(m.Leave)
			form.Placeholder = v.say("form.example"+manner(m), values)
		}
		if splits(m) {
			form.Label = v.say("form.label_split", nil)
			break
		}
	}
	return form
}
