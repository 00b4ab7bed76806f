package tournament_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/tournament"
	"github.com/nimbot/nimbot/storage"
)

// tournamentWrites are the kinds of write that pair a round, score a set or end a tournament.
var tournamentWrites = []string{
	"UPDATE ON tournaments", "INSERT ON pairings", "UPDATE ON pairings", "INSERT ON tournament_players",
	"INSERT ON matches", "INSERT ON events", "INSERT ON seats", "INSERT ON results", "UPDATE ON cards", "INSERT ON cards",
}

// TestSimulationOfTournaments has two referees sweep at once, through failing writes and crashes, while players
// come and go, are forgotten or excluded, and admins step in. Each step is tried with a fault first.
// Every set must be made once and scored right, and all must end.
func TestSimulationOfTournaments(t *testing.T) {
	t.Parallel()
	for seed := *FirstSeed; seed < *FirstSeed+*Runs; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			inClub(t, func(c *club) {
				dice := rand.New(rand.NewPCG(seed, 1))
				var failures int
				for _, format := range []tournament.Format{tournament.RoundRobin, tournament.Swiss, tournament.Knockout} {
					players := 4 + dice.IntN(2)
					for i := range players {
						c.OK(c.Tables.Exclude(c.Context(), Hall.Guild, Person(i), false))
					}
					k := c.openCup(c.cupTerms(format), players)
					c.OK(ErrorOf(c.Tournaments.Start(c.Context(), k.id, tournament.Organiser{ID: Ada.ID})))
					for step := 0; !k.read().Over() || len(k.live()) > 0; step++ {
						if step > 300 {
							c.Fatalf("the %s is stuck: %+v", format, k.read())
						}
						unjam := c.DB.Jam(c.T, tournamentWrites[dice.IntN(len(tournamentWrites))], "true")
						err := k.stumble(dice, players)
						if unjam(); errors.Is(err, storage.ErrUnwritable) {
							failures++
						} else {
							c.OK(err)
						}
						if dice.IntN(10) == 0 {
							c.Restart(time.Second << dice.IntN(16))
						}
						c.OK(k.stumble(dice, players))
						if dice.IntN(8) == 0 {
							c.Sound()
						}
					}
					k.checkSets()
				}
				c.Sound()
				if failures == 0 {
					c.Error("no write failed, so nothing was tested")
				}
			})
		})
	}
}

// stumble takes a step in every live set, and then has two referees sweep. It returns what failed.
func (k cup) stumble(dice *rand.Rand, players int) error {
	ctx := k.Context()
	var errs []error
	note := func(err error) {
		if !errors.As(err, new(referee.Refusal)) {
			errs = append(errs, err)
		}
	}
	for _, m := range k.live() {
		switch luck := dice.IntN(50); {
		case luck == 0:
			note(ErrorOf(k.End(ctx, Hall.Guild, m.ID, len(m.Games))))
		case luck == 1:
			note(k.Tournaments.HoldSet(ctx, m))
		case luck == 2: // perhaps without a move
			note(ErrorOf(k.Resign(ctx, m.ID, m.Players[dice.IntN(2)].ID, len(m.Games))))
		case m.Held:
			note(k.Store.Posted(ctx, storage.Drawing{Match: m.ID, Message: referee.Message{ID: "board"}, Version: m.Version}))
		case len(m.Game().Plies) < 2:
			note(ErrorOf(k.MoveAtRandom(dice, m)))
		default:
			note(ErrorOf(k.Resign(ctx, m.ID, m.Players[dice.IntN(2)].ID, len(m.Games))))
		}
	}
	switch who := Person(dice.IntN(players + 1)); dice.IntN(60) {
	case 0:
		note(k.leave(who))
	case 1, 2, 3:
		note(k.join(who))
	case 4:
		note(k.Forget(who))
	case 5:
		note(k.Tables.Exclude(ctx, Hall.Guild, who, true))
	case 6:
		if dice.IntN(4) == 0 {
			note(ErrorOf(k.Tournaments.Cancel(ctx, k.id, tournament.Organiser{ID: Ada.ID})))
		}
	}
	time.Sleep(4 * time.Second)
	var sweeps [2]error
	var wg sync.WaitGroup
	for i, r := range []*referee.Referee{k.Referee, New(k.Store).Referee} {
		wg.Go(func() { sweeps[i] = r.Timekeeper(Whole).Sweep(ctx) })
	}
	wg.Wait()
	return errors.Join(append(errs, sweeps[:]...)...)
}

// checkSets compares a finished tournament with all the matches that were made for it.
func (k cup) checkSets() {
	t := k.read()
	for _, round := range t.Pairings {
		seen := make(map[string]bool)
		for _, p := range round {
			for _, player := range p.Players {
				Equal(k.club, "paired twice in a round", seen[player.ID], false)
				seen[player.ID] = player.ID != ""
			}
		}
	}
	for m, err := range k.Archive.Matches(k.Context()) {
		if k.OK(err); m.Tournament != k.id {
			continue
		}
		round := t.Pairings[m.Round-1]
		i := slices.IndexFunc(round, func(p tournament.Pairing) bool { return p.Match == m.ID })
		if i < 0 || !m.Over() {
			k.Fatalf("set %s of round %d is %s, and at place %d in it", m.ID, m.Round, m.Status, i)
		}
		if !round[i].Forfeit {
			Equal(k.club, "points", round[i].Points, m.Score())
		}
	}
}
