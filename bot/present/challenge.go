package present

import (
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

func (v Voice) challenge(m *referee.Match) Message {
	key, values := "challenge.open", v.names(m)
	controls := []Button{v.button("accept", Yes, on(m, DoAccept))}
	if guest := m.Players[match.Guest].ID; guest != "" {
		key, values["Guest"] = "challenge.direct", mention(guest)
		if m.RematchOf != "" {
			key = "challenge.rematch"
		}
		controls = append(controls, v.button("decline", Quiet, on(m, DoDecline)))
	}
	controls = append(controls, v.button("cancel", Quiet, on(m, DoWithdraw)))

	lines := []string{
		v.say(key, values),
		v.setup(m.Terms.Setup),
		v.starter(m) + " " + v.say("challenge.clock", with{"Clock": v.duration(m.Terms.Clock)}),
		small(v.say("challenge.footnote", with{"When": relative(m.Deadline), "Match": m.ID})),
	}
	if m.Terms.Rated {
		lines = slices.Insert(lines, 1, v.say("set.terms", nil))
	}
	return Message{Text: strings.Join(lines, "\n"), Rows: []Row{buttons(controls...)}}
}

func (v Voice) setup(s game.Setup) string {
	if p, given := s.Position(); given {
		return v.tokens(p) + "\n" + v.rules(p)
	}
	return v.deal(s) + " " + v.goal(s.Misere())
}

func (v Voice) deal(s game.Setup) string {
	if s.Mixed() {
		return v.say("challenge.deal_mixed", nil)
	}
	return v.say("challenge.deal", with{"Rule": v.rule(s.Rule())})
}

func (v Voice) starter(m *referee.Match) string {
	switch first := m.Terms.First; {
	case first == match.Nobody:
		return v.say("challenge.first_random", nil)
	case m.Players[first].ID == "":
		return v.say("challenge.first_acceptor", nil)
	default:
		return v.say("challenge.first", with{"Player": v.name(m.Players[first])})
	}
}

// duration prints a clock in its largest whole unit.
func (v Voice) duration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d%day == 0:
		return v.count("duration.days", int64(d/day), nil)
	case d%time.Minute == 0:
		return v.count("duration.minutes", int64(d/time.Minute), nil)
	}
	return v.count("duration.seconds", int64(d/time.Second), nil)
}
