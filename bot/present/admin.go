package present

import (
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// Ended confirms that an admin has cancelled a match.
func (v Voice) Ended(m *referee.Match) Message {
	return Message{Text: v.say("admin.ended", v.names(m))}
}

// Excluded confirms that a player is hidden on the tables, or restored.
func (v Voice) Excluded(player match.Player, excluded bool) Message {
	key := "admin.restored"
	if excluded {
		key = "admin.excluded"
	}
	return Message{Text: v.say(key, with{"Player": v.name(player)})}
}

// AskEndSeason asks an admin whether to archive a season.
func (v Voice) AskEndSeason(season int) Message {
	return Message{Text: v.say("admin.ask_season", seasons(season)), Rows: []Row{buttons(
		v.button("new_season", Danger, Action{Verb: DoEndSeason, Arg: number(season)}),
		v.button("cancel", Quiet, Action{Verb: DoNothing}),
	)}}
}

// SeasonEnded confirms that a season is archived.
func (v Voice) SeasonEnded(season int) Message {
	return Message{Text: v.say("admin.season_ended", seasons(season))}
}

func seasons(ending int) with { return with{"Season": number(ending), "Next": number(ending + 1)} }

// LanguageSet confirms a server's language. Blank means that it follows Discord's setting.
func (v Voice) LanguageSet(language string) Message {
	if language == "" {
		return Message{Text: v.say("admin.language_auto", nil)}
	}
	return Message{Text: v.say("admin.language", with{"Language": v.Describe("language.language." + language)})}
}
