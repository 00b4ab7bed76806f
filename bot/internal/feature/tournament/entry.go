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
	if t.Status == tournament.Running {
		s := newScreen(r.Voice, t)
		switch e, joined := s.Entrant(r.Player.ID); {
		case !joined || !s.stillIn(e):
			return serve.Reply{}, tournament.ErrNotJoined
		case e.Done:
			return serve.Reply{}, tournament.ErrDone
		default:
			return r.Again(r.Voice.Confirm(s.losses("leave", e), "leave_tournament", ui.Action{Verb: doLeaveAnyway, Match: t.Card.ID})), nil
		}
	}
	if len(t.Standings) > mostOnCard || r.MessagePrivate {
		return f.leaveAnyway(ctx, r)
	}
	_, err = f.tournaments.Leave(ctx, t.Card.ID, r.Player.ID)
	return serve.SameCard(t.Card.ID), err
}

// losses asks whether a player is to leave or be removed, and lists what that costs them.
func (s screen) losses(deed string, e tournament.Entrant) string {
	parts := []string{s.say("ask_"+deed, words.With{"Player": s.name(e.Player)})}
	add := func(applies bool, key string) {
		if applies {
			parts = append(parts, "- "+s.say("loss."+key, words.With{"Rank": words.Number(e.Rank), "Points": s.points(e.Points)}))
		}
	}
	p, seat := seatIn(s.round(s.Round), e.ID)
	playing, running := seat != match.Nobody && !p.Over, s.Status == tournament.Running
	add(playing, "set")
	add(playing && s.Terms.Rated && deed == "leave", "rating")
	add(running && s.ranked(), "place")
	add(running && !s.ranked(), "title")
	add(deed == "remove" || !s.Joinable, "return")
	return lines(parts...)
}

func (f feature) leaveAnyway(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	_, err := f.tournaments.Leave(ctx, r.Action.Match, r.Player.ID)
	return r.Again(ui.Message{Text: r.Voice.Say("tournament.you.withdrawn.left", nil)}), err
}
