package learn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/position"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/strategy/game"
)

const (
	movesPerPage = 8
	longestName  = 14
	longestItem  = 100 // Discord's limit on the label of a menu's item
)

// reviewScreen draws the page that holds a turn. A retry starts at the picked move, or with 0 at the lesson's.
// With Game 0 it shows the first game that the reader lost.
func reviewScreen(v words.Voice, review referee.Review, shown match.Turn, picked int, reader string, plain bool) ui.Message {
	m, seat := review.Match, review.Match.Seat(reader)
	if shown.Game == 0 {
		shown.Game = 1 + slices.IndexFunc(m.Games, func(g match.Game) bool { return g.Over() && seat != match.Nobody && g.Winner != seat })
	}
	i := min(max(shown.Game, 1), len(m.Games)) - 1
	p := reviewPage{Voice: v, GameReview: review.Games[i], match: m, number: i + 1, game: &m.Games[i]}
	p.lesson = lessonOf(p.game, p.GameReview, seat)
	if p.focus = p.lesson.ply; picked > 0 && picked <= len(p.Verdicts) {
		p.focus, p.picked = picked-1, words.Number(picked)
	}
	p.otherSide = p.lesson.kind == neverAhead && p.picked == "" && seat != p.game.Winner
	p.retryFrom, p.canRetry = retryPosition(review, match.Turn{Game: p.number, Move: p.focus + 1})
	if p.shown = shown.Move - 1; p.shown < 0 {
		p.shown = p.focus
	}
	p.shown = max(0, min(p.shown, len(p.Verdicts)-1))
	// A phone shows the end of a long message, so what decided the game comes last, with its position.
	played := min(p.focus, len(p.Verdicts))
	at, look := face.Look{Plain: plain}.After(p.game.Start, p.game.Moves()[:played], 0)
	if played < p.focus && p.canRetry {
		at, look = p.retryFrom, face.Look{Plain: plain}
	}
	message := position.Fit(look, func(look face.Look) ui.Message {
		message := position.Draw(v, at, look)
		message.Text = ui.Paragraphs(p.moves(look), p.heading(), ui.Lines(p.lead(), p.retry(), message.Text))
		return message
	})
	message.Rows = p.controls()
	return message
}

type reviewPage struct {
	words.Voice
	review.GameReview
	match  *referee.Match
	number int // of the game
	game   *match.Game
	lesson lesson
	shown  int // the index of a ply on the page

	focus     int    // the index of the ply at which a retry starts
	picked    string // its number, if the reader chose it
	retryFrom game.Position
	canRetry  bool
	otherSide bool // the retry puts the reader in the winner's place
}

// lead says what decided the game, or what was wrong with the move that the reader has picked.
func (p reviewPage) lead() string {
	key, values := "review."+string(p.lesson.kind), words.With{}
	switch {
	case p.focus < len(p.Verdicts) && p.Verdicts[p.focus].Quality == review.Mistake:
		verdict := p.Verdicts[p.focus]
		if values["Player"] = p.mover(p.focus); p.lesson != (lesson{losingMove, p.focus}) {
			key = "review.slip"
		}
		values["Number"], values["Move"], values["Better"] = words.Number(p.focus+1), p.played(p.focus), games.MoveIn(p.Voice, verdict.Before, verdict.Better)
	case p.lesson.kind == undecided, p.lesson.kind == losingMove:
		return ""
	case p.lesson.kind == gaveUp:
		key += "_" + string(p.game.Reason)
		fallthrough
	default:
		values["Player"] = p.player(p.game.Winner.Other())
	}
	return p.Say(key, values)
}

// played words a ply.
func (p reviewPage) played(ply int) string {
	return games.MoveIn(p.Voice, p.Verdicts[ply].Before, p.game.Plies[ply].Move)
}

func (p reviewPage) mistakes() (plies []int) {
	for i, verdict := range p.Verdicts {
		if verdict.Quality == review.Mistake {
			plies = append(plies, i)
		}
	}
	return plies
}

// span returns the plies on the page.
func (p reviewPage) span() (from, to int) {
	from = p.shown / movesPerPage * movesPerPage
	return from, min(from+movesPerPage, len(p.Verdicts))
}

// player prints a name short enough for every line of a page to have it.
func (p reviewPage) player(seat match.Seat) string {
	return p.ShortName(p.match.Players[seat], longestName)
}

// mover names the player of a ply. The bot's level is left to the heading.
func (p reviewPage) mover(ply int) string {
	seat := p.game.Mover(ply)
	if _, isBot := p.match.Players[seat].Level(); isBot {
		return ui.Isolate(p.Say("player.bot_short", nil))
	}
	return p.player(seat)
}

func (p reviewPage) heading() string {
	key, values := "review.title", words.With{"Match": p.match.ID, "Game": words.Number(p.number), "Position": ui.Code(ui.Clip(p.game.Start.String(), 80))}
	if len(p.match.Games) > 1 {
		key = "review.title_set"
	}
	lines := []string{p.Say(key, values)}
	if p.game.Over() && p.lesson.kind != gaveUp {
		lines = append(lines, p.Result(p.match, p.game))
	}
	for _, seat := range []match.Seat{p.game.First, p.game.First.Other()} {
		if a := p.Accuracy[seat]; a.Choices > 0 {
			lines = append(lines, ui.Small(p.Say("review.accuracy", words.With{
				"Player": p.player(seat), "Found": words.Number(a.Found), "Choices": words.Number(a.Choices), "Percent": words.Percent(a),
			})))
		}
	}
	return strings.Join(lines, "\n")
}

// moves lists the page's plies, in words unless those leave no room for the position.
func (p reviewPage) moves(look face.Look) string {
	if len(p.Verdicts) == 0 {
		return p.Say("review.no_moves", nil)
	}
	lines := []string{ui.Small(p.Say("review.legend", nil))}
	for i, to := p.span(); i < to; i++ {
		mark := cmp.Or(map[review.Quality]string{review.Found: "✅", review.Mistake: "❌"}[p.Verdicts[i].Quality], "➖")
		if p.lesson == (lesson{losingMove, i}) {
			mark = "💥"
		}
		move := p.played(i)
		if look.Room > 0 && look.Room <= face.CrowdedRoom {
			move = games.Notation(p.Verdicts[i].Before, p.game.Plies[i].Move)
		}
		lines = append(lines, fmt.Sprintf("%s %d. %s: %s", mark, i+1, p.mover(i), move))
	}
	return strings.Join(lines, "\n")
}

// retry introduces the position that follows it.
func (p reviewPage) retry() string {
	if !p.canRetry {
		return ""
	}
	return ui.Small(p.Say("review."+p.retryKey(), words.With{"Number": words.Number(p.focus + 1)}))
}

// retryKey names both the retry's button and its sentence.
func (p reviewPage) retryKey() string {
	if p.otherSide {
		return "other_side"
	}
	return "retry"
}

func (p reviewPage) action(verb ui.Verb, ply int, arg string) ui.Action {
	return ui.Action{Verb: verb, Match: p.match.ID, Turn: match.Turn{Game: p.number, Move: ply + 1}, Arg: arg}
}

func (p reviewPage) controls() (rows []ui.Row) {
	if mistakes := p.mistakes(); len(mistakes) > 1 || len(mistakes) == 1 && mistakes[0] != p.focus {
		rows = append(rows, p.mistakeMenu(mistakes))
	}
	var row ui.Row
	from, to := p.span()
	if from > 0 {
		row.Buttons = append(row.Buttons, p.Button("previous", ui.Quiet, p.action(ui.Review, from-movesPerPage, p.picked)))
	}
	if to < len(p.Verdicts) {
		row.Buttons = append(row.Buttons, p.Button("next", ui.Quiet, p.action(ui.Review, to, p.picked)))
	}
	if p.canRetry {
		row.Buttons = append(row.Buttons, p.Button(p.retryKey(), ui.Main, p.action(doRetry, p.focus, "")))
	}
	if len(p.match.Games) > 1 {
		row.Buttons = append(row.Buttons, toGame(p.Voice, p.match, 3-p.number))
	}
	if p.match.Decider != nil {
		row.Buttons = append(row.Buttons, p.Button("decider", ui.Quiet, ui.Action{Verb: ui.Review, Match: p.match.ID, Turn: match.Turn{Game: deciderPage}}))
	}
	if len(row.Buttons) > 0 {
		rows = append(rows, row)
	}
	return rows
}

// deciderPage is the Turn.Game of the review of a set's decider.
const deciderPage = 3

func toGame(v words.Voice, m *referee.Match, number int) ui.Button {
	return ui.Button{Label: v.Say("button.game", words.With{"Game": words.Number(number)}), Action: ui.Action{Verb: ui.Review, Match: m.ID, Turn: match.Turn{Game: number}}}
}

// mistakeMenu offers the mistakes nearest to the focus. An item's value is its move's number.
func (p reviewPage) mistakeMenu(mistakes []int) ui.Row {
	at, _ := slices.BinarySearch(mistakes, p.focus)
	from := max(0, min(at-ui.MaxItems/2, len(mistakes)-ui.MaxItems))
	menu := &ui.Menu{Placeholder: p.Say("review.turning_points", nil), Action: p.action(ui.Review, p.shown/movesPerPage*movesPerPage, "menu")}
	for _, i := range mistakes[from:min(from+ui.MaxItems, len(mistakes))] {
		player := p.match.Players[p.game.Mover(i)]
		if _, username := player.Names(); username != "" { // it tells namesakes apart
			player.Name = "@" + username
		} else {
			player.Name = ui.Clip(player.Name, longestName)
		}
		values := words.With{"Number": words.Number(i + 1), "Player": p.PlainName(player), "Move": face.Spoken(p.played(i))}
		menu.Items = append(menu.Items, ui.Item{Label: ui.Clip(p.Say("review.turning_point", values), longestItem), Value: words.Number(i + 1), Selected: i == p.focus})
	}
	return ui.Row{Menu: menu}
}
