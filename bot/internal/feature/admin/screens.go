package admin

import (
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// Ended confirms that an admin has cancelled a match.
func Ended(v words.Voice, m *referee.Match) ui.Message {
	return ui.Message{Text: v.Say("admin.ended", v.Players(m))}
}

// Excluded confirms that a player is hidden on the tables, or restored.
func Excluded(v words.Voice, player match.Player, excluded bool) ui.Message {
	key := "admin.restored"
	if excluded {
		key = "admin.excluded"
	}
	return ui.Message{Text: v.Say(key, words.With{"Player": v.Name(player)})}
}

// alreadySo says that excluding or restoring a player had nothing to change.
func alreadySo(v words.Voice, player match.Player, excluded bool) ui.Message {
	key := "exclusion.never"
	if excluded {
		key = "exclusion.already"
	}
	return ui.Message{Text: v.Say(key, words.With{"Player": v.Name(player)})}
}

func refunded(v words.Voice, sets int) string {
	if sets == 0 {
		return v.Say("exclusion.no_refund", nil)
	}
	return v.Say("exclusion.refunded", words.With{"Sets": words.Number(sets)})
}

// AskEndSeason asks an admin whether to archive a season.
func AskEndSeason(v words.Voice, season int) ui.Message {
	return ui.Message{Text: v.Say("admin.ask_season", seasons(season)), Rows: []ui.Row{ui.Buttons(
		v.Button("new_season", ui.Danger, ui.Action{Verb: doEndSeason, Arg: words.Number(season)}),
		v.Button("never_mind", ui.Quiet, ui.Action{Verb: ui.Nothing}),
	)}}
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
