package position

import (
	"iter"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	wythoffgame "github.com/nimbot/nimbot/strategy/games/wythoff"
)

// moveRows is how many of a message's five rows hold moves. One is kept for other buttons.
const moveRows = 4

// MoveControls offers each legal move within two taps. With too many for that it returns false.
func MoveControls(v words.Voice, p game.Position, look Look, action ui.Action) ([]ui.Row, bool) {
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
		if p.Board(moves[0].Board).Rule.Game() == &wythoffgame.Game {
			slices.SortStableFunc(moves, func(a, b game.Move) int { return wythoffOrder(a) - wythoffOrder(b) })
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
		if part := v.Part(p, moves[0]); parted && part != "" && !slices.ContainsFunc(byBoard, func(g []game.Move) bool { return slices.Equal(g, moves) }) {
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
	if !writtenAsTake(p, moves[0]) {
		return len(moves) < ui.MaxButtons
	}
	return len(moves) <= ui.MaxButtons
}

// byPart divides the moves of each board that has too many for a row of buttons by its parts, such as Wythoff's piles.
func byPart(v words.Voice, p game.Position, byBoard [][]game.Move) (groups [][]game.Move) {
	for _, moves := range byBoard {
		if fitsButtons(p, moves) || p.Board(moves[0].Board).Rule.Game().Sized {
			groups = append(groups, moves)
			continue
		}
		at := map[string]int{}
		for _, m := range moves {
			part := v.Part(p, m)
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

func moveButtons(v words.Voice, p game.Position, look Look, moves []game.Move, action ui.Action) ui.Row {
	buttons := make([]ui.Button, len(moves))
	for i, m := range moves {
		action.Arg = p.FormatMove(m)
		buttons[i] = ui.Button{Label: MoveLabel(p, m), Action: action, Style: ui.Main}
		if look.Plain && !p.Board(m.Board).Rule.Game().Sized {
			buttons[i].Label = spoken(v, p, m)
		}
	}
	return ui.Row{Buttons: buttons}
}

// menuTitle names the boards in a menu or, if it holds only part of one, its first and last move.
func menuTitle(v words.Voice, p game.Position, moves []game.Move, byBoard [][]game.Move) string {
	first, last := moves[0], moves[len(moves)-1]
	whole := slices.ContainsFunc(byBoard, func(g []game.Move) bool { return g[0] == first }) &&
		slices.ContainsFunc(byBoard, func(g []game.Move) bool { return g[len(g)-1] == last })
	values := words.With{"Board": game.Letter(first.Board), "Last": game.Letter(last.Board), "From": words.Number(heap.MoveOf(first).Take), "To": words.Number(heap.MoveOf(last).Take)}
	beyondTakes := slices.ContainsFunc(moves, func(m game.Move) bool { return words.Splits(m) || !p.Board(m.Board).Rule.Game().Sized })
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
		return v.Say("menu.part", values)
	}
	return ui.Clip(MoveLabel(p, first)+" … "+MoveLabel(p, last), maxLabel)
}

func moveMenu(v words.Voice, p game.Position, moves []game.Move, title string, action ui.Action) ui.Row {
	menu := &ui.Menu{Action: action, Placeholder: title}
	for _, m := range moves {
		item := ui.Item{Label: MoveLabel(p, m), Value: p.FormatMove(m)}
		if b := p.Board(m.Board); b.Rule.Game().Sized {
			item.Description = v.Say("board.leaves", words.With{"Left": words.LeftBy(m, b.Size)})
		} else {
			item.Description = spoken(v, p, m)
		}
		menu.Items = append(menu.Items, item)
	}
	return ui.Row{Menu: menu}
}

// maxLabel is Discord's limit on a button's label, which is the shortest of a control's texts.
const maxLabel = 80

// spoken is a move in words, for a control.
func spoken(v words.Voice, p game.Position, m game.Move) string {
	return ui.Clip(strings.ReplaceAll(v.MoveIn(p, m), "`", ""), maxLabel)
}

// writtenAsTake reports whether a move has the notation that it would have on a heap.
func writtenAsTake(p game.Position, m game.Move) bool {
	return m.Board >= 0 && m.Board < p.Len() && p.Board(m.Board).Rule.Game().Sized || p.FormatMove(m) == heap.Format(m)
}

// MoveLabel names a move on a control: "A −2", "A −2 → 3+4" for a split, and its notation where it is no take.
func MoveLabel(p game.Position, m game.Move) string {
	if !writtenAsTake(p, m) {
		return p.FormatMove(m)
	}
	label := game.Letter(m.Board) + " −" + words.Number(heap.MoveOf(m).Take)
	if words.Splits(m) {
		label += " → " + strings.ReplaceAll(words.LeftBy(m, p.Board(m.Board).Size), " ", "")
	}
	return label
}

// MoveForm asks for a move in writing. Its example is a split if one is legal, that being the harder to guess.
func MoveForm(v words.Voice, p game.Position, action ui.Action) ui.Form {
	form := ui.Form{Title: v.Say("form.title", nil), Label: v.Say("form.label", nil), Action: action}
	if m, found := words.Example(p); found {
		form.Label, form.Placeholder = v.Say("form.label_any", nil), ui.Clip(p.FormatMove(m)+": "+spoken(v, p, m), maxLabel)
		return form
	}
	for m := range firstMoves(p) {
		if words.Splits(m) || form.Placeholder == "" {
			values := words.MoveValues(m, p.Board(m.Board).Size)
			values["Leave"] = words.Number(heap.MoveOf(m).Leave)
			form.Placeholder = ui.Clip(v.Say("form.example"+words.MoveSuffix(m), values), maxPlaceholder)
		}
		if words.Splits(m) {
			form.Label = v.Say("form.label_split", nil)
			break
		}
	}
	return form
}

const maxPlaceholder = 100

// firstMoves yields the first hundred moves of each board. One board may have 10^18.
func firstMoves(p game.Position) iter.Seq[game.Move] {
	return func(yield func(game.Move) bool) {
		for i, b := range p.Boards() {
			seen := 0
			for m := range b.Moves() {
				if m.Board = i; !yield(m) {
					return
				}
				if seen++; seen == 100 {
					break
				}
			}
		}
	}
}
