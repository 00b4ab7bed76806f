package contest

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/internal/explain"
	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/contest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/notation"
)

const (
	fewestRounds, usualRounds, mostRounds    = 3, 7, 20
	fewestSeconds, usualSeconds, mostSeconds = 10, 20, 60

	errTerms   serve.Refusal = "race_terms"
	errPrivate serve.Refusal = "race_private"
)

func (f feature) race(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	option := func(name string, repeated, usual int) int {
		n, _ := strconv.Atoi(r.Option(name, words.Number(cmp.Or(repeated, usual))))
		return n
	}
	rounds, seconds := option("rounds", r.Action.Turn.Game, usualRounds), option("seconds", r.Action.Turn.Move, usualSeconds)
	switch setup, err := f.game(ctx, r, notation.WordSurprise); {
	case err != nil:
		return serve.Reply{}, err
	case rounds < fewestRounds || rounds > mostRounds || seconds < fewestSeconds || seconds > mostSeconds:
		return serve.Reply{}, errTerms
	case r.ForcedPrivate:
		return serve.Reply{}, errPrivate
	default:
		card, err := f.contests.Race(ctx, r.Player.ID, r.Place, setup, rounds, seconds)
		return serve.NewCard(card), err
	}
}

func (f feature) start(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return serve.SameCard(r.Action.Match), f.contests.Start(ctx, r.Action.Match, r.Player.ID)
}

// answerRace says that an answer is in, but not whether it is right: that could be passed on.
func (f feature) answerRace(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	answer := answerOf(r)
	receipt, err := f.contests.AnswerRace(ctx, answer)
	text, refused := serve.Reason(r.Voice, err)
	if q := receipt.Question; err == nil {
		choice := ui.Escape(games.Choice(r.Voice, q.Position, q.Move(answer.Choice)))
		text = r.Voice.Say("race.receipt", words.With{"Choice": choice, "Points": words.Number(receipt.Points)})
	} else if !refused {
		return serve.Reply{}, err
	}
	return serve.Private(ui.Message{Text: text, Fleeting: true}), nil
}

func (f feature) drawRace(ctx context.Context, v words.Voice, card referee.Card) (shown live.Face, err error) {
	c, err := f.contests.Contest(ctx, card.ID)
	if err != nil {
		return shown, err
	}
	v = book.For(v)
	if shown.Message, err = f.raceScreen(ctx, v, c); err == nil && c.Stage != contest.Asking {
		shown.Nameless = shown.Text
		for _, p := range c.Players[:min(len(c.Players), onPodium)] {
			shown.Nameless = strings.Replace(shown.Nameless, racerName(v, match.Player(p.Player)), ui.Mention(p.ID), 1)
		}
	}
	return shown, err
}

func (f feature) raceScreen(ctx context.Context, v words.Voice, c contest.Contest) (ui.Message, error) {
	ends, answered, right := time.UnixMilli(c.Ends), 0, 0
	for _, p := range c.Players {
		if p.Round == c.Round {
			answered, right = answered+1, right+min(p.Gain, 1)
		}
	}
	facts := words.With{
		"Game": gameName(c), "Host": ui.Mention(c.Host), "Round": words.Number(c.Round), "Rounds": words.Number(c.Rounds), "Seconds": words.Number(c.Seconds),
		"When": ui.Relative(ends), "Time": ui.TimeOfDay(ends), "Answered": words.Number(answered), "Right": words.Number(right),
	}
	switch {
	case c.Stage == contest.Open:
		start := v.Button("start_race", ui.Yes, ui.Action{Verb: doStart, Match: c.Card.ID})
		return ui.Message{Text: v.Say("race.open", facts), Rows: []ui.Row{ui.Buttons(start)}}, nil
	case c.Stage == contest.Asking:
		return ask(v, c, doAnswerRace, v.Say("race.round", facts), v.Say("race.count", facts)), nil
	case c.Stage == contest.Showing && c.Round == 0:
		return ui.Message{Text: v.Say("race.ready", facts)}, nil
	case c.Stage == contest.Showing:
		why, err := explain.Why(ctx, v, f.engine, c.Question)
		above := ui.Lines(v.Say("race.shown", facts), strings.Join(leaders(v, c, 5), " · "))
		return position.Solution(v, c.Question, above, ui.Small(why), face.Look{Plain: c.Plain}), err
	}
	bookmark, err := f.referee.Bookmark(ctx, c.Setup)
	again := v.Button("again", ui.Main, ui.Action{Verb: doRace, Turn: match.Turn{Game: c.Rounds, Move: c.Seconds}, Arg: bookmark})
	key := "race.over"
	if c.Round == 0 {
		key = "race.unstarted"
	} else if c.Round < c.Rounds {
		key = "race.deserted"
	}
	return ui.Message{Text: ui.Lines(v.Say(key, facts), ui.Lines(leaders(v, c, onPodium)...)), Rows: []ui.Row{ui.Buttons(again)}}, err
}

// onPodium is how many the end of a race names.
const onPodium = 10

func racerName(v words.Voice, p match.Player) string { return v.ShortName(p, 16) }

// leaders names the first n with their points. Ties share a place, and only points earn a medal.
func leaders(v words.Voice, c contest.Contest, n int) (lines []string) {
	place := 0
	for i, p := range c.Players[:min(len(c.Players), n)] {
		if p.Points != c.Players[place].Points {
			place = i
		}
		mark := ui.Code(words.Number(place+1) + ".")
		if medals := []string{"🥇", "🥈", "🥉"}; place < len(medals) && p.Points > 0 {
			mark = medals[place]
		}
		lines = append(lines, mark+"\u00a0"+racerName(v, match.Player(p.Player))+"\u00a0**"+words.Number(p.Points)+"**")
	}
	return lines
}
