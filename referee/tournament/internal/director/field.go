package director

import (
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee/tournament/internal/pairing"
	"github.com/nimbot/nimbot/storage/tournament"
)

// Field returns a tournament's players and results as package pairing takes them.
func Field(t *tournament.Tournament) pairing.Tournament {
	field := pairing.Tournament{
		Format: pairing.Format(t.Format), Players: len(t.Players), Length: t.Rounds,
		Withdrawn: make(map[pairing.Seed]bool), Rounds: make([][]pairing.Pairing, Round(t)),
	}
	for i, p := range t.Players {
		if p.Withdrawn {
			field.Withdrawn[pairing.Seed(i+1)] = true
		}
	}
	for _, p := range t.Pairings {
		field.Rounds[p.Round-1] = append(field.Rounds[p.Round-1], result(p))
	}
	return field
}

func result(p tournament.Pairing) pairing.Pairing {
	return pairing.Pairing{
		Players: [2]pairing.Seed{pairing.Seed(p.Seeds[0]), pairing.Seed(p.Seeds[1])},
		Points:  p.Points, Forfeit: Forfeit(p), Through: pairing.Seed(p.Through),
	}
}

// Forfeit reports whether a player of a pairing was withdrawn beforehand, did not turn up, or was removed.
// A set that they left after moving counts as played, or leaving and rejoining could raise their own tie-breaks.
func Forfeit(p tournament.Pairing) bool {
	return p.Seeds[1] != 0 && p.Match == "" || p.Absent[0] || p.Absent[1] || p.Removed
}

// Thinking returns how long each clock of a set has run.
func Thinking(p tournament.Pairing) [2]time.Duration {
	return [2]time.Duration{time.Duration(p.Thinking[0]) * time.Millisecond, time.Duration(p.Thinking[1]) * time.Millisecond}
}

// Round returns the number of the latest round, or 0 before the first.
func Round(t *tournament.Tournament) int {
	if len(t.Pairings) == 0 {
		return 0
	}
	return t.Pairings[len(t.Pairings)-1].Round
}

// Find returns a player's index in a tournament's list, or -1.
func Find(t *tournament.Tournament, player string) int {
	return slices.IndexFunc(t.Players, func(p tournament.Player) bool { return p.ID == player })
}

// Done reports whether the player with an index has no set left, under way or to come. Leaving then changes nothing.
func Done(t *tournament.Tournament, i int) bool {
	unsettled := func(p tournament.Pairing) bool { return !p.Settled && slices.Contains(p.Seeds[:], i+1) }
	field := Field(t)
	if field.Format == pairing.Knockout { // while a round is played, not all who will go on are known
		out := func(p tournament.Pairing) bool {
			return p.Settled && slices.Contains(p.Seeds[:], i+1) && (p.Through != i+1 || p.Round == t.Rounds)
		}
		return slices.ContainsFunc(t.Pairings, out)
	}
	return t.Status != Open && !slices.ContainsFunc(t.Pairings, unsettled) && field.Done(pairing.Seed(i+1))
}

// Waiting reports whether a set waits for its board to be posted.
func Waiting(t *tournament.Tournament) bool {
	return slices.ContainsFunc(t.Pairings, func(p tournament.Pairing) bool { return p.Live && p.Board.ID == "" })
}

func playing(t *tournament.Tournament) bool {
	return slices.ContainsFunc(t.Pairings, func(p tournament.Pairing) bool { return p.Live })
}

// withdrawn says which players of a set are out of the tournament.
func withdrawn(t *tournament.Tournament, p tournament.Pairing) [2]bool {
	return [2]bool{t.Players[p.Seeds[0]-1].Withdrawn, t.Players[p.Seeds[1]-1].Withdrawn}
}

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
