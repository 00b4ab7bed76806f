package tournament

import (
	"context"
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
	switch {
	case err != nil:
		return serve.Reply{}, err
	case s.Terms.Rated && s.playing(r.Player.ID) && s.Paused == "" && !r.IsAdmin(): // or it would be a way out of a lost set
		return r.Again(ui.Message{Text: s.say("cancel_own_set", nil)}), nil
	case len(s.Standings) > 0 && !s.confirmed(r, doCancelAnyway):
		question := s.say("ask_cancel_"+string(s.Status), words.With{"Count": words.Number(len(s.Standings))})
		return s.ask(r, question, "cancel_tournament", doCancelAnyway, ""), nil
	}
	_, err = f.tournaments.Cancel(ctx, s.Card.ID, organiser(r))
	return r.Again(ui.Message{Text: s.say("cancelled", nil)}), err
}

// remove lists who is still in, asks about the one who is picked, and then takes them out.
func (f feature) remove(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	s, err := f.organised(ctx, r)
	if err != nil {
		return serve.Reply{}, err
	}
	if host, plays := s.Entrant(r.Player.ID); plays && !host.Withdrawn && s.Status == tournament.Running && !r.IsAdmin() {
		return serve.Reply{}, tournament.ErrRival // before they have picked anyone
	}
	switch e, picked := s.Entrant(r.Chosen()); {
	case !picked && r.Chosen() == "":
	case !picked || e.Withdrawn: // a second press, or they have left meanwhile
		return r.Again(ui.Message{Text: s.say("out_already", nil)}), nil
	case !s.confirmed(r, doRemoveAnyway):
		return s.ask(r, s.losses("remove", e), "remove", doRemoveAnyway, e.ID), nil
	default:
		_, err = f.tournaments.Remove(ctx, s.Card.ID, e.ID, organiser(r))
		return r.Again(ui.Message{Text: s.say("removed", words.With{"Player": s.name(e.Player)})}), err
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
