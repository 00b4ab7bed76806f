package admin

import (
	"context"
	"slices"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/words"
)

const errRefundAndRestore serve.Refusal = "refund_and_restore"

func (f feature) exclude(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	user, ok := r.Options.User("user")
	if !ok || user.Bot {
		return serve.Reply{}, serve.ErrNotAPlayer
	}
	player, excluded := serve.AsPlayer(user), !r.Options.Bool("restore")
	refund := r.Options.Bool("refund")
	if refund && !excluded {
		return serve.Reply{}, errRefundAndRestore
	}
	was, err := f.tables.Excluded(ctx, r.Place.TableOwner(), player.ID)
	if err != nil {
		return serve.Reply{}, err
	}
	shown := player
	if err := f.referee.People.TellApart(ctx, r.Place.TableOwner(), &shown); err != nil {
		return serve.Reply{}, err
	}
	message := alreadySo(r.Voice, shown, excluded)
	if was != excluded {
		message, err = Excluded(r.Voice, shown, excluded), f.tables.Exclude(ctx, r.Place.TableOwner(), player, excluded)
	}
	if err != nil || !refund {
		return serve.Private(message), err
	}
	sets, err := f.tables.RefundOpponents(ctx, r.Place.TableOwner(), player.ID)
	message.Text += "\n" + refunded(r.Voice, sets)
	return serve.Private(message), err
}

func (f feature) askEndSeason(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	season, err := f.tables.Season(ctx, r.Place.TableOwner())
	return serve.Private(AskEndSeason(r.Voice, season)), err
}

func (f feature) endSeason(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	season, err := strconv.Atoi(r.Action.Arg)
	if err != nil {
		return serve.Reply{}, serve.ErrOutdated
	}
	return r.Again(SeasonEnded(r.Voice, season)), f.tables.EndSeason(ctx, r.Place.TableOwner(), season)
}

// autoLanguage is the choice that follows the server's setting in Discord.
const autoLanguage = "auto"

func (f feature) language(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	language := r.Options.String("language")
	if language == autoLanguage {
		language = ""
	} else if !slices.Contains(words.Languages(), language) {
		return serve.Reply{}, serve.ErrOutdated
	}
	return serve.Private(LanguageSet(r.Voice, language)), f.referee.SetLanguage(ctx, r.Place, language)
}
