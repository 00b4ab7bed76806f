package referee

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/storage"
)

// A Place is where something is played. Ask its methods rather than test its fields: each answers a different question.
//
//	                          Guild  WithoutBot
//	a server with the bot     set    false
//	a server without it       set    true
//	the bot's direct message  empty  false
//	a friends' chat           empty  true
type Place struct {
	Guild      string // the server's id
	Channel    string
	Locale     string // of the messages that everyone there sees
	WithoutBot bool   // the bot user is no member: the app is there through someone's own install, or was added without it

	formerChat string // the table owner of a friends' chat whose id has been erased
}

// placeOf returns where a stored match lives today.
func placeOf(h storage.Header) Place {
	p := Place{Guild: h.Guild, Channel: h.Channel, Locale: h.Locale, WithoutBot: h.WithoutBot}
	if strings.HasPrefix(h.Guild, storage.ChatPrefix) {
		p.Guild, p.WithoutBot = "", true
		if h.Channel == "" {
			p.formerChat = h.Guild
		}
	}
	return p
}

// InServer reports whether the place is a channel of a server, with members and admins.
func (p Place) InServer() bool { return p.Guild != "" }

func (p Place) inFriendsChat() bool { return !p.InServer() && p.WithoutBot }

// HasCompany reports whether there may be other people here to challenge.
func (p Place) HasCompany() bool { return p.InServer() || p.inFriendsChat() }

// TokensOnly reports whether the bot can write here only by an interaction's token, and must leave the channel alone.
func (p Place) TokensOnly() bool { return p.WithoutBot }

// HasRoster reports whether the bot may ask Discord who is a member here.
func (p Place) HasRoster() bool { return p.InServer() && !p.WithoutBot }

// TableOwner returns the id under which matches and results here are kept. It is what other methods take as a guild.
// That of a friends' chat is a hash, so that the chat's id can be erased while its tables stay.
func (p Place) TableOwner() string {
	if !p.inFriendsChat() {
		return p.Guild
	}
	hash := sha256.Sum256([]byte(p.Channel))
	return cmp.Or(p.formerChat, storage.ChatPrefix+hex.EncodeToString(hash[:16]))
}

// HasLeaderboards reports whether players here may see each other's figures.
// All the bot's direct messages share one owner, whose tables must stay private.
func (p Place) HasLeaderboards() bool { return p.TableOwner() != "" }

// inShard reports whether a shard keeps the place's clocks. Those outside servers are in shard 0.
func (p Place) inShard(shard Shard) bool { return shard.Has(p.Guild) }

// Venue returns the place as the guard knows it.
func (p Place) Venue() *guard.Venue {
	return &guard.Venue{Owner: p.TableOwner(), Channel: p.Channel, InServer: p.InServer()}
}
