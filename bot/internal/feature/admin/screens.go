package admin

import (
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
)

// AskEndSeason asks an admin whether to archive a season.
func AskEndSeason(v words.Voice, season int) ui.Message {
	return v.Confirm(v.Say("admin.ask_season", seasons(season)), "new_season", ui.Action{Verb: doEndSeason, Arg: words.Number(season)})
}

// SeasonEnded confirms that a season is archived.
func SeasonEnded(v words.Voice, season int) ui.Message {
	return ui.Message{Text: v.Say("admin.season_ended", seasons(season))}
}

func seasons(ending int) words.With {
	return words.With{"Season": words.Number(ending), "Next": words.Number(ending + 1)}
}

// LanguageSet confirms a server's language. Blank means that it follows Discord's setting.
func LanguageSet(v words.Voice, language string) ui.Message {
	if language == "" {
		return ui.Message{Text: v.Say("admin.language_auto", nil)}
	}
	return ui.Message{Text: v.Say("admin.language", words.With{"Language": v.In(language).Language()})}
}
