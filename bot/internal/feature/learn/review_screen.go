package learn

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/strategy/game"
)

const (
	movesPerPage = 10
	longestName  = 14
	longestItem  = 100 // Discord's limit on the label of a menu's item
)

// reviewScreen draws the page that holds a turn. A retry starts at the picked move, or with 0 at the lesson's.
// With Game 0 it shows the first game that the reader lost.
func reviewScreen(v words.Voice, review referee.Review, shown match.Turn, picked int, reader string) ui.Message {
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
	return ui.Message{Text: ui.Paragraphs(p.lead(), p.heading(), p.moves(), p.footnote()), Rows: p.controls()}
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

// lead says what decided the game.
func (p reviewPage) lead() string {
	if p.lesson.kind == undecided {
		return ""
	}
	key, values := "review."+string(p.lesson.kind), words.With{"Player": p.player(p.game.Winner.Other())}
	switch p.lesson.kind {
	case losingMove:
		verdict := p.Verdicts[p.lesson.ply]
		values["Number"], values["Move"] = words.Number(p.lesson.ply+1), p.played(p.lesson.ply)
		values["Sizes"], values["Better"] = ui.Code(games.Sizes(verdict.Before)), games.Notation(verdict.Before, verdict.Better)
		values["BetterInWords"] = games.MoveIn(p.Voice, verdict.Before, verdict.Better)
	case gaveUp:
		key += "_" + string(p.game.Reason)
	}
	return p.Say(key, values)
}

// played returns the notation of a ply.
func (p reviewPage) played(ply int) string {
	return games.Notation(p.Verdicts[ply].Before, p.game.Plies[ply].Move)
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

func (p reviewPage) moves() string {
	var lines []string
	for i, to := p.span(); i < to; i++ {
		verdict := p.Verdicts[i]
		key := map[review.Quality]string{review.Found: "review.found", review.Mistake: "review.mistake"}[verdict.Quality]
		if key == "" {
			key = "review.move"
		} else if p.lesson == (lesson{losingMove, i}) {
			key = "review.decisive"
		}
		values := words.With{"Number": words.Number(i + 1), "Player": p.mover(i), "Move": p.played(i), "Sizes": ui.Code(games.Sizes(verdict.After))}
		if verdict.Quality == review.Mistake {
			values["Better"] = games.Notation(verdict.Before, verdict.Better)
		}
		lines = append(lines, p.Say(key, values))
	}
	return strings.Join(lines, "\n")
}

func (p reviewPage) footnote() string {
	lines := []string{p.Say("review.no_moves", nil)}
	if from, to := p.span(); from < to {
		example := from
		for i := from; i < to; i++ { // a split is the harder to read
			if m := p.game.Plies[i].Move; face.Splits(p.Verdicts[i].Before.Board(m.Board), m) {
				example = i
				break
			}
		}
		key := "review.notation"
		if !face.AllSized(p.game.Start) {
			key = "kinds.review_notation"
		}
		lines = []string{
			ui.Small(p.Say(key, words.With{"Move": p.played(example), "MoveInWords": games.MoveIn(p.Voice, p.Verdicts[example].Before, p.game.Plies[example].Move)})),
			ui.Small(p.Say("review.legend", nil)),
		}
	}
	if p.canRetry {
		lines = append(lines,
			ui.Small(p.Say("review."+p.retryKey(), words.With{"Number": words.Number(p.focus + 1)})),
			ui.Small(ui.Code(games.Sizes(p.retryFrom)))) // a line of its own, or a phone breaks it in two
	}
	return strings.Join(lines, "\n")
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
		other := ui.Action{Verb: ui.Review, Match: p.match.ID, Turn: match.Turn{Game: 3 - p.number}}
		row.Buttons = append(row.Buttons, ui.Button{Label: p.Say("button.game", words.With{"Game": words.Number(other.Turn.Game)}), Action: other})
	}
	if len(row.Buttons) > 0 {
		rows = append(rows, row)
	}
	return rows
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
		before := p.Verdicts[i].Before
		values := words.With{"Number": words.Number(i + 1), "Player": p.PlainName(player), "Move": before.FormatMove(p.game.Plies[i].Move), "Better": before.FormatMove(p.Verdicts[i].Better)}
		menu.Items = append(menu.Items, ui.Item{Label: ui.Clip(p.Say("review.turning_point", values), longestItem), Value: words.Number(i + 1), Selected: i == p.focus})
	}
	return ui.Row{Menu: menu}
}
