// Package storage keeps matches, cards, members and servers, on SQLite or PostgreSQL.
// It knows nothing of the rules of the game. Times are Unix milliseconds.
//
// [Open] a [Store] with the path of a file or a postgres:// URL. A match is a [Header] and a log of
// events. Read it with [Store.Match], and store all that one action does with [Store.Commit], which
// returns [ErrConflict] if the match has changed meanwhile. [Store.View] reads the whole database
// as it stood at one moment.
//
// An ability keeps its SQL in a package under this one, and says in an [Ability] what this one must do for it.
// The functions here that take a transaction or a querier are for those packages.
//
// Each query is written once and runs on both databases. What differs between them, such as
// opening, locking and backup, is in internal/sqlite and internal/postgres.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/sqlite"
)

// Errors that callers tell apart with [errors.Is].
var (
	ErrNotFound    = database.ErrNotFound // no such record
	ErrConflict    = database.Refuse("the match changed meanwhile")
	ErrIDTaken     = database.Refuse("the match id is taken")
	ErrChallenged  = database.Refuse("a challenge between the two is already pending")
	ErrSeatTaken   = database.Refuse("the players already have a match in the channel")
	ErrAttemptUsed = database.Refuse("the player made the one attempt before being forgotten")
	ErrTooMany     = database.Refuse("the limit is reached")
	ErrMalformed   = database.ErrMalformed  // a stored value has the wrong type
	ErrUnwritable  = database.ErrUnwritable // the database has failed, as on a full disk or a lost server
)

// IfNotFound returns another error, or nil, in place of ErrNotFound.
func IfNotFound(err, instead error) error {
	if errors.Is(err, ErrNotFound) {
		return instead
	}
	return err
}

// DayMillis is the length of a day.
const DayMillis = int64(24 * time.Hour / time.Millisecond)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	db        database.Handle
	abilities []Ability
}

// Close finishes the writes under way, and closes the database.
func (s *Store) Close() error { return s.db.Close() }

// Ping reads a small table, to show that the database answers. For a SQLite file it also reports
// ErrMoved, ErrFull and ErrCorrupt. It is quick, so in a large file only a later call finds corruption.
func (s *Store) Ping(ctx context.Context) error {
	if file, ok := s.db.DB.(*sqlite.DB); ok {
		if err := file.Health(); err != nil {
			return err
		}
	}
	_, err := database.Value[int64](ctx, s.db.Reader(), `SELECT COUNT(*) FROM shards`)
	return sqlite.WithCause(err)
}

// An Ability says what a [Store] must do for the tables of a package under this one. Any field may be empty.
type Ability struct {
	// Each of its tables is in one of these lists. When a player is forgotten, the rows with their player_id get the
	// alias in the first, which is for those that leaderboards are recounted from, and are deleted in the second.
	Aliased, Deleted, Others []string

	// Traces says where else to look for a player who is no member, such as "pupils WHERE player_id".
	Traces []string
	// Forget runs before Aliased and Deleted change.
	Forget func(ctx context.Context, tx *sql.Tx, player, alias string) error
	// Erasures delete a server's rows, but for those that go with their card.
	Erasures []Erasure

	// These run inside the write that they are named after.
	OnPosted, OnSetAside  hook[string] // given the match; one that is set aside still has its seats
	OnLanguage            hook[string] // given the server
	OnExcluded, OnListing hook[Member] // the second after any change to whether they are hidden or have left
}

type hook[T any] func(context.Context, *sql.Tx, T) error

// notify adds one of each ability's hooks to a batch.
func notify[T any](b *database.Batch, s *Store, of T, pick func(Ability) hook[T]) {
	for _, a := range s.abilities {
		if run := pick(a); run != nil {
			b.Add(database.With(run, of))
		}
	}
}

// SQL returns the database, for the packages under this one.
func (s *Store) SQL() database.Handle { return s.db }

// ownTables are this package's. They come after every ability's, whose rows rely on members and cards.
func ownTables() Ability {
	return Ability{
		Deleted: []string{"settings"},
		Others: []string{"matches", "events", "seats", "results", "ratings", "cards", "guilds", "members", "forgettings",
			"marks", "mark_key", "removals", "visited_servers", "shards", "days_served"},
		Traces:   []string{"matches WHERE host_id", "matches WHERE guest_id", "members WHERE player_id"},
		Forget:   forgetMember,
		Erasures: []Erasure{EraseBy("player_id", "members"), EraseBy("id", "cards"), EraseBy("hash", "marks")},
	}
}

// unclaimed returns the tables that the migrations create and no ability lists.
// It does not ask the database, in which a host's tools may keep tables too.
func unclaimed(abilities []Ability) []string {
	tables := database.SchemaTables()
	for _, a := range abilities {
		own := slices.Concat(a.Aliased, a.Deleted, a.Others)
		tables = slices.DeleteFunc(tables, func(name string) bool { return slices.Contains(own, name) })
	}
	return tables
}
