package referee_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/nimbot/nimbot/referee"
)

func TestVerifyNamesEachProblem(t *testing.T) {
	const live = `(SELECT id FROM matches WHERE status = 'live')`
	for statement, want := range map[string]string{
		`SELECT 1`: "",
		`UPDATE events SET data = 'A9' WHERE data = 'A2'`:                        "event 2 (move A9)",
		`UPDATE matches SET status = 'finished' WHERE status = 'live'`:           "stored as finished",
		`UPDATE matches SET deadline = NULL`:                                     "has no deadline",
		`INSERT INTO events VALUES ('lost', 1, 'move', 0, 'A1', 1)`:              "of events refers to a missing row of matches",
		`DELETE FROM seats WHERE player_id = '2'`:                                "player 2 has no seat",
		`UPDATE seats SET ended_at = NULL WHERE player_id = '2'`:                 "player 2 is still seated",
		`UPDATE seats SET ended_at = 1`:                                          "player 1 has left",
		`UPDATE seats SET channel_id = 'attic'`:                                  "another channel",
		`INSERT INTO seats VALUES (` + live + `, '9', '', '', 1)`:                "player 9 has a seat",
		`UPDATE standings SET unaided_wins = 1`:                                  "player 2: the standings say won 1 (1 unaided), lost 1; the games say won 1 (0 unaided)",
		`DELETE FROM standings WHERE player_id = '1'`:                            "player 1: the standings say won 0",
		`INSERT INTO standings (guild_id, player_id, wins) VALUES ('8', '9', 3)`: "server 8, player 9",
	} {
		inClub(t, func(c *club) {
			terms := c.terms("3")
			terms.Rated = true
			set := c.must(c.Resign(c.Context(), c.begin(ben, terms).ID, ben.ID, 1))
			_, err := c.Hint(c.Context(), set.ID, ben.ID)
			c.ok(err)
			c.must(c.move(set, ben, "A3"))
			c.begin(perfect, c.terms("3 4 5")) // the next match replaces it
			c.must(c.move(c.begin(cy, c.terms("3 4 5")), ada, "A2"))
			c.must(c.offer(ben, anyone, attic))

			c.tamper(statement)
			audit, err := referee.Verify(c.Context(), c.store)
			c.ok(err)
			if got := strings.Join(audit.Problems, "\n"); !strings.Contains(got, want) || (got == "") != (want == "") {
				c.Errorf("after %s\ngot %q, want %q", statement, got, want)
			}
			if want == "" {
				equal(c, "matches and games", [2]int{audit.Matches, audit.Games}, [2]int{4, 4})
			}
		})
	}
}

func TestVerifyWhileGamesEnd(t *testing.T) {
	inClub(t, func(c *club) {
		done := make(chan struct{})
		var auditor sync.WaitGroup
		defer auditor.Wait()
		defer close(done)
		auditor.Go(func() {
			for {
				if audit, err := referee.Verify(c.Context(), c.store); err != nil || len(audit.Problems) > 0 {
					c.Errorf("found %q, %v", audit.Problems, err)
					return
				}
				select {
				case <-done:
					return
				default:
				}
			}
		})
		for range 20 {
			c.must(c.move(c.begin(ben, c.terms("3")), ada, "A3"))
		}
	})
}
