package storage

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/mark"
)

// JustEnded covers the time between giving up a player's matches and forgetting them.
const JustEnded = time.Minute

const selectUnfinished = `SELECT id FROM matches WHERE host_id = $1 AND status = 'pending'
	UNION SELECT id FROM matches WHERE guest_id = $1 AND status = 'pending'
	UNION SELECT match_id FROM seats WHERE player_id = $1 AND ended_at IS NULL`

// Unfinished returns the ids of the pending and live matches that name a player, in all servers.
func (s *Store) Unfinished(ctx context.Context, player string) ([]string, error) {
	return database.Values[string](ctx, s.db.Reader(), selectUnfinished, player)
}

// BeginForgetting replaces a player's id with an alias, and erases their names, everywhere but in their past matches,
// which [Store.FinishForgetting] does. After it they are a newcomer. Their games stay, so that their opponents' records
// still add up, and so do marks of the limits that they have reached. Boards of matches that have just ended become stale.
// If they have an unfinished match it returns ErrConflict.
func (s *Store) BeginForgetting(ctx context.Context, player, alias string) error {
	if err := s.FinishForgetting(ctx, player); err != nil {
		return err
	}
	// Erasing holds up everyone's moves, so a repeated request must not do it again.
	known, err := s.knows(ctx, player)
	if err != nil || !known {
		return err
	}
	var b database.Batch
	b.RefuseIf(ErrConflict, `SELECT EXISTS (`+selectUnfinished+`)`, player)
	b.MustChange(ErrConflict, `INSERT INTO forgettings (player_id, alias, began_at) VALUES ($1, $2, $3)
		ON CONFLICT DO NOTHING`, player, alias, time.Now().UnixMilli())
	for _, a := range s.abilities {
		if a.Forget != nil {
			b.Add(func(ctx context.Context, tx *sql.Tx) error { return a.Forget(ctx, tx, player, alias) })
		}
		for _, table := range a.Aliased {
			b.Exec(`UPDATE `+table+` SET player_id = $2 WHERE player_id = $1`, player, alias)
		}
		for _, table := range a.Deleted {
			b.Exec(`DELETE FROM `+table+` WHERE player_id = $1`, player)
		}
	}
	// It reaches into every server, and no match of theirs may begin between the check and the erasure.
	return s.db.Write(ctx, database.Scope{Everything: true}, b.Run)
}

// knows reports whether anything is stored of a player.
func (s *Store) knows(ctx context.Context, player string) (bool, error) {
	var rows []string
	for _, a := range s.abilities {
		rows = append(rows, a.Traces...)
		for _, table := range slices.Concat(a.Aliased, a.Deleted) {
			rows = append(rows, table+" WHERE player_id")
		}
	}
	return database.Exists(ctx, s.db.Reader(), strings.Join(rows, ` = $1) OR EXISTS (SELECT 1 FROM `)+` = $1`, player)
}

// forgetMember erases a player's names, and leaves marks of their exclusions and of their last day's rated sets.
func forgetMember(ctx context.Context, tx *sql.Tx, player, alias string) error {
	type set struct {
		guild, host, guest string
		began              int64
	}
	recent, errSets := database.List(ctx, tx, func(s *set) []any { return []any{&s.guild, &s.host, &s.guest, &s.began} },
		`SELECT guild_id, host_id, guest_id, at FROM matches JOIN events ON match_id = id AND seq <= 2
		WHERE id IN (SELECT match_id FROM seats WHERE player_id = $1 AND ended_at > $2) AND rated = 1 AND kind = 'start' AND at > $2`,
		player, time.Now().UnixMilli()-DayMillis)
	excludedIn, errGuilds := database.Values[string](ctx, tx, `SELECT guild_id FROM members WHERE player_id = $1 AND `+isExcluded, player)
	if err := cmp.Or(errSets, errGuilds); err != nil {
		return err
	}
	var b database.Batch
	for _, s := range recent {
		b.Add(database.With(setMark(s.guild, s.host, s.guest).Save, s.began+DayMillis))
	}
	for _, guild := range excludedIn {
		b.Add(database.With(exclusionMark(Member{guild, player}).Save, 0))
	}
	b.Exec(`UPDATE members SET player_id = $2, name = '', username = '', likeness = '', hidden = 1 WHERE player_id = $1`, player, alias)
	return b.Run(ctx, tx)
}

func setMark(guild, a, b string) mark.Mark { return mark.Of(guild, "set "+min(a, b)+" "+max(a, b)) }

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
