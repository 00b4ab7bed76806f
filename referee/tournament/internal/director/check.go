package director

import (
	"slices"

	"github.com/nimbot/nimbot/referee/tournament/internal/pairing"
	"github.com/nimbot/nimbot/storage/tournament"
)

// PairedRightly reports whether a stored round is the one that the rounds before it give.
func PairedRightly(t *tournament.Tournament, round int) bool {
	field := Field(t)
	field.Rounds = field.Rounds[:round-1]
	// Who was withdrawn at the time is not stored, but shows in the round: they are left out, or get nothing unplayed.
	for i := range t.Players {
		field.Withdrawn[pairing.Seed(i+1)] = true
	}
	var stored []pairing.Pairing
	for _, p := range t.Pairings {
		if p.Round != round {
			continue
		}
		paired := result(p)
		if p.Match != "" {
			paired = pairing.Pairing{Players: paired.Players}
		}
		for side, seed := range paired.Players {
			worthless := paired.Bye() && field.Format == pairing.RoundRobin
			field.Withdrawn[seed] = !paired.Contested() && !worthless && paired.Points[side] == 0 && paired.Through != seed
		}
		stored = append(stored, paired)
	}
	return slices.Equal(stored, field.Next())
}

// SettledRightly reports whether the right player went on from a set. One who is withdrawn now may have left during it, or later.
func SettledRightly(t *tournament.Tournament, p tournament.Pairing) bool {
	if pairing.Format(t.Format) != pairing.Knockout || t.Status == Cancelled && p.Through == 0 {
		return p.Through == 0
	}
	now := withdrawn(t, p)
	return slices.ContainsFunc([][2]bool{{}, {now[0], false}, {false, now[1]}, now}, func(left [2]bool) bool {
		return int(result(p).Decide(left, Thinking(p))) == p.Through
	})
}
