package position

import (
	"slices"
	"strings"
	"unicode"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// Controls are the buttons and menus for the next tap of a move.
type Controls struct {
	Rows    []ui.Row    // none if there are too many moves, which leaves a [MoveForm]
	Prompt  string      // small print that says what the tap means
	Back    []ui.Button // takes the last tap back, if there was one
	IsBoard bool        // they show all that a drawing would
}

// An offer is a board that has a move, and its keypad. It is large, and copies of it would make every move grow its stack.
type offer struct {
	face.Shown
	face.Keypad
}

// MoveControls offers the moves of all boards at once if those are a few amounts. Otherwise the first tap picks a board.
// A control that ends a move has the action move. Any earlier tap has the verb [face.Look.Pick], and comes back as [face.Look.Picked].
func MoveControls(v words.Voice, p game.Position, look face.Look, move ui.Action) Controls {
	offers := offersOf(v, p, look)
	if offers == nil {
		return Controls{Prompt: example(v, p, look)}
	}
	var rows []ui.Row
	if len(offers) == 1 || !slices.ContainsFunc(offers, func(o *offer) bool { return !o.Amounts }) {
		rows = rowsOf(offers, move)
	}
	together := rows != nil
	if together && !offers[0].Later {
		return offers[0].controls(rows)
	}
	pick, boards := move, []ui.Button(nil)
	pick.Verb, pick.Arg = look.Pick, ""
	for i, o := range offers {
		if letter, _, _ := strings.Cut(look.Picked, ":"); letter == game.Letter(o.Index) {
			if o.Later && !together {
				pick.Arg = letter
			}
			return o.controls(rowsOf(offers[i:i+1], move), v.Button("take_back", ui.Quiet, pick))
		}
		board := ui.Button{Label: o.Either(face.Token(o.Index)+o.Letter, "menu.board", words.With{"Board": o.Letter}), Action: pick}
		board.Action.Arg = o.Letter
		boards = append(boards, board)
	}
	c := Controls{Prompt: ui.Small(v.Say("board.tap_board", nil))}
	for row := range slices.Chunk(boards, ui.MaxButtons) {
		c.Rows = append(c.Rows, ui.Buttons(row...))
	}
	return c
}

// offersOf returns nil if there are too many boards or moves to offer.
func offersOf(v words.Voice, p game.Position, look face.Look) (offers []*offer) {
	for i := range p.Len() {
		if g, s := show(v, p, i, look); s.HasMove() {
			o := &offer{s, g.Keypad(s)}
			if !o.fits() {
				o.Keypad = listed(s)
			}
			if offers = append(offers, o); o.Rows == nil || len(offers) > face.MostTaps {
				return nil
			}
		}
	}
	return offers
}

func (o *offer) controls(rows []ui.Row, back ...ui.Button) Controls {
	return Controls{Rows: rows, Prompt: ui.Small(o.Prompt), Back: back, IsBoard: o.IsBoard && o.Position.Len() == 1 && !o.Look.Plain}
}

func (o *offer) fits() bool {
	return len(o.Rows) > 0 && (o.Amounts || len(o.Rows) <= face.MoveRows && !slices.ContainsFunc(o.Rows, func(row []face.Tap) bool { return len(row) > ui.MaxButtons }))
}

// inWords reports whether the labels are sentences, of which a row of buttons has no room for many.
func (o *offer) inWords() bool { return ui.Length(o.Rows[0][0].Label) > len("A −1000000") }

// listed offers in words the moves of a board that is too large for its game's buttons.
func listed(s face.Shown) face.Keypad {
	moves := face.FirstMoves(face.Alone(s.Board), face.MostListed+1)
	if len(moves) > face.MostListed {
		return face.Keypad{}
	}
	var taps []face.Tap
	for _, m := range moves {
		m.Board = s.Index
		taps = append(taps, s.Ends(face.Spoken(games.MoveIn(s.Voice, s.Position, m)), m))
	}
	return face.Keypad{Prompt: s.Say("board.tap_move", nil), Rows: face.InRows(taps), Amounts: true}
}

// rowsOf lays keypads out as buttons or, if that takes too many rows, with a menu for each long one. It returns nil if they do not fit.
func rowsOf(offers []*offer, move ui.Action) (rows []ui.Row) {
	asButtons := 0
	for _, o := range offers {
		asButtons += len(o.Rows)
	}
	for _, o := range offers {
		if o.Amounts && len(o.Rows) > 1 && (asButtons > face.MoveRows || o.inWords() || o.Look.Labelled && len(offers) > 1) {
			rows = append(rows, o.menus(move, len(rows))...)
		} else {
			rows = append(rows, o.buttons(move)...)
		}
	}
	if len(rows) > face.MoveRows {
		return nil
	}
	return rows
}

func (o *offer) buttons(move ui.Action) (rows []ui.Row) {
	made := make([]game.Move, 0, face.MostTaps)
	for y, taps := range o.Rows {
		buttons := make([]ui.Button, 0, len(taps))
		for x, tap := range taps {
			b := ui.Button{Label: tap.Label, Style: tap.Style, Action: move}
			switch {
			case tap.Move != nil:
				b.Action.Arg = o.Position.FormatMove(*tap.Move)
				if slices.Contains(made, *tap.Move) { // as at either end of a row. Ids must differ, and a letter reads in either case
					if b.Action.Arg = strings.ToLower(b.Action.Arg); o.Look.Plain {
						continue
					}
				}
				if made = append(made, *tap.Move); o.Look.Plain && !o.Amounts && !strings.ContainsFunc(tap.Label, unicode.IsLetter) {
					b.Label = face.Spoken(games.MoveIn(o.Voice, o.Position, *tap.Move))
				}
			case tap.Pick != "":
				b.Action.Verb, b.Action.Arg = o.Look.Pick, game.Letter(o.Index)+":"+tap.Pick
			case o.Look.Plain: // a screen reader has no use for it
				continue
			default: // the ids in a message must differ
				b.Disabled, b.Action.Verb, b.Action.Arg = true, o.Look.Pick, game.Letter(o.Index)+"/"+face.Square(x, y)
			}
			buttons = append(buttons, b)
		}
		if len(buttons) > 0 {
			rows = append(rows, ui.Buttons(buttons...))
		}
	}
	return rows
}

// menus has one menu for a board, unless a typed position needs more. They are numbered from first, since ids must differ.
func (o *offer) menus(move ui.Action, first int) (rows []ui.Row) {
	for taps := range slices.Chunk(slices.Concat(o.Rows...), ui.MaxItems) {
		move.Arg = words.Number(first + len(rows))
		menu := &ui.Menu{Action: move, Placeholder: ui.Clip(taps[0].Label+" … "+taps[len(taps)-1].Label, face.MaxLabel)}
		switch {
		case len(o.Rows)*ui.MaxButtons > ui.MaxItems:
		case o.inWords():
			menu.Placeholder = o.Lettered(o.Prompt)
		case o.Letter == "":
			menu.Placeholder = o.Say("menu.take_alone", nil)
		default:
			menu.Placeholder = o.Say("menu.take", words.With{"Board": o.Letter})
		}
		for _, tap := range taps {
			item := ui.Item{Label: tap.Label, Value: o.Position.FormatMove(*tap.Move)}
			if o.Rule.Game().Sized {
				item.Description = o.Say("board.leaves", words.With{"Left": face.LeftBy(o.Board, *tap.Move)})
			}
			menu.Items = append(menu.Items, item)
		}
		rows = append(rows, ui.Row{Menu: menu})
	}
	return rows
}
