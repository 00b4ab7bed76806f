package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// forgettingStep is how many matches one write gives an alias, since moves wait behind it.
const forgettingStep = 50

// A forgetting is an erasure under way. The player's tables bear the alias, and their past matches follow in steps.
// No game of theirs ends meanwhile, so each match that is over and still names them is an old one.
type forgetting struct {
	player, alias string
	began         int64
}

func forgettings(ctx context.Context, q database.Querier) ([]forgetting, error) {
	return database.List(ctx, q, func(f *forgetting) []any { return []any{&f.player, &f.alias, &f.began} },
		`SELECT player_id, alias, began_at FROM forgettings ORDER BY began_at`)
}

// Aliases returns the alias of each player who is partly forgotten.
func (s Snapshot) Aliases(ctx context.Context) (map[string]string, error) {
	all, err := forgettings(ctx, s.Tx)
	aliases := make(map[string]string)
	for _, f := range all {
		aliases[f.player] = f.alias
	}
	return aliases, err
}

// FinishForgetting completes what [Store.BeginForgetting] began for some players, or with none given for all.
// Call it before storing the end of a game. If it is cut short, call it again.
func (s *Store) FinishForgetting(ctx context.Context, players ...string) error {
	all, err := forgettings(ctx, s.db.Reader())
	for _, f := range all {
		if len(players) == 0 || slices.Contains(players, f.player) {
			err = errors.Join(err, s.finish(ctx, f))
		}
	}
	return err
}

func (s *Store) finish(ctx context.Context, f forgetting) error {
	// Newest first, for those boards are in sight. If another caller has finished, the matches are new ones.
	matches, err := s.db.Scan(ctx, `SELECT id FROM matches WHERE (host_id = $1 OR guest_id = $1) AND status NOT IN ('pending', 'live')
		AND EXISTS (SELECT 1 FROM forgettings WHERE alias = $2) ORDER BY created_at DESC`, f.player, f.alias)
	if err != nil {
		return err
	}
	for step := range slices.Chunk(matches, forgettingStep) {
		err := s.db.Write(ctx, database.Scope{Players: []string{f.player}}, func(ctx context.Context, tx *sql.Tx) error { return f.step(ctx, tx, step) })
		if err != nil {
			return err
		}
	}
	if err := s.db.Exec(ctx, `DELETE FROM forgettings WHERE alias = $1`, f.alias); err != nil {
		return err
	}
	s.db.Scrub(context.WithoutCancel(ctx))
	return nil
}

// step gives the alias to all rows of some matches.
func (f forgetting) step(ctx context.Context, tx *sql.Tx, matches []string) error {
	// The list has a fixed length, so that each statement is prepared once.
	args, places := make([]any, 2+forgettingStep), make([]string, forgettingStep)
	for i := range places {
		args[2+i], places[i] = matches[min(i, len(matches)-1)], fmt.Sprint("$", 3+i)
	}
	// With || '' the database finds the rows by match, and does not walk all of the player's at every step.
	in := ` || '' = $1 AND %s IN (` + strings.Join(places, ", ") + `)`
	inMatches, ofMatches := fmt.Sprintf(in, "id"), fmt.Sprintf(in, "match_id")

	// A board may have been drawn with the name since the player resigned, or be on its way.
	args[0], args[1] = f.player, f.began-JustEnded.Milliseconds()
	if err := database.Exec(ctx, tx, `UPDATE matches SET version = version + 1
		WHERE (CASE WHEN host_id = $1 THEN host_id ELSE guest_id END)`+inMatches+`
		AND (shown_version < version OR EXISTS (SELECT 1 FROM events WHERE match_id = id AND at >= $2))`, args...); err != nil {
		return err
	}
	// A stale board may be out of reach without its token. The redraw that takes the name off it drops the token.
	const dropToken = `board_token = CASE WHEN shown_version < version THEN board_token ELSE '' END`
	// A bot game is in its player's language, unless the server's is fixed.
	const dropLanguage = `own_locale = '', locale = CASE WHEN own_locale = '' THEN locale
		ELSE COALESCE((SELECT language FROM guilds WHERE guilds.guild_id = matches.guild_id), '') END`
	// It names $2 as well, since PostgreSQL must know the type of every argument.
	const either = `(CASE WHEN host_id IN ($1, $2) THEN host_id ELSE guest_id END)`
	args[1] = f.alias
	return database.ExecAll(ctx, tx, []string{
		`UPDATE results SET winner_id = $2 WHERE winner_id` + ofMatches,
		`UPDATE results SET loser_id = $2 WHERE loser_id` + ofMatches,
		`UPDATE ratings SET player_id = $2 WHERE player_id` + ofMatches,
		// The id of a friends' chat says who is in it.
		`UPDATE seats SET channel_id = '' WHERE ` + clause.InChat + ` AND match_id IN (SELECT id FROM matches WHERE ` + either + inMatches + `)`,
		`UPDATE matches SET channel_id = '', board_channel_id = '', locale = CASE WHEN host_id = $1 THEN '' ELSE locale END
			WHERE ` + clause.InChat + ` AND ` + either + inMatches,
		// The id of a direct message's channel identifies its user as well as their own does.
		`UPDATE seats SET player_id = $2, channel_id = CASE WHEN guild_id = '' THEN '' ELSE channel_id END WHERE player_id` + ofMatches,
		`UPDATE matches SET host_id = $2, host_name = '', channel_id = '', locale = '', own_locale = '', board_channel_id = '',
			board_message_id = '', board_token = '', plain = 0, shown_version = version WHERE guild_id = '' AND host_id` + inMatches,
		`UPDATE matches SET host_id = $2, host_name = '', ` + dropLanguage + `, ` + dropToken + `, plain = ` + eitherPlain + ` WHERE host_id` + inMatches,
		`UPDATE matches SET guest_id = $2, guest_name = '', ` + dropToken + `, plain = ` + eitherPlain + ` WHERE guest_id` + inMatches,
	}, args...)
}
