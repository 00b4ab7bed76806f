package admin

import (
	"context"
	"slices"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/words"
)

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
