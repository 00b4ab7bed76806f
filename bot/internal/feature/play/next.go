package play

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/strategy"
	rules "github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
)

// afterwards returns the buttons of a match that is over. A win over the bot leads on to a harder level, and then to the next game.
func afterwards(v words.Voice, m *referee.Match) []ui.Row {
	review := v.Button("review", ui.Quiet, ui.Action{Verb: ui.Review, Match: m.ID})
	switch {
	case m.Tournament != "" && m.Status == match.Cancelled:
		return []ui.Row{ui.Buttons(toTournament(v, m, ui.Quiet))}
	case m.Tournament != "":
		return []ui.Row{ui.Buttons(toTournament(v, m, ui.Main), review)}
	case m.Status == match.Cancelled:
		return nil
	}
	row := ui.Buttons(v.Button("rematch", ui.Main, ui.On(m, doRematch)), review)
	level, againstBot := m.Players[match.Guest].Level()
	var next ui.Button
	switch all := rules.Deals(); {
	case !againstBot:
		return []ui.Row{row}
	case m.Game().Winner == match.Guest:
		lesson := words.Number(helpfulLesson(m.Game()))
		label := v.Say("button.helpful_lesson", words.With{"Lesson": lesson})
		return []ui.Row{row, ui.Buttons(ui.Button{Label: label, Action: ui.Action{Verb: ui.Lesson, Arg: lesson}}, anotherGame(v))}
	case level < strategy.Perfect:
		next = v.Button("harder", ui.Yes, ui.On(m, doHarder))
	default:
		deal := all[(slices.Index(all, m.Terms.Setup.Revealed(m.Game().Start).String())+1)%len(all)]
		name, _ := games.Offer(v, deal)
		next = ui.Button{Label: v.Say("button.next_game", words.With{"Game": name}), Style: ui.Yes, Action: ui.Action{Verb: doDeal, Arg: deal}}
	}
	row.Buttons[0].Style = ui.Quiet
	return []ui.Row{ui.Buttons(next, anotherGame(v)), row}
}

func anotherGame(v words.Voice) ui.Button {
	return v.Button("another_game", ui.Quiet, ui.Action{Verb: ui.AnotherGame})
}

// harder plays the game of a finished match against the next level.
func (f feature) harder(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	m, err := f.referee.Match(ctx, r.Action.Match)
	if err != nil {
		return serve.Reply{}, err
	}
	level, againstBot := m.Players[match.Guest].Level()
	if !againstBot || m.Game() == nil {
		return serve.Reply{}, serve.ErrOutdated
	}
	terms := match.Terms{Setup: m.Terms.Setup.Revealed(m.Game().Start)}
	return choose.PlayBot(ctx, f.referee, r, doPlayAnyway, min(level+1, strategy.Perfect), terms)
}

// listGames offers every game, with the player's stars in it.
func (f feature) listGames(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	_, standing, err := f.tables.Standing(ctx, r.Place.TableOwner(), r.Player.ID)
	menu := &ui.Menu{Placeholder: r.Voice.Say("next.menu", nil), Action: ui.Action{Verb: doDeal}}
	for _, deal := range rules.Deals() {
		name, line := games.Offer(r.Voice, deal)
		menu.Items = append(menu.Items, ui.Item{Label: games.Stars(tables.Stars(standing, deal)) + " " + name, Description: line, Value: deal})
	}
	stars := words.With{"Stars": words.Number(tables.AllStars(standing)), "Most": words.Number(len(menu.Items) * int(strategy.Perfect))}
	return r.Again(ui.Message{Text: r.Voice.Say("next.text", stars), Rows: []ui.Row{{Menu: menu}}}), err
}

// deal starts a game at the level of the player's next star in it, but not below the default.
func (f feature) deal(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	setup, err := notation.ParseSetup(r.Chosen())
	if err != nil {
		return serve.Reply{}, serve.ErrOutdated
	}
	_, standing, err := f.tables.Standing(ctx, r.Place.TableOwner(), r.Player.ID)
	if err != nil {
		return serve.Reply{}, err
	}
	level := min(max(strategy.Level(tables.Stars(standing, r.Chosen())+1), strategy.Medium), strategy.Perfect)
	return choose.PlayBot(ctx, f.referee, r, doPlayAnyway, level, match.Terms{Setup: setup})
}
