package people

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// TellApart adds the user name, as in "Alex (@alex_k)", to each name that could be taken for that of another
// of these players, of anyone else who plays in the server, or of the bot. Matches and leaderboards come with that done.
func (d *Directory) TellApart(ctx context.Context, guild string, players ...*match.Player) error {
	_, err := d.Name(ctx, guild, players...)
	return err
}

// Name is [Directory.TellApart] that also returns the people whose present names are not stored.
func (d *Directory) Name(ctx context.Context, guild string, players ...*match.Player) (unstored []storage.Person, err error) {
	players = slices.DeleteFunc(slices.Clone(players), func(p *match.Player) bool {
		_, isBot := p.Level()
		return isBot || p.ID == "" || p.IsForgotten()
	})
	people := make([]storage.Person, len(players))
	for i, p := range players {
		var isNews bool
		if people[i], isNews, err = d.LatestNames(ctx, guild, *p); err != nil {
			return nil, err
		}
		if isNews {
			unstored = append(unstored, people[i])
		}
	}
	likenesses := make(map[string]string, len(people)) // by name
	for _, p := range people {
		likenesses[p.Name] = storage.Likeness(p.Name)
	}
	for i, p := range people {
		likeness := likenesses[p.Name]
		unclear := d.misleading(p.Name) && p.Username != "" || slices.ContainsFunc(people, func(other storage.Person) bool {
			return other.ID != p.ID && likenesses[other.Name] == likeness
		})
		if !unclear && guild != "" && likeness != "" { // direct messages share their records, but nobody meets there
			if unclear, err = d.store.HasNamesake(ctx, guild, p.Player); err != nil {
				return nil, err
			}
		}
		if players[i].Name = p.Name; unclear {
			players[i].Name = tag(p.Name, cmp.Or(p.Username, endOfID(p.ID)))
		}
	}
	return unstored, nil
}

// LatestNames returns a player's latest names, without a tag, and whether they differ from the stored ones.
func (d *Directory) LatestNames(ctx context.Context, guild string, p match.Player) (person storage.Person, isNews bool, err error) {
	who := storage.Member{Guild: guild, Player: p.ID}
	var stored storage.Person
	if guild != "" {
		if stored, _, err = d.store.Person(ctx, who); storage.IfNotFound(err, nil) != nil {
			return person, false, err
		}
	}
	if known, ok := d.met.Get(who); ok {
		return known.stored(), guild != "" && known.stored() != stored, nil
	}
	if stored.Username != "" {
		return stored, false, nil
	}
	p.Name = strings.TrimSuffix(p.Name, tag("", endOfID(p.ID)))
	return storage.Person{Player: storage.Player(p)}, false, nil
}

// ShownName returns someone's name, with a tag if it has a namesake or is misleading.
func (d *Directory) ShownName(p storage.Person, hasNamesake bool) string {
	if hasNamesake || d.misleading(p.Name) {
		return tag(p.Name, cmp.Or(p.Username, endOfID(p.ID)))
	}
	return p.Name
}

// Reserve has whoever takes a name told apart, as from a namesake. Call it before the directory is used.
func (d *Directory) Reserve(name string) { d.reserved = append(d.reserved, storage.Likeness(name)) }

// misleading reports whether a name needs a tag even if nobody else has it: it is blank, or it imitates the bot, a tag or a reserved name.
func (d *Directory) misleading(name string) bool {
	likeness := storage.Likeness(name)
	return likeness == "" || strings.HasPrefix(likeness, "nimbot") || strings.Contains(likeness, "(@") || slices.Contains(d.reserved, likeness)
}

// tag adds a user name to a display name. [match.Player.Names] finds the two again.
func tag(name, username string) string { return name + " (@" + username + ")" }

// endOfID stands in for a user name that is not known.
func endOfID(id string) string { return "…" + id[max(0, len(id)-6):] }

// StoreNames stores the user name of a player who may just have become a member without a match.
func (d *Directory) StoreNames(ctx context.Context, guild string, player match.Player) error {
	person, isNews, err := d.LatestNames(ctx, guild, player)
	if !isNews {
		return err
	}
	return d.store.RenameMember(ctx, guild, person)
}
