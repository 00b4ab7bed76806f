// Package class stores problem sets, and the work of their pupils.
package class

import (
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Store is the part of a database that this package keeps.
type Store struct{ db database.Handle }

// New returns that part of a store.
func New(s *storage.Store) *Store { return &Store{s.SQL()} }

// Ability returns what package storage must do for these tables.
func Ability() storage.Ability {
	return storage.Ability{
		Others: []string{"problem_sets", "problems", "problem_secrets", "pupils", "pupil_answers"},
		Traces: []string{"problem_sets WHERE author_id", "pupils WHERE player_id"},
		Forget: forget,
	}
}

// problemSetLife is how long a set is kept after its close.
const problemSetLife = 90 * storage.DayMillis

// A ProblemSet is what a card of problems shows. Its ID is the card's.
type ProblemSet struct {
	ID, Guild, Author, Title string
	Posed, Closes            int64
	Closed                   bool
	Problems                 []Problem
	Parts                    []string // the keys of its positions, also without boards that cancel. They are written, and only [Store.HasPosed] reads them
}

// A Problem is a position with its solution, or only the setup from which positions are dealt.
type Problem struct {
	Setup   string
	Winning string // moves, with spaces between them
	More    bool   // there are others
	Secrets string // the keys of the positions that give it away, its own first, with spaces between them
}

const problemColumns = `setup, winning, more, secrets`

func (p *Problem) columns() []any { return []any{&p.Setup, &p.Winning, &p.More, &p.Secrets} }

// Add stores a set with its card, which gives its id, server and closing time.
// It returns ErrTooMany if the author has mostOpen open sets.
func (s *Store) Add(ctx context.Context, c storage.Card, set ProblemSet, mostOpen int) error {
	var b database.Batch
	b.RefuseIf(storage.ErrTooMany, `SELECT COUNT(*) >= $2 FROM problem_sets WHERE author_id = $1 AND closed_at = 0`, set.Author, mostOpen)
	b.Add(database.With(storage.InsertCard, c))
	b.Exec(`INSERT INTO problem_sets (id, guild_id, author_id, title, posed_at, parts) VALUES ($1, $2, $3, $4, $5, $6)`,
		c.ID, c.Guild, set.Author, set.Title, time.Now().UnixMilli(), strings.Join(set.Parts, " "))
	for i, p := range set.Problems {
		b.Exec(`INSERT INTO problems (set_id, number, `+problemColumns+`) VALUES ($1, $2, $3, $4, $5, $6)`,
			c.ID, i+1, p.Setup, p.Winning, database.Flag(p.More), p.Secrets)
	}
	b.Exec(indexSecrets, c.ID)
	return s.db.Write(ctx, database.Scope{Players: []string{set.Author}}, b.Run)
}

// ProblemSet returns the set with an id, or ErrNotFound.
func (s *Store) ProblemSet(ctx context.Context, id string) (ProblemSet, error) {
	return problemSet(ctx, s.db.Reader(), id)
}

func problemSet(ctx context.Context, q database.Querier, id string) (ProblemSet, error) {
	set, err := database.One(ctx, q, func(s *ProblemSet) []any {
		return []any{&s.ID, &s.Guild, &s.Author, &s.Title, &s.Posed, &s.Closes, &s.Closed}
	},
		`SELECT id, s.guild_id, author_id, title, posed_at, COALESCE(NULLIF(closed_at, 0), deadline, 0), closed_at <> 0
		FROM problem_sets s JOIN cards USING (id) WHERE id = $1`, id)
	if err == nil {
		set.Problems, err = database.List(ctx, q, (*Problem).columns, `SELECT `+problemColumns+` FROM problems WHERE set_id = $1 ORDER BY number`, id)
	}
	return set, err
}

// PosedBy returns the ID, Title and Posed of a member's sets, the latest first.
func (s *Store) PosedBy(ctx context.Context, m storage.Member) ([]ProblemSet, error) {
	return database.List(ctx, s.db.Reader(), func(s *ProblemSet) []any { return []any{&s.ID, &s.Title, &s.Posed} },
		`SELECT id, title, posed_at FROM problem_sets WHERE author_id = $1 AND guild_id = $2 ORDER BY posed_at DESC`, m.Player, m.Guild)
}

// Close ends the answering, if it has not ended. No answer is stored after it returns.
func (s *Store) Close(ctx context.Context, id string) error {
	return s.db.WriteRows(ctx, database.With(closeProblemSet, id))
}

func closeProblemSet(ctx context.Context, tx *sql.Tx, id string) error {
	if err := storage.HurryCard(ctx, tx, id); err != nil { // it waits for the answers under way
		return err
	}
	now := time.Now().UnixMilli()
	closed, err := database.Values[string](ctx, tx, `UPDATE problem_sets
		SET closed_at = COALESCE((SELECT deadline FROM cards WHERE id = $1 AND deadline < $2), $2) WHERE id = $1 AND closed_at = 0 RETURNING id`, id, now)
	if len(closed) == 0 {
		return err
	}
	if err := database.Exec(ctx, tx, `DELETE FROM problem_secrets WHERE set_id = $1`, id); err != nil {
		return err
	}
	return storage.SetCardDeadline(ctx, tx, id, now+problemSetLife)
}

// Expire deletes a set with its card and answers, if it has been closed for 90 days.
func (s *Store) Expire(ctx context.Context, id string) error {
	return s.db.Exec(ctx, `DELETE FROM cards WHERE id = $1 AND deadline <= $2
		AND EXISTS (SELECT 1 FROM problem_sets WHERE id = $1 AND closed_at <> 0)`, id, time.Now().UnixMilli())
}

// Each calls visit with every set and all the answers to it.
func Each(ctx context.Context, db storage.Snapshot, visit func(ProblemSet, []Pupil)) error {
	ids, err := database.Values[string](ctx, db.Tx, `SELECT id FROM problem_sets ORDER BY posed_at`)
	for _, id := range ids {
		set, err := problemSet(ctx, db.Tx, id)
		if err != nil {
			return err
		}
		all, err := pupils(ctx, db.Tx, `set_id = $1`, id)
		if err != nil {
			return err
		}
		visit(set, all)
	}
	return err
}

// KeyLength is how much of a fingerprint makes a key. The SQL here and in the migrations relies on it.
const KeyLength = 12

// indexSecrets gives each key of a new set's problems a row, until the set closes.
const indexSecrets = `INSERT INTO problem_secrets (fingerprint, set_id, number, near)
	WITH RECURSIVE split (set_id, number, near, rest) AS (
		SELECT set_id, number, 0, secrets FROM problems WHERE set_id = $1 AND secrets <> ''
		UNION ALL SELECT set_id, number, 1, substr(rest, 14) FROM split WHERE length(rest) > 12)
	SELECT substr(rest, 1, 12), set_id, number, MIN(near) FROM split GROUP BY 1, 2, 3`

// A Secret is an open problem that some position gives away, as it stands for one player.
type Secret struct {
	Set, Guild, Author string
	Opened, Here       bool // the player has opened its sheet; they ask in its channel
	Number             int
	Near               bool // the position is one move on, and not the problem's own
	Settled            bool // the player has answered it, or taken help
}

// Secrets returns what some keys give away, of the open problems of a member's server and of those whose sheet they
// have opened. With everywhere it adds those of all servers in which they are a member.
// Problems that have a key as their own come first. Then the order is that of the keys, and then the oldest first.
func (s *Store) Secrets(ctx context.Context, m storage.Member, channel string, everywhere bool, keys []string) ([]Secret, error) {
	// CROSS JOIN holds SQLite to this order of tables. Dealt problems have no rows in the index: a player has few.
	return database.List(ctx, s.db.Reader(), func(p *Secret) []any {
		return []any{&p.Near, new(int), new(int64), &p.Set, &p.Number, &p.Guild, &p.Author, &p.Settled, &p.Opened, &p.Here}
	}, `WITH RECURSIVE asked (at) AS (SELECT 1 UNION ALL SELECT at + 12 FROM asked WHERE at + 12 < length($4))
		SELECT near = 1, at, posed_at, s.id, k.number, guild_id, author_id, COALESCE(helped + answered_at, 0) > 0,
			EXISTS (SELECT 1 FROM pupils WHERE set_id = s.id AND player_id = $1), EXISTS (SELECT 1 FROM cards WHERE id = s.id AND channel_id = $5)
		FROM asked CROSS JOIN problem_secrets k CROSS JOIN problem_sets s
		LEFT JOIN pupil_answers a ON a.set_id = s.id AND a.player_id = $1 AND a.number = k.number
		WHERE fingerprint = substr($4, at, 12) AND s.id = k.set_id AND (guild_id = $2
			OR EXISTS (SELECT 1 FROM pupils WHERE set_id = s.id AND player_id = $1)
			OR $3 = 1 AND EXISTS (SELECT 1 FROM members WHERE guild_id = s.guild_id AND player_id = $1))
		UNION ALL
		SELECT substr(secrets, 1, 12) <> substr($4, at, 12), at, posed_at, s.id, number, guild_id, author_id, helped + answered_at > 0, 1 = 1, 1 = 0
		FROM pupils p CROSS JOIN problem_sets s CROSS JOIN pupil_answers a CROSS JOIN asked
		WHERE p.player_id = $1 AND s.id = p.set_id AND closed_at = 0 AND a.set_id = s.id AND a.player_id = $1
			AND secrets LIKE '%' || substr($4, at, 12) || '%'
		ORDER BY 1, 2, 3, 4, 5`, m.Player, m.Guild, database.Flag(everywhere), strings.Join(keys, ""), channel)
}

// Revealed reports whether a closed set of a member's server, which they have opened or which is in a given channel, gives one of some keys away.
func (s *Store) Revealed(ctx context.Context, m storage.Member, channel string, keys []string) (bool, error) {
	return database.Exists(ctx, s.db.Reader(), `cards CROSS JOIN problem_sets s CROSS JOIN problems p
		WHERE cards.guild_id = $2 AND s.id = cards.id AND closed_at <> 0 AND p.set_id = s.id AND secrets <> '' AND $4 LIKE '%' || substr(secrets, 1, 12) || '%'
		AND (channel_id = NULLIF($3, '') OR EXISTS (SELECT 1 FROM pupils WHERE set_id = s.id AND player_id = $1))`, m.Player, m.Guild, channel, strings.Join(keys, " "))
}

// HasPosed reports whether a player is the author of another set with one of some keys as a problem, or as a part of one.
func (s *Store) HasPosed(ctx context.Context, player, other, keys string) (bool, error) {
	posed, err := database.Values[string](ctx, s.db.Reader(), `SELECT parts FROM problem_sets WHERE author_id = $1 AND id <> $2
		UNION ALL SELECT substr(secrets, 1, 12) FROM problem_sets s CROSS JOIN problems p WHERE author_id = $1 AND s.id <> $2 AND p.set_id = s.id`, player, other)
	return slices.ContainsFunc(strings.Fields(strings.Join(posed, " ")), func(key string) bool { return strings.Contains(keys, key) }), err
}

// HasDealtProblem reports whether a pupil in a server has yet to answer a dealt problem whose own key this is.
func (s *Store) HasDealtProblem(ctx context.Context, guild, key string) (bool, error) {
	return database.Exists(ctx, s.db.Reader(), `pupil_answers CROSS JOIN problem_sets
		WHERE substr(secrets, 1, 12) = $2 AND answered_at = 0 AND id = set_id AND guild_id = $1 AND closed_at = 0`, guild, key)
}
