package storage

import (
	"context"
	"database/sql"
	"slices"

	"github.com/nimbot/nimbot/storage/internal/database"
)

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

// notify runs one of each ability's hooks.
func notify[T any](ctx context.Context, tx *sql.Tx, s *Store, of T, pick func(Ability) hook[T]) error {
	for _, a := range s.abilities {
		if run := pick(a); run != nil {
			if err := run(ctx, tx, of); err != nil {
				return err
			}
		}
	}
	return nil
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
