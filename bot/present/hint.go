package present

import (
	"strings"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// Hint words as much of a hint as its step allows.
func (v Voice) Hint(h referee.Hint) Message {
	size := h.Analysis.Position.Board(h.Move.Board).Size
	values := moveValues(h.Move, size)
	values["Deed"] = v.deed(h.Move, size)
	outlook := "hint.loss"
	if h.Analysis.Win {
		outlook = "hint.win"
	}
	lines := []string{
		small(v.say("hint.title", with{"Step": number(h.Step), "Steps": number(match.HintSteps)})),
		v.say(outlook+number(h.Step), values),
	}
	if h.Step < match.HintSteps {
		next := v.button("next_hint", Quiet, on(h.Match, DoHint))
		return Message{Text: strings.Join(lines, "\n"), Rows: []Row{buttons(next)}}
	}
	return Message{Text: strings.Join(append(lines, v.hintReason(h), small(v.say("hint.more", nil))), "\n")}
}

func (v Voice) hintReason(h referee.Hint) string {
	after := h.After
	switch {
	case after.Position.Over() && h.Analysis.Win:
		return v.say("hint.why_last", nil)
	case after.Position.Over():
		return v.say("hint.why_forced", nil)
	case !h.Analysis.Win && after.More:
		return v.say("hint.trap_wide", nil)
	case !h.Analysis.Win:
		return v.count("hint.trap", int64(len(after.WinningMoves)), nil)
	case h.Analysis.Searched:
		return v.say("hint.why_searched", nil)
	}
	values := with{"Before": xorOf(h.Analysis.Values, h.Analysis.Sum, 0), "After": xorOf(after.Values, after.Sum, 0)}
	switch {
	case after.Sum != 0:
		return v.say("hint.why_misere", values)
	case after.Position.Misere():
		return v.say("hint.why_misere_large", values)
	case len(after.Values) == 1:
		return v.say("hint.why_single", nil)
	}
	return v.say("hint.why", values)
}
