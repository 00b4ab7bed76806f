// Package people knows who plays where: their names, how namesakes are told apart, who has left a server,
// and whether the bot is in it.
package people

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// A Directory is safe for concurrent use.
type Directory struct {
	reserved []string // likenesses
	store    *storage.Store
	met      *lru.Cache[storage.Member, acquaintance]
	hosts    *lru.Cache[string, time.Time] // servers with the bot, and when the store was last told so
}

// New returns the directory of a store.
func New(store *storage.Store) *Directory {
	met, _ := lru.New[storage.Member, acquaintance](2048) // fails only if the size is not positive
	hosts, _ := lru.New[string, time.Time](2048)
	return &Directory{store: store, met: met, hosts: hosts}
}

// A Person is a player as Discord presents them in one server.
type Person struct {
	match.Player
	Username string // tells them from others of the same name
	Locale   string // of their bot games; it may be empty
}

func (p Person) stored() storage.Person {
	return storage.Person{Player: storage.Player(p.Player), Username: p.Username}
}

// An acquaintance is a person whom the directory has met lately. It spares a query on each use of the bot.
type acquaintance struct {
	Person
	settled bool // the store has been told of their names, and that they are in the server
}

// Meet tells the directory who is about to act in a server, and whom they name. It needs this to tell namesakes apart,
// and to play a bot game in its player's language. A user who had left the server returns to its tables.
// Only the first meeting and a change of name cost a query, and nothing is stored of someone who has never played.
func (d *Directory) Meet(ctx context.Context, guild string, user Person, named ...Person) error {
	for _, p := range named {
		who := storage.Member{Guild: guild, Player: p.ID}
		// Discord may leave out a named user's names, which must not erase those that are known.
		if known, _ := d.met.Get(who); p.Name != "" && known.stored() != p.stored() {
			d.met.Add(who, acquaintance{Person: p})
		}
	}
	who := storage.Member{Guild: guild, Player: user.ID}
	known, _ := d.met.Get(who)
	d.met.Add(who, acquaintance{user, true}) // before the query, so that a departure stored meanwhile undoes it
	if guild == "" || known.settled && known.stored() == user.stored() {
		return nil
	}
	err := d.settle(ctx, who, user)
	if err != nil {
		d.met.Add(who, acquaintance{Person: user})
	}
	return err
}

// settle brings what is stored of a member who is in the server up to date.
func (d *Directory) settle(ctx context.Context, who storage.Member, p Person) error {
	stored, departed, err := d.store.Person(ctx, who)
	if err == nil && departed {
		err = d.store.SetDeparted(ctx, who, false)
	}
	if err == nil && stored != p.stored() {
		err = d.store.RenameMember(ctx, who.Guild, p.stored())
	}
	return storage.IfNotFound(err, nil)
}

// lookUpPause is the least time between two look-ups of one member for the tables.
const lookUpPause = time.Hour

// ClaimLookUp reports whether to ask Discord now if a player is still in a server. It says so once an hour at most.
// The answer goes to [Directory.NoteNames] or [Directory.NoteDeparture].
func (d *Directory) ClaimLookUp(ctx context.Context, guild, player string) (bool, error) {
	now := time.Now()
	return d.store.ClaimLookUp(ctx, storage.Member{Guild: guild, Player: player}, now.Add(-lookUpPause).UnixMilli(), now.UnixMilli())
}

// NoteNames takes the names of a member who has been looked up, if their user name is not known yet.
func (d *Directory) NoteNames(ctx context.Context, guild string, p Person) error {
	stored, _, err := d.store.Person(ctx, storage.Member{Guild: guild, Player: p.ID})
	if err != nil || stored.Username != "" || p.Username == "" {
		return err
	}
	return d.store.RenameMember(ctx, guild, p.stored())
}

// NoteDeparture hides a player who has left a server from its tables, until the directory meets them there again.
func (d *Directory) NoteDeparture(ctx context.Context, guild, player string) error {
	who := storage.Member{Guild: guild, Player: player}
	err := d.store.SetDeparted(ctx, who, true)
	if known, ok := d.met.Peek(who); ok {
		d.met.Add(who, acquaintance{Person: known.Person})
	}
	return err
}

// AsMet returns a player with the user name under which they were last met, without a query.
func (d *Directory) AsMet(guild string, player match.Player) storage.Person {
	known, _ := d.met.Peek(storage.Member{Guild: guild, Player: player.ID})
	return Person{Player: player, Username: known.Username}.stored()
}

// Locale returns the language in which a player was last met, or "".
func (d *Directory) Locale(guild, player string) string {
	known, _ := d.met.Get(storage.Member{Guild: guild, Player: player})
	return known.Locale
}

// visitPause is how long a server that has the bot is taken to be stored as such.
const visitPause = time.Minute

// NoteVisit tells the directory how the app is being used in a server. A server's matches follow that,
// and the erasure of one that has removed the bot is put off.
func (d *Directory) NoteVisit(ctx context.Context, guild string, withoutBot bool) error {
	if guild == "" {
		return nil
	}
	if withoutBot {
		d.hosts.Remove(guild)
		return d.store.NoteVisit(ctx, guild, time.Now().UnixMilli())
	}
	if at, ok := d.hosts.Get(guild); ok && time.Since(at) < visitPause {
		return nil
	}
	d.hosts.Add(guild, time.Now())
	return d.store.EndVisits(ctx, guild)
}
