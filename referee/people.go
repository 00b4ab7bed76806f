package referee

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// A Person is a player as Discord presents them in one server.
type Person struct {
	match.Player
	Username string // tells them from others of the same name
	Locale   string // of their bot games; it may be empty
}

func (p Person) stored() storage.Person {
	return storage.Person{Player: storage.Player(p.Player), Username: p.Username}
}

// An acquaintance is a person whom the referee has met lately. It spares a query on each use of the bot.
type acquaintance struct {
	Person
	settled bool // the store has been told of their names, and that they are in the server
}

// Meet tells the referee who is about to act in a server, and whom they name. It needs this to tell namesakes apart,
// and to play a bot game in its player's language. A user who had left the server returns to its tables.
// Only the first meeting and a change of name cost a query, and nothing is stored of someone who has never played.
func (r *Referee) Meet(ctx context.Context, guild string, user Person, named ...Person) error {
	for _, p := range named {
		who := storage.Member{Guild: guild, Player: p.ID}
		// Discord may leave out a named user's names, which must not erase those that are known.
		if known, _ := r.met.Get(who); p.Name != "" && known.stored() != p.stored() {
			r.met.Add(who, acquaintance{Person: p})
		}
	}
	who := storage.Member{Guild: guild, Player: user.ID}
	known, _ := r.met.Get(who)
	r.met.Add(who, acquaintance{user, true}) // before the query, so that a departure stored meanwhile undoes it
	if guild == "" || known.settled && known.stored() == user.stored() {
		return nil
	}
	err := r.settle(ctx, who, user)
	if err != nil {
		r.met.Add(who, acquaintance{Person: user})
	}
	return err
}

// settle brings what is stored of a member who is in the server up to date.
func (r *Referee) settle(ctx context.Context, who storage.Member, p Person) error {
	stored, departed, err := r.store.Person(ctx, who)
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	if err == nil && departed {
		err = r.store.SetDeparted(ctx, who, false)
	}
	if err == nil && stored != p.stored() {
		err = r.store.RenameMember(ctx, who.Guild, p.stored())
	}
	return err
}

// lookUpPause is the least time between two look-ups of one member.
const lookUpPause = time.Hour

// ClaimLookUp reports whether to ask Discord now if a player is still in a server. It says so once an hour at most.
// The answer goes to [Referee.NoteNames] or [Referee.NoteDeparture].
func (r *Referee) ClaimLookUp(ctx context.Context, guild, player string) (bool, error) {
	now := time.Now()
	return r.store.ClaimLookUp(ctx, storage.Member{Guild: guild, Player: player}, now.Add(-lookUpPause).UnixMilli(), now.UnixMilli())
}

// NoteNames takes the names of a member who has been looked up, if their user name is not known yet.
func (r *Referee) NoteNames(ctx context.Context, guild string, p Person) error {
	stored, _, err := r.store.Person(ctx, storage.Member{Guild: guild, Player: p.ID})
	if err != nil || stored.Username != "" || p.Username == "" {
		return err
	}
	return r.store.RenameMember(ctx, guild, p.stored())
}

// NoteDeparture hides a player who has left a server from its tables, until the referee meets them there again.
func (r *Referee) NoteDeparture(ctx context.Context, guild, player string) error {
	who := storage.Member{Guild: guild, Player: player}
	err := r.store.SetDeparted(ctx, who, true)
	if known, ok := r.met.Peek(who); ok {
		r.met.Add(who, acquaintance{Person: known.Person})
	}
	return err
}

// AsMet returns a player with the user name under which they were last met, without a query.
func (r *Referee) AsMet(guild string, player match.Player) storage.Person {
	known, _ := r.met.Peek(storage.Member{Guild: guild, Player: player.ID})
	return Person{Player: player, Username: known.Username}.stored()
}
