package admin

import (
	"cmp"
	"context"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
)

const (
	doExclude  ui.Verb = "exclude" // the Match is the player, and the Arg is withRefund or empty
	withRefund string  = "refund"

	errRefundAndRestore serve.Refusal = "refund_and_restore"
)

// exclude acts at once, unless restoring the player would not undo all that it does.
func (f feature) exclude(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	user, ok := r.Options.User("user")
	restore, refund := r.Options.Bool("restore"), r.Options.Bool("refund")
	switch {
	case !ok || user.Bot:
		return serve.Reply{}, serve.ErrNotAPlayer
	case refund && restore:
		return serve.Reply{}, errRefundAndRestore
	}
	player, answer := serve.AsPlayer(user), ui.Action{Verb: doExclude, Match: user.ID}
	entered, err := f.tournaments.Entered(ctx, user.ID)
	var losses []string
	for _, t := range entered {
		if t.Card.Place.Guild == r.Place.Guild {
			losses = append(losses, r.Voice.Say("exclusion.ask_tournament", words.With{"Channel": ui.Channel(t.Card.Place.Channel)}))
		}
	}
	if refund {
		answer.Arg, losses = withRefund, append(losses, r.Voice.Say("exclusion.ask_refund", nil))
	}
	switch {
	case err != nil:
		return serve.Reply{}, err
	case restore || losses == nil:
		return f.setExcluded(ctx, r, player, !restore, false)
	}
	err = f.referee.People.TellApart(ctx, r.Place.TableOwner(), &player)
	question := r.Voice.Say("exclusion.ask", words.With{"Player": r.Voice.Name(player)}) + "\n" + strings.Join(losses, "\n")
	return serve.Private(r.Voice.Confirm(ui.Clip(question, ui.MaxText), "exclude", answer)), err
}

func (f feature) excludeAnyway(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	person, _, err := f.referee.People.LatestNames(ctx, r.Place.TableOwner(), match.Player{ID: r.Action.Match})
	if err != nil {
		return serve.Reply{}, err
	}
	return f.setExcluded(ctx, r, match.Player(person.Player), true, r.Action.Arg == withRefund)
}

func (f feature) setExcluded(ctx context.Context, r *serve.Request, player match.Player, excluded, refund bool) (serve.Reply, error) {
	guild := r.Place.TableOwner()
	was, err := f.tables.Excluded(ctx, guild, player.ID)
	if err == nil && was != excluded {
		err = f.tables.Exclude(ctx, guild, player, excluded)
	}
	if err == nil {
		err = f.referee.People.TellApart(ctx, guild, &player)
	}
	key := map[[2]bool]string{{false, false}: "never", {false, true}: "done", {true, false}: "restored", {true, true}: "already"}[[2]bool{was, excluded}]
	lines := []string{r.Voice.Say("exclusion."+key, words.With{"Player": r.Voice.Name(player)})}
	if err == nil && refund {
		var sets int
		if sets, err = f.tables.RefundOpponents(ctx, guild, player.ID); sets > 0 {
			lines = append(lines, r.Voice.Say("exclusion.refunded", words.With{"Sets": words.Number(sets)}))
		} else {
			lines = append(lines, r.Voice.Say("exclusion.no_refund", nil))
		}
	}
	theirs, failure := f.referee.UnfinishedMatches(ctx, player.ID, r.Place)
	for _, m := range theirs {
		if excluded && m.Status == match.Live && m.Terms.Rated && !m.Terms.Tournament {
			lines = append(lines, r.Voice.Say("exclusion.live_set", words.With{"Match": m.ID}))
		}
	}
	return r.Again(ui.Message{Text: strings.Join(lines, "\n")}), cmp.Or(err, failure)
}
