package club_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/nimbot/nimbot/referee/internal/clubtest"
)

func TestVerifyNamesEachProblem(t *testing.T) {
	const live = `(SELECT MIN(id) FROM matches WHERE status = 'live')`
	for statement, want := range map[string]string{
		`SELECT 1`: "",
		`UPDATE events SET data = 'A9' WHERE data = 'A2'`:                                                       "event 2 (move A9)",
		`UPDATE matches SET status = 'finished' WHERE status = 'live'`:                                          "stored as finished",
		`UPDATE matches SET deadline = NULL`:                                                                    "has no deadline",
		`INSERT INTO events VALUES ('lost', 1, 'move', 0, 'A1', 1)`:                                             "of events refers to a missing row of matches",
		`DELETE FROM seats WHERE player_id = '2'`:                                                               "player 2 has no seat",
		`UPDATE seats SET ended_at = NULL WHERE player_id = '2' AND match_id IN (SELECT match_id FROM ratings)`: "player 2 is still seated",
		`UPDATE seats SET ended_at = 1`:                                                                         "player 1 has left",
		`UPDATE seats SET channel_id = 'attic'`:                                                                 "another channel",
		`INSERT INTO seats VALUES (` + live + `, '9', '', '', 1)`:                                               "player 9 has a seat",
		`UPDATE standings SET unaided_wins = 7`:                                                                 "player 2: the standings say UnaidedWins:7;",
		`UPDATE standings SET rating = rating + 1`:                                                              "player 1: the standings say",
		`UPDATE standings SET streak = 9`:                                                                       "player 1: the standings say",
		`DELETE FROM standings WHERE player_id = '1'`:                                                           "Puzzles:0 Solved:0",
		`UPDATE standings SET guild_id = '8'`:                                                                   "server 8, season 1, player 1",
		`UPDATE scores SET score = score + 1 WHERE board = 'rating'`:                                            "player 1: the leaderboards say",
		`UPDATE scores SET hidden = 1 WHERE player_id = '2'`:                                                    "player 2: the leaderboards say",
		`DELETE FROM scores WHERE board = 'puzzle'`:                                                             "player 1: the leaderboards say",
		`UPDATE ratings SET rating = rating + 1`:                                                                "player 1 is rated",
		`UPDATE ratings SET set_number = 2`:                                                                     "player 1 is rated",
		`DELETE FROM ratings WHERE player_id = '2'`:                                                             "player 2 has no rating",
		`UPDATE results SET winner_id = loser_id, loser_id = winner_id`:                                         "the result of game 1",
		`UPDATE results SET season = 2`:                                                                         "season 2, player 1: the standings say",
		`DELETE FROM results WHERE game = 2`:                                                                    "but 1 results are stored",
		`UPDATE answers SET correct = 1 - correct`:                                                              "is marked wrongly",
		`UPDATE answers SET move = ''`:                                                                          "is marked wrongly",
		`UPDATE harder_answers SET correct = 1 - correct`:                                                       "is marked wrongly",
		`UPDATE census SET players = 5`:                                                                         "the ranks by wins",
		`UPDATE results SET ruling = 'counts'`:                                                                  "the result of game 2",
		`UPDATE ratings SET refund = 5, refund_after = 1`:                                                       "player 1 was refunded 5",
		`DELETE FROM entries`:                                                                                   "player 1: the standings say",
	} {
		inClub(t, func(c *club) {
			if c.DB.IsPostgres() && strings.Contains(want, "missing row") {
				c.Skip("the server refuses such a row")
			}
			c.PlaySet(Ada, Ben, Ben, Ada)
			c.Beat(Ada, Ben, Hall)
			for !c.Today(Ada, "").Analysis.Win {
				time.Sleep(Day)
			}
			c.Answer(Ada, Hall.Guild, true)
			rounds, err := c.Puzzles.Today(c.Context(), Ada, Hall.Guild)
			c.OK(err)
			c.OK(ErrorOf(c.Puzzles.Solve(c.Context(), rounds[1].ID, Ada, Hall.Guild, Choice(rounds[1], true))))
			c.Begin(Perfect, c.Terms("3 4 5")) // the next match replaces it
			c.Must(c.Play(c.Begin(Cy, c.Terms("3 4 5")), Ada, "A2"))
			c.Must(c.Offer(Ben, Anyone, Attic))

			c.Tamper(statement)
			audit, err := c.Archive.Verify(c.Context())
			c.OK(err)
			if got := strings.Join(audit.Faults, "\n"); !strings.Contains(got, want) || (got == "") != (want == "") {
				c.Errorf("after %s\ngot %q, want %q", statement, got, want)
			}
			if want == "" {
				Equal(c, "matches and games", [2]int{audit.Matches, audit.Games}, [2]int{5, 5})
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
				if audit, err := c.Archive.Verify(c.Context()); err != nil || len(audit.Faults) > 0 {
					c.Errorf("found %q, %v", audit.Faults, err)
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
			c.Must(c.Play(c.Begin(Ben, c.Terms("3")), Ada, "A3"))
		}
	})
}
