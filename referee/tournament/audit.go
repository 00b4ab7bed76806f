package tournament

import (
	"context"
	"maps"
	"slices"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
	"github.com/nimbot/nimbot/referee/tournament/internal/director"
	"github.com/nimbot/nimbot/referee/tournament/internal/pairing"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/tournament"
)

// A set is what both a tournament and its match know of a pairing.
type set struct {
	Tournament string
	Round      int
	Players    [2]string
	Points     [2]int
	Absent     [2]bool
}

// A scoreSheet holds the sets that were played for tournaments, by match, until their tournament claims them.
type scoreSheet struct {
	*archive.Audit
	played map[string]set
}

// Audit holds each tournament against its sets.
func Audit(a *archive.Audit) archive.Auditor {
	s := scoreSheet{a, make(map[string]set)}
	return archive.Auditor{Match: s.addMatch, End: s.checkAll}
}

func (s scoreSheet) addMatch(_ context.Context, _ storage.Match, m *referee.Match) error {
	if m.Tournament != "" {
		points, absent := m.Points()
		s.played[m.ID] = set{m.Tournament, m.Round, s.ids(m.Players[0].ID, m.Players[1].ID), points, absent}
	}
	return nil
}

func (s scoreSheet) checkAll(ctx context.Context) error {
	if err := db.Each(ctx, s.DB, func(t db.Tournament) {
		if !s.Erasing(t.Guild) {
			s.check(&t)
		}
	}); err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(s.played)) {
		s.Note("match %s: no round of its tournament holds it", id)
	}
	return nil
}

func (s scoreSheet) ids(host, guest string) [2]string {
	return [2]string{s.Alias(host), s.Alias(guest)}
}

// check pairs each round of a tournament again, and holds its points and winners against its matches.
func (s scoreSheet) check(t *db.Tournament) {
	for i, p := range t.Pairings {
		known := func(seed int) bool { return seed >= 0 && seed <= len(t.Players) }
		inOrder := p.Round == 1 && i == 0 || i > 0 && (p.Round == t.Pairings[i-1].Round || p.Round == t.Pairings[i-1].Round+1)
		if !known(p.Seeds[0]) || !known(p.Seeds[1]) || !inOrder || p.Match != "" && slices.Contains(p.Seeds[:], 0) {
			s.Note("tournament %s: pairing %d names a player or round that does not exist", t.ID, i+1)
			return
		}
	}
	for _, p := range t.Pairings {
		if p.Match != "" {
			s.checkSet(t, p)
		}
	}
	for round := 1; round <= director.Round(t); round++ {
		if !director.PairedRightly(t, round) {
			s.Note("tournament %s: round %d does not follow from the rounds before it", t.ID, round)
			return
		}
	}
	var stored, want []pairing.Seed
	for i, p := range t.Players {
		if p.Winner {
			stored = append(stored, pairing.Seed(i+1))
		}
	}
	if field := director.Field(t); t.Status == director.Finished {
		if want = field.Winners(); !field.Over() {
			s.Note("tournament %s: it has finished with rounds to play", t.ID)
		}
	}
	if !slices.Equal(stored, want) {
		s.Note("tournament %s: its winners are stored as seeds %v; the results say %v", t.ID, stored, want)
	}
	if t.Status == director.Running && t.Next == 0 && !slices.ContainsFunc(t.Pairings, func(p db.Pairing) bool { return !p.Settled }) {
		s.Note("tournament %s: it is running, but waits for nothing", t.ID)
	}
}

func (s scoreSheet) checkSet(t *db.Tournament, p db.Pairing) {
	stored := set{t.ID, p.Round, s.ids(t.Players[p.Seeds[0]-1].ID, t.Players[p.Seeds[1]-1].ID), p.Points, p.Absent}
	want, found := s.played[p.Match]
	delete(s.played, p.Match)
	switch {
	case !found:
		s.Note("tournament %s: its match %s is missing or damaged", t.ID, p.Match)
	case stored != want:
		s.Note("tournament %s: match %s is stored as %+v; the moves say %+v", t.ID, p.Match, stored, want)
	case p.Settled && p.Live:
		s.Note("tournament %s: match %s is settled, but still live", t.ID, p.Match)
	case p.Settled && !director.SettledRightly(t, p):
		s.Note("tournament %s: the wrong player went on from match %s", t.ID, p.Match)
	}
}
