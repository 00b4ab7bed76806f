package words

import (
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/referee/review"
)

// Notice returns the fixed short message "notice." + key.
func (v Voice) Notice(key string) ui.Message { return ui.Message{Text: v.Say("notice."+key, nil)} }

// Players fills the placeholders that name a match and its players.
func (v Voice) Players(m *referee.Match) With {
	return With{"Host": v.Name(m.Players[match.Host]), "Guest": v.Name(m.Players[match.Guest]), "Match": m.ID}
}

// Result names the winner of a game and the reason.
func (v Voice) Result(m *referee.Match, g *match.Game) string {
	key := "result." + Reason(g)
	if g.Reason == match.NoMove && g.Position.Misere() {
		key = "result.misere"
	}
	return v.Say(key, With{"Winner": v.Name(m.Players[g.Winner]), "Loser": v.Name(m.Players[g.Winner.Other()])})
}

// Reason ends the key of a sentence on how a game was decided.
func Reason(g *match.Game) string {
	if g.Left {
		return match.Left
	}
	return string(g.Reason)
}

// Rating prints a rating, with a question mark while it is provisional.
func Rating(r rating.Rating) string {
	if r.Provisional {
		return Number(r.Value) + "?"
	}
	return Number(r.Value)
}

// ProvisionalNote is the footnote that explains a rating's question mark.
func (v Voice) ProvisionalNote() string { return ui.Small(v.Say("table.rating.provisional", nil)) }

// Percent prints an accuracy, rounded to the nearest. It needs at least one choice.
func Percent(a review.Accuracy) string { return Number((200*a.Found + a.Choices) / (2 * a.Choices)) }
