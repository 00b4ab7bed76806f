package tournament

import (
	"context"
	"errors"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament"
)

func organiser(r *serve.Request) tournament.Organiser {
	return tournament.Organiser{ID: r.Player.ID, Admin: r.IsAdmin()}
}

func (f feature) start(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	_, err := f.tournaments.Start(ctx, r.Action.Match, organiser(r))
	return serve.SameCard(r.Action.Match), err
}

func (f feature) resume(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	_, err := f.tournaments.Resume(ctx, r.Action.Match, organiser(r))
	return serve.SameCard(r.Action.Match), err
}

// organised returns the tournament of a press, if that is by an organiser and it is under way.
func (f feature) organised(ctx context.Context, r *serve.Request) (screen, error) {
	t, err := f.tournaments.Tournament(ctx, r.Action.Match)
	switch {
	case err != nil:
	case t.Over():
		err = tournament.ErrOver
	case t.Host.ID != r.Player.ID && !r.IsAdmin():
		err = tournament.ErrNotOrganiser
	}
	return newScreen(r.Voice, t), err
}

func (f feature) cancel(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	s, err := f.organised(ctx, r)
	if err != nil {
		return serve.Reply{}, err
	}
	if len(s.Standings) == 0 {
		return f.cancelAnyway(ctx, r)
	}
	question := s.say("ask_cancel_"+string(s.Status), words.With{"Count": words.Number(len(s.Standings))})
	return r.Again(r.Voice.Confirm(question, "cancel_tournament", ui.Action{Verb: doCancelAnyway, Match: s.Card.ID})), nil
}

func (f feature) cancelAnyway(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	_, err := f.tournaments.Cancel(ctx, r.Action.Match, organiser(r))
	return r.Again(ui.Message{Text: r.Voice.Say("tournament.cancelled", nil)}), err
}

// remove lists who is still in and, once one of them is picked, asks.
func (f feature) remove(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	s, err := f.organised(ctx, r)
	if err != nil {
		return serve.Reply{}, err
	}
	if e, picked := s.Entrant(r.Chosen()); picked {
		return r.Again(r.Voice.Confirm(s.losses("remove", e), "remove", ui.Action{Verb: doRemoveAnyway, Match: s.Card.ID, Arg: e.ID})), nil
	}
	in, _ := partition(s.Standings, s.stillIn)
	m := ui.Message{Text: s.say("remove_whom", words.With{"Count": words.Number(len(in))})}
	for some := range slices.Chunk(in, ui.MaxItems) {
		menu := &ui.Menu{Placeholder: r.Voice.Say("button.players", nil), Action: ui.Action{Verb: doRemove, Match: s.Card.ID, Turn: match.Turn{Move: len(m.Rows)}}}
		for _, e := range some {
			menu.Items = append(menu.Items, ui.Item{Label: r.Voice.PlainName(e.Player), Value: e.ID})
		}
		m.Rows = append(m.Rows, ui.Row{Menu: menu})
	}
	return r.Again(m), nil
}

func (f feature) removeAnyway(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	_, err := f.tournaments.Remove(ctx, r.Action.Match, r.Action.Arg, organiser(r))
	if errors.Is(err, tournament.ErrNotJoined) { // a second press, or they have left meanwhile
		err = nil
	}
	return r.Again(ui.Message{Text: r.Voice.Say("tournament.removed", nil)}), err
}
