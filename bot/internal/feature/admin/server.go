package admin

import (
	"context"
	"slices"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
)

func (f feature) askEndSeason(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	season, err := f.tables.Season(ctx, r.Place.TableOwner())
	question := r.Voice.Say("admin.ask_season", seasons(season))
	return serve.Private(r.Voice.Confirm(question, "new_season", ui.Action{Verb: doEndSeason, Arg: words.Number(season)})), err
}

func (f feature) endSeason(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	season, err := strconv.Atoi(r.Action.Arg)
	if err != nil {
		return serve.Reply{}, serve.ErrOutdated
	}
	return r.Again(ui.Message{Text: r.Voice.Say("admin.season_ended", seasons(season))}), f.tables.EndSeason(ctx, r.Place.TableOwner(), season)
}

func seasons(ending int) words.With {
	return words.With{"Season": words.Number(ending), "Next": words.Number(ending + 1)}
}

// autoLanguage is the choice that follows the server's setting in Discord.
const autoLanguage = "auto"

func (f feature) language(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	language := r.Options.String("language")
	text := r.Voice.Say("admin.language", words.With{"Language": r.Voice.In(language).Language()})
	if language == autoLanguage {
		language, text = "", r.Voice.Say("admin.language_auto", nil)
	} else if !slices.Contains(words.Languages(), language) {
		return serve.Reply{}, serve.ErrOutdated
	}
	return serve.Private(ui.Message{Text: text}), f.referee.SetLanguage(ctx, r.Place, language)
}
