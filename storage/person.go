package storage

import (
	"context"
	"database/sql"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Member is a player in one server.
type Member struct{ Guild, Player string }

// A Person is a player with the user name that tells them from their namesakes.
type Person struct {
	Player
	Username string // empty if it is not known
}

// Person returns a member's names and whether they have left the server, or ErrNotFound.
func (s *Store) Person(ctx context.Context, m Member) (p Person, departed bool, err error) {
	p, err = database.One(ctx, s.db.Reader(), func(p *Person) []any { return []any{&p.ID, &p.Name, &p.Username, &departed} },
		`SELECT player_id, name, username, departed FROM members WHERE `+clause.IsMember, m.Player, m.Guild)
	return p, departed, err
}

// HasNamesake reports whether another member of a server has a name that looks like the player's.
func (s *Store) HasNamesake(ctx context.Context, guild string, p Player) (bool, error) {
	return database.Value[bool](ctx, s.db.Reader(),
		`SELECT EXISTS (SELECT 1 FROM members WHERE guild_id = $1 AND likeness = $3 AND player_id <> $2)
		OR EXISTS (SELECT 1 FROM members WHERE guild_id = $1 AND name = $4 AND username = '' AND player_id <> $2)`,
		guild, p.ID, Likeness(p.Name), p.Name)
}

// RenameMember stores a member's names. It stores nothing of someone who is no member.
func (s *Store) RenameMember(ctx context.Context, guild string, p Person) error {
	return s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		return database.Exec(ctx, tx, `UPDATE members SET name = $3, username = $4, likeness = $5 WHERE `+clause.IsMember, p.row(guild)...)
	})
}

func (p Person) row(guild string) []any {
	return []any{p.ID, guild, p.Name, p.Username, Likeness(p.Name)}
}

// savePerson makes someone a member, under their present names.
const savePerson = `INSERT INTO members (player_id, guild_id, name, username, likeness) VALUES ($1, $2, $3, $4, $5)
	ON CONFLICT (player_id, guild_id) DO UPDATE SET name = excluded.name, username = excluded.username, likeness = excluded.likeness`

// SetDeparted takes a member who has left a server off its leaderboards, or notes their return.
// Whether an admin has hidden them stays as it is.
func (s *Store) SetDeparted(ctx context.Context, m Member, departed bool) error {
	var b database.Batch
	b.Exec(`UPDATE members SET departed = $3 WHERE `+clause.IsMember, m.Player, m.Guild, database.Flag(departed))
	notify(&b, s, m, func(a Ability) hook[Member] { return a.OnListing })
	return s.db.WriteGuild(ctx, m.Guild, b.Run)
}

// ClaimLookUp notes that a member is looked up now. It returns false instead if they have been since a time.
func (s *Store) ClaimLookUp(ctx context.Context, m Member, since, now int64) (claimed bool, err error) {
	const due = clause.IsMember + ` AND (looked_up_at <= $3 OR looked_up_at - $4 + $3 > $4)` // or as far ahead, since the clock was set back
	if isDue, err := database.Exists(ctx, s.db.Reader(), `members WHERE `+due, m.Player, m.Guild, since, now); !isDue {
		return false, err
	}
	err = s.db.WriteGuild(ctx, m.Guild, func(ctx context.Context, tx *sql.Tx) error {
		return database.MustChange(ctx, tx, ErrNotFound, `UPDATE members SET looked_up_at = $4 WHERE `+due, m.Player, m.Guild, since, now)
	})
	return err == nil, IfNotFound(err, nil)
}

const saveMember = `INSERT INTO members (player_id, guild_id, name) VALUES ($1, $2, $3)
	ON CONFLICT (player_id, guild_id) DO UPDATE SET name = excluded.name WHERE members.username = ''`

// SaveMembers stores the players' names, unless [savePerson] has: a match's may be old, or tagged.
func SaveMembers(ctx context.Context, tx *sql.Tx, guild string, players []Player) error {
	var b database.Batch
	for _, p := range players {
		b.Exec(saveMember, p.ID, guild, p.Name)
	}
	return b.Run(ctx, tx)
}

// latinTwins spells Cyrillic and Greek letters as the Latin ones that they or their capitals look like.
// Likenesses are stored, so a change here needs a migration.
var latinTwins = strings.NewReplacer(strings.Split("аaвbеeкkмmнhоoрpсcтtуyхxѕsіiјjԁdһhԛqԝwαaβbεeζzηhιiκkμmνvοoρpτtυyχx", "")...)

// Likeness returns what is left of a name without its case, its spaces, its fancy or foreign letter forms and all that is invisible.
// Two names look the same if that is equal.
func Likeness(name string) string {
	const blankBraille = '\u2800'
	visible := strings.Map(func(r rune) rune {
		if r == blankBraille || unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, norm.NFKD.String(name))
	return latinTwins.Replace(cases.Fold().String(visible))
}
