package words

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/tournament"
)

// TournamentName names a tournament by its format, if that is settled.
func (v Voice) TournamentName(t *tournament.Tournament) string {
	return v.Say("tournament.name."+cmp.Or(string(t.Terms.Format), "any"), nil)
}

// TournamentStage says in a few words how far a tournament has come.
func (v Voice) TournamentStage(t *tournament.Tournament) string {
	stage := string(t.Status)
	if t.Paused != "" && !t.Over() {
		stage = "paused"
	}
	return v.Say("tournament.stage."+stage, With{"Round": Number(max(t.Round, 1)), "Rounds": Number(t.Rounds)})
}

// LessThinking compares the thinking times of a knockout's set, for the named player who goes on.
func (v Voice) LessThinking(p referee.TieBreak, name string) string {
	var seconds [2]string
	for seat, used := range p.Thinking {
		seconds[seat] = strings.Replace(fmt.Sprintf("%.1f", used.Seconds()), ".", v.Say("tournament.decimal_mark", nil), 1)
	}
	return v.Say("tournament.on_time", With{"Player": name, "Less": seconds[p.GoesOn], "More": seconds[p.GoesOn.Other()]})
}
