package present

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

const movesPerPage = 10

// Review tells a game move by move, on the page that holds the turn in focus. That is where
// a retry would start. With Move 0 the focus is the reader's first mistake, else anybody's.
func (v Voice) Review(review referee.Review, focus match.Turn, reader string) Message {
	m := review.Match
	gameIndex := min(max(focus.Game, 1), len(m.Games)) - 1
	page := reviewPage{Voice: v, match: m, number: gameIndex + 1, game: &m.Games[gameIndex], GameReview: review.Games[gameIndex]}
	if page.focus = min(focus.Move, len(page.Verdicts)) - 1; page.focus < 0 {
		page.focus = page.firstMistake(m.Seat(reader))
	}
	return Message{Text: joinParts(page.heading(), page.moves(), page.footnote()), Rows: page.controls()}
}

type reviewPage struct {
	Voice
	referee.GameReview
	match  *referee.Match
	number int // of the game
	game   *match.Game
	focus  int // the index of a ply
}

func (p reviewPage) mistakes() (plies []int) {
	for i, verdict := range p.Verdicts {
		if verdict.Quality == referee.Mistake {
			plies = append(plies, i)
		}
	}
	return plies
}

func (p reviewPage) firstMistake(reader match.Seat) int {
	mistakes := append(p.mistakes(), 0)
	return mistakes[max(0, slices.IndexFunc(p.mistakes(), func(i int) bool { return p.game.Mover(i) == reader }))]
}

// span returns the plies on the page.
func (p reviewPage) span() (from, to int) {
	from = p.focus / movesPerPage * movesPerPage
	return from, min(from+movesPerPage, len(p.Verdicts))
}

// player prints a name short enough for every line of a page to have it.
func (p reviewPage) player(seat match.Seat) string {
	player := p.match.Players[seat]
	player.Name = clip(player.Name, 14)
	return p.name(player)
}

// mover names the player of a ply. The bot's level is left to the heading.
func (p reviewPage) mover(ply int) string {
	seat := p.game.Mover(ply)
	if _, isBot := p.match.Players[seat].Level(); isBot {
		return p.say("player.bot_short", nil)
	}
	return p.player(seat)
}

func (p reviewPage) heading() string {
	key, values := "review.title", with{"Match": p.match.ID, "Game": number(p.number), "Position": code(clip(p.game.Start.String(), 80))}
	if len(p.match.Games) > 1 {
		key = "review.title_set"
	}
	lines := []string{p.say(key, values)}
	if p.game.Over() {
		lines = append(lines, p.result(p.match, p.game))
	}
	for _, seat := range []match.Seat{p.game.First, p.game.First.Other()} {
		lines = append(lines, p.accuracy(seat))
	}
	return strings.Join(lines, "\n")
}

func (p reviewPage) accuracy(seat match.Seat) string {
	values, a := with{"Player": p.player(seat)}, p.Accuracy[seat]
	switch {
	case a.Choices > 0:
		values["Found"], values["Choices"], values["Percent"] = number(a.Found), number(a.Choices), percent(a)
		return p.say("review.accuracy", values)
	case p.HadChance[seat], seat == p.game.Winner, len(p.Verdicts) < 2 && seat != p.game.First && !p.game.Position.Over():
		return p.say("review.no_choice", values)
	}
	return p.say("review.no_chance", values)
}

func percent(a referee.Accuracy) string { return number((200*a.Found + a.Choices) / (2 * a.Choices)) }

func (p reviewPage) moves() string {
	var lines []string
	for i, to := p.span(); i < to; i++ {
		verdict := p.Verdicts[i]
		key := map[referee.Quality]string{referee.Found: "review.found", referee.Mistake: "review.mistake"}[verdict.Quality]
		if key == "" {
			key = "review.move"
		}
		lines = append(lines, p.say(key, with{
			"Number": number(i + 1), "Player": p.mover(i), "Move": p.game.Plies[i].Move.String(),
			"Sizes": code(sizes(verdict.After)), "Better": verdict.Better.String(),
		}))
	}
	return strings.Join(lines, "\n")
}

// sizes prints a position without its rules, which a review names once.
func sizes(p game.Position) string {
	all := make([]string, p.Len())
	for i := range all {
		all[i] = number(p.Board(i).Size)
	}
	return clip(strings.Join(all, " "), 2*game.MaxBoards+8)
}

func (p reviewPage) footnote() string {
	if len(p.Verdicts) == 0 {
		return p.say("review.no_moves", nil)
	}
	from, to := p.span()
	plies := p.game.Plies[from:to]
	example := plies[max(0, slices.IndexFunc(plies, func(ply match.Ply) bool { return splits(ply.Move) }))]
	return strings.Join([]string{
		small(p.say("review.notation", with{"Move": example.Move.String(), "Deed": p.deed(example.Move, example.From)})),
		small(p.say("review.legend", nil)),
		small(p.say("review.retry", with{"Number": number(p.focus + 1)})),
		small(code(sizes(p.Verdicts[p.focus].Before))), // a line of its own, or a phone breaks it in two
	}, "\n")
}

func (p reviewPage) action(verb Verb, ply int, arg string) Action {
	return Action{Verb: verb, Match: p.match.ID, Turn: match.Turn{Game: p.number, Move: ply + 1}, Arg: arg}
}

func (p reviewPage) controls() (rows []Row) {
	if mistakes := p.mistakes(); len(mistakes) > 1 || len(mistakes) == 1 && mistakes[0] != p.focus {
		rows = append(rows, p.mistakeMenu(mistakes))
	}
	var row Row
	from, to := p.span()
	if from > 0 {
		row.Buttons = append(row.Buttons, p.button("previous", Quiet, p.action(DoReview, from-movesPerPage, "")))
	}
	if to < len(p.Verdicts) {
		row.Buttons = append(row.Buttons, p.button("next", Quiet, p.action(DoReview, to, "")))
	}
	row.Buttons = append(row.Buttons, p.button("retry", Main, p.action(DoRetry, p.focus, "")))
	if len(p.match.Games) > 1 {
		other := Action{Verb: DoReview, Match: p.match.ID, Turn: match.Turn{Game: 3 - p.number}}
		row.Buttons = append(row.Buttons, Button{Label: p.say("button.game", with{"Game": number(other.Turn.Game)}), Action: other})
	}
	return append(rows, row)
}

// mistakeMenu offers the mistakes nearest to the focus. An item's value is its move's number.
func (p reviewPage) mistakeMenu(mistakes []int) Row {
	at, _ := slices.BinarySearch(mistakes, p.focus)
	from := max(0, min(at-menuItems/2, len(mistakes)-menuItems))
	menu := &Menu{Placeholder: p.say("review.turning_points", nil), Action: p.action(DoReview, p.focus, "menu")}
	for _, i := range mistakes[from:min(from+menuItems, len(mistakes))] {
		values := with{"Number": number(i + 1), "Move": p.game.Plies[i].Move.String(), "Better": p.Verdicts[i].Better.String()}
		menu.Items = append(menu.Items, Item{Label: p.say("review.turning_point", values), Value: number(i + 1), Selected: i == p.focus})
	}
	return Row{Menu: menu}
}
