package storage

import "testing"

func TestMatchIsPlainWhileEitherPlayerChoosesSo(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		check(t, s.Commit(ctx, challenge("a", "ada", "ben")), nil)
		for _, step := range []struct {
			player        string
			choice, plain bool
			version       int64
		}{{"eve", true, false, 1}, {"ben", true, true, 2}, {"ada", true, true, 2}, {"ben", false, true, 2}, {"ada", false, false, 3}} {
			check(t, s.SetPlain(ctx, step.player, step.choice), nil)
			h, err := s.Header(ctx, "a")
			check(t, err, nil)
			if h.Plain != step.plain || h.Version != step.version {
				t.Fatalf("after %+v: plain is %v at version %d", step, h.Plain, h.Version)
			}
		}
	})
}

func TestOnlyAWinAgainstTheBotBeatsIt(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		check(t, s.Commit(ctx, challenge("a", "ada", "ben")), nil)
		for i, pair := range [][2]string{{"ada", "ben"}, {"bot:easy", "ada"}, {"ada", "bot:easy"}} {
			check(t, s.db.Exec(ctx, `INSERT INTO results (match_id, game, guild_id, season, winner_id, loser_id, ended_at)
				VALUES ('a', $1, '', 1, $2, $3, 0)`, i+1, pair[0], pair[1]), nil)
			beaten, err := s.HasBeatenBot(ctx, "ada")
			check(t, err, nil)
			if beaten != (i == 2) {
				t.Errorf("after %s beat %s: %v", pair[0], pair[1], beaten)
			}
		}
	})
}
