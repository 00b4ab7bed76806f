package tables

import (
	"context"
	"database/sql"
	"slices"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Tally changes the standings of some players in one season.
// Their server stays locked from reading to writing.
type Tally struct {
	Players []storage.Player
	Update  func(standings []Standing) // in the order of Players; it may be called more than once
	Scores  func(Standing) []Score
}

// A Score is where a standing puts its player on one leaderboard. It may expire, as a streak does.
type Score struct {
	Ranking  string
	Value    int64
	LapsesAt int64 // if not 0, when Value becomes Lapsed
	Lapsed   int64
}

// CountGame is the [storage.Step] that tallies the result of a change.
func (t Tally) CountGame(ctx context.Context, tx *sql.Tx, c storage.Change) error {
	return t.Apply(ctx, tx, c.Result.Guild, c.Result.Season, c.Result.Match)
}

// Apply runs a tally in a write that has its server to itself. Any new rating is recorded as coming from the given match.
func (t Tally) Apply(ctx context.Context, tx *sql.Tx, guild string, season int, match string) (err error) {
	if err := storage.SaveMembers(ctx, tx, guild, t.Players); err != nil {
		return err
	}
	entrant := func(i int) storage.Entrant {
		return storage.Entrant{Member: storage.Member{Guild: guild, Player: t.Players[i].ID}, Season: season}
	}
	before := make([]Standing, len(t.Players))
	for i := range before {
		if before[i], err = standing(ctx, tx, entrant(i)); err != nil {
			return err
		}
		if before[i] == (Standing{}) { // only a newcomer can have been forgotten
			if err := storage.ResumeExclusion(ctx, tx, entrant(i).Member); err != nil {
				return err
			}
		}
	}
	after := slices.Clone(before)
	t.Update(after)
	for i, s := range after {
		e := entrant(i)
		if err := saveStanding(ctx, tx, e, s); err != nil {
			return err
		}
		if err := saveScores(ctx, tx, e, t.Scores(s), t.Scores(before[i])); err != nil {
			return err
		}
		if s.Sets() > before[i].Sets() {
			err := database.Insert(ctx, tx, "ratings", `player_id, guild_id, season, set_number, match_id, `+ratingColumns,
				slices.Concat(e.Columns(), []any{s.Sets(), match}, s.Rating.Columns()))
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func saveStanding(ctx context.Context, tx *sql.Tx, e storage.Entrant, s Standing) error {
	if err := database.Exec(ctx, tx, `DELETE FROM standings WHERE `+clause.IsEntrant, e.Columns()...); err != nil {
		return err
	}
	return database.Insert(ctx, tx, "standings", `player_id, guild_id, season, `+standingColumns, append(e.Columns(), s.columns()...))
}

// saveScores stores the scores that differ from the old ones.
func saveScores(ctx context.Context, tx *sql.Tx, e storage.Entrant, scores, old []Score) error {
	for _, s := range scores {
		if slices.Contains(old, s) {
			continue
		}
		row := scoreRows{clause.IsEntrant + ` AND board = $4`, append(e.Columns(), s.Ranking)}
		if err := row.change(ctx, tx, `INSERT INTO scores (player_id, guild_id, season, board, score, lapses_at, lapsed_score, hidden)
			VALUES ($1, $2, $3, $4, $5, $6, $7, (SELECT `+clause.OffTables+` FROM members WHERE player_id = $1 AND guild_id = $2))
			ON CONFLICT (player_id, guild_id, season, board)
			DO UPDATE SET score = excluded.score, lapses_at = excluded.lapses_at, lapsed_score = excluded.lapsed_score`,
			append(e.Columns(), s.Ranking, s.Value, database.OrNull(s.LapsesAt), s.Lapsed)...); err != nil {
			return err
		}
	}
	return nil
}

// relist shows or hides a member's scores, as their row of members says.
func relist(ctx context.Context, tx *sql.Tx, m storage.Member) error {
	rows := scoreRows{clause.IsMember, []any{m.Player, m.Guild}}
	return rows.change(ctx, tx, `UPDATE scores SET hidden = (SELECT `+clause.OffTables+` FROM members WHERE `+clause.IsMember+`) WHERE `+clause.IsMember, rows.args...)
}

func forgetScores(ctx context.Context, tx *sql.Tx, player, alias string) error {
	if err := markRefundable(ctx, tx, player, alias); err != nil {
		return err
	}
	rows := scoreRows{`player_id = $1`, []any{player}}
	return rows.change(ctx, tx, `UPDATE scores SET player_id = $2, hidden = 1 WHERE player_id = $1`, player, alias)
}
