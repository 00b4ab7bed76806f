package admin

import (
	"cmp"
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

const (
	doAskEnd ui.Verb = "end?"
	doEnd    ui.Verb = "end"
)

// end finds the match with an id, or a player's only match or challenge in the server. Of several, it asks which.
func (f feature) end(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	id := cmp.Or(r.Action.Match, r.Options.String("match"))
	user, named := r.Options.User("user")
	if named == (id != "") {
		return serve.Reply{}, serve.ErrWhichMatch
	}
	if !named {
		return f.askEnd(ctx, r, id)
	}
	theirs, err := choose.Find(ctx, f.referee, r, user.ID)
	switch m := theirs.Only(); {
	case err != nil:
		return serve.Reply{}, err
	case m != nil:
		return f.askEnd(ctx, r, m.ID)
	case len(theirs.Matches) == 0:
		return serve.Reply{}, serve.ErrTheyHaveNoMatch
	}
	return theirs.Ask(choose.Question{
		Text:   r.Voice.Say("games.ask_end", words.With{"Player": r.Voice.Name(serve.AsPlayer(user))}),
		Action: func(m *referee.Match) ui.Action { return ui.On(m, doAskEnd) },
	}), nil
}

func (f feature) askEnd(ctx context.Context, r *serve.Request, id string) (serve.Reply, error) {
	m, err := f.referee.MatchIn(ctx, r.Place.TableOwner(), id)
	question, button := "admin.ask_end", "end_match"
	switch {
	case err != nil:
		return serve.Reply{}, err
	case m.Over():
		return serve.Reply{}, match.ErrOver
	case m.Status == match.Pending: // it can be made again, so nothing is lost
		return f.cancel(ctx, r, ui.On(m, doEnd))
	case m.Terms.Tournament:
		question, button = "admin.ask_redeal", "redeal"
	case m.Terms.Rated:
		question = "admin.ask_end_set"
	}
	return r.Again(r.Voice.Confirm(r.Voice.Say(question, r.Voice.Players(m)), button, ui.On(m, doEnd))), nil
}

func (f feature) endAnyway(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return f.cancel(ctx, r, r.Action)
}

func (f feature) cancel(ctx context.Context, r *serve.Request, on ui.Action) (serve.Reply, error) {
	m, err := f.referee.End(ctx, r.Place.TableOwner(), on.Match, on.Turn.Game)
	outcome := "admin.ended"
	switch {
	case errors.Is(err, referee.ErrStale):
		return serve.Reply{}, choose.ErrQuestionOver
	case err != nil:
		return serve.Reply{}, err
	case !m.Over():
		outcome = "admin.redealt"
	}
	return r.Again(ui.Message{Text: r.Voice.Say(outcome, r.Voice.Players(m))}), nil // the repair loop redraws its board
}
