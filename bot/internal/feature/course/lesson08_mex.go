package course

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

func mex() lesson {
	const rule = "take 1,3,4"
	anyList := func(d dice) string {
		return d.sizes(1, 6, 20) + " " + d.oneOf(rule, "take 1,2,4", "take 2,3,5", "take 1,4,6")
	}
	return lesson{
		name: "mex",
		lost: func(v words.Voice, p game.Position) string {
			return v.Say("course.mex.lost", words.With{"Size": games.Sizes(p)})
		},
		working: func(s scene) string { return valueTables(s).text },
		steps: []step{
			{name: "missing", rounds: 3, deal: anyList, ask: askMex},
			{name: "fill", rounds: 7, chained: true, deal: upwards(rule), ask: askValue},
			{name: "use", rounds: 2, deal: boards(1, 5, 13, rule), aid: valueTables},
			{name: "task", rounds: 8, chained: true, deal: upwards("take 1,4", "take 1,2,4", "take 1,2,6", "take 1,4,5", "take 1,3,6"), ask: askValue},
		},
	}
}

// askMex asks for the mex of a bare list: that of the values which a board's moves reach.
func askMex(s scene) question {
	q := askValue(s)
	q.figure = figure{}
	q.refute = func(answer int) string {
		q.values["Answer"] = q.options[answer]
		if _, reached := s.reach(); slices.Contains(reached, int64(answer)) {
			return s.say("mex.present", q.values)
		}
		return s.say("mex.smaller", q.values)
	}
	return q
}
