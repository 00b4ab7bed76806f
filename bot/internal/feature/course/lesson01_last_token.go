package course

import (
	"fmt"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

func lastToken() lesson {
	const rule = "take 1-3"
	return lesson{name: "last_token", lost: lostByRounds, steps: []step{
		{name: "rules", rounds: 1, deal: boards(1, 2, 3, rule), playOut: true},
		{name: "four", rounds: 1, named: []string{"4 " + rule}, deal: boards(1, 2, 4, rule), ask: askCanWin},
		{name: "trap", rounds: 2, deal: boards(1, 5, 7, rule), playOut: true},
		{name: "eight", rounds: 1, deal: boards(1, 9, 11, rule), playOut: true},
		{name: "task", rounds: 1, named: []string{"21 " + rule}, deal: boards(1, 17, 23, rule), playOut: true},
	}}
}

// askCanWin is a verdict for a pupil who has not met "won" and "lost".
func askCanWin(s scene) question {
	q := verdictByPlay(s)
	q.options = []string{s.say("yes", nil), s.say("no", nil)}
	return q
}

// lostByRounds is for one board under "take 1-k", where each take can be made up to k+1.
func lostByRounds(v words.Voice, p game.Position) string {
	most, _ := heap.Of(p.Board(0).Rule).UpTo()
	if p.Over() {
		return v.Say("course.emptied", nil)
	}
	var pairs, sizes []string
	for take := int64(1); take <= most; take++ {
		pairs = append(pairs, fmt.Sprint(take, "+", most+1-take))
	}
	for size := p.Tokens(); size >= 0; size -= most + 1 {
		sizes = append(sizes, words.Number(size))
	}
	return v.Say("course.rounds", words.With{
		"Size": sizes[0], "Round": words.Number(most + 1), "Pairs": list(pairs), "Sizes": strings.Join(sizes, " → "),
	})
}
