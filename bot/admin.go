package bot

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee"
)

func (b *Bot) end(ctx context.Context, r *request) (reply, error) {
	id := r.Options.String("match")
	user, named := r.Options.User("user")
	if named == (id != "") {
		return reply{}, present.ErrWhichMatch
	}
	if named {
		m, err := b.referee.Current(ctx, user.ID, r.place)
		if errors.Is(err, referee.ErrNoMatch) {
			err = present.ErrTheyHaveNoMatch
		}
		if err != nil {
			return reply{}, err
		}
		id = m.ID
	}
	m, err := b.referee.End(ctx, r.GuildID, id)
	if err != nil {
		return reply{}, err
	}
	return private(r.voice.Ended(m)), nil // the repair loop redraws its board
}

func (b *Bot) exclude(ctx context.Context, r *request) (reply, error) {
	user, ok := r.Options.User("user")
	if !ok || user.Bot {
		return reply{}, present.ErrNotAPlayer
	}
	player, excluded := asPlayer(user), !r.Options.Bool("restore")
	return private(r.voice.Excluded(player, excluded)), b.referee.Exclude(ctx, r.GuildID, player, excluded)
}

func (b *Bot) askEndSeason(ctx context.Context, r *request) (reply, error) {
	season, err := b.referee.Season(ctx, r.GuildID)
	return private(r.voice.AskEndSeason(season)), err
}

func (b *Bot) endSeason(ctx context.Context, r *request) (reply, error) {
	season, err := strconv.Atoi(r.action.Arg)
	if err != nil {
		return reply{}, present.ErrOutdated
	}
	return r.again(r.voice.SeasonEnded(season)), b.referee.EndSeason(ctx, r.GuildID, season)
}

// autoLanguage is the choice that follows the server's setting in Discord.
const autoLanguage = "auto"

func (b *Bot) language(ctx context.Context, r *request) (reply, error) {
	language := r.Options.String("language")
	if language == autoLanguage {
		language = ""
	} else if !slices.Contains(present.Languages(), language) {
		return reply{}, present.ErrOutdated
	}
	return private(r.voice.LanguageSet(language)), b.referee.SetLanguage(ctx, r.place, language)
}

func (b *Bot) export(ctx context.Context, r *request) (reply, error) {
	if !r.AppPermissions.Has(discord.AttachFiles) {
		return reply{}, present.ErrCannotAttach
	}
	results, err := b.referee.Results(ctx, r.GuildID, present.MostExported+1)
	return private(r.voice.Export(results)), err
}
