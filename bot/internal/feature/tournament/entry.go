package tournament

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament"
)

func (f feature) join(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	t, err := f.tournaments.Join(ctx, r.Action.Match, r.Player)
	if clash, ok := errors.AsType[*tournament.ClashError](err); ok {
		other := words.With{"Name": r.Voice.TournamentName(clash.Other), "Channel": ui.Channel(clash.Other.Card.Place.Channel)}
		return serve.Private(ui.Message{Text: r.Voice.Say("tournament.clash", other)}), nil
	}
	if err != nil {
		return serve.Reply{}, err
	}
	// Where the card may not show the newcomer, they are told. A crowd then waits for no redraw of the card either.
	if t.Status != tournament.Open || len(t.Standings) > mostOnCard || r.MessagePrivate {
		return r.Again(ui.Message{Text: r.Voice.Say("tournament.you.in", nil)}), nil
	}
	return serve.SameCard(t.Card.ID), nil
}

func (f feature) leave(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	t, err := f.tournaments.Tournament(ctx, r.Action.Match)
	if err != nil {
		return serve.Reply{}, err
	}
	s, running := newScreen(r.Voice, t), t.Status == tournament.Running
	switch e, joined := s.Entrant(r.Player.ID); {
	case !running || s.confirmed(r, doLeaveAnyway):
	case !joined || e.Withdrawn:
		return serve.Reply{}, tournament.ErrNotJoined
	case e.Done:
		return serve.Reply{}, tournament.ErrDone
	default:
		return s.ask(r, s.losses("leave", e), "leave_tournament", doLeaveAnyway, ""), nil
	}
	_, err = f.tournaments.Leave(ctx, t.Card.ID, r.Player.ID)
	if running || len(t.Standings) > mostOnCard || r.MessagePrivate {
		return r.Again(ui.Message{Text: s.say("you.withdrawn.left", nil)}), err
	}
	return serve.SameCard(t.Card.ID), err
}

// ask puts a question, whose button notes the round.
func (s screen) ask(r *serve.Request, question, button string, yes ui.Verb, arg string) serve.Reply {
	return r.Again(s.voice.Confirm(question, button, ui.Action{Verb: yes, Match: s.Card.ID, Turn: match.Turn{Game: s.Round + 1}, Arg: arg}))
}

// confirmed reports whether a press answers [screen.ask] in the same round. In a later one more is at stake than
// the question said, so it is put again. Older buttons note no round.
func (s screen) confirmed(r *serve.Request, yes ui.Verb) bool {
	return r.Action.Verb == yes && (r.Action.Turn.Game == 0 || r.Action.Turn.Game == s.Round+1)
}

// losses asks whether a player is to leave or be removed, and lists what that costs them.
func (s screen) losses(deed string, e tournament.Entrant) string {
	parts := []string{s.say("ask_"+deed, words.With{"Player": s.name(e.Player)})}
	add := func(applies bool, key string) {
		if applies {
			parts = append(parts, "- "+s.say("loss."+key, words.With{"Rank": words.Number(e.Rank), "Points": s.points(e.Points)}))
		}
	}
	playing, running := s.playing(e.ID), s.Status == tournament.Running
	add(playing, "set")
	add(playing && s.Terms.Rated && deed == "leave", "rating")
	add(running && s.ranked(), "place")
	add(running && !s.ranked(), "title")
	add(deed == "remove" || !s.Joinable, "return")
	return ui.Lines(parts...)
}
