package serve

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/roster"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/people"
)

// meet tells the referee who is acting and where, and whom they name. If that fails, the action can still go ahead.
func (s *Server) meet(ctx context.Context, r *Request) {
	if err := s.referee.People.NoteVisit(ctx, r.Place.Guild, r.Place.WithoutBot); err != nil {
		s.log.Warn("could not note whether a server has the bot", "err", err)
	}
	var named []people.Person
	for u := range r.Options.Users() {
		named = append(named, people.Person{Player: AsPlayer(u), Username: u.Username})
	}
	user := people.Person{Player: r.Player, Username: r.User.Username, Locale: r.Locale}
	if err := s.referee.People.Meet(ctx, r.Place.TableOwner(), user, named...); err != nil {
		s.log.Warn("could not update a member", "err", err)
	}
}

// AuthorVoice returns the language of what the user shares: their own, unless an admin has fixed the server's.
func (r *Request) AuthorVoice(ctx context.Context) (words.Voice, error) {
	place := r.Place
	place.Locale = r.Locale
	locale, err := r.server.referee.Locale(ctx, place)
	return r.Voice.In(locale), err
}

// Listing answers with a public page that lists people, in place of the message whose control was used.
// Once it is shown they are looked up, and if any has left the server it is drawn again.
func (r *Request) Listing(ctx context.Context, draw func(context.Context) (m ui.Message, listed []string, err error)) (Reply, error) {
	message, listed, err := draw(ctx)
	if err != nil {
		return Reply{}, err
	}
	s := r.server
	s.listings.Add(r.ChannelID, r.ID)
	reply := r.InPlace(Public(message))
	if !r.Place.HasRoster() {
		return reply, nil
	}
	reply.listed = &roster.Page{Guild: r.Place.TableOwner(), People: listed, Redraw: func(ctx context.Context) ([]string, error) {
		message, listed, err := draw(ctx)
		if latest, _ := s.listings.Get(r.ChannelID); err == nil && latest == r.ID { // else the page may have been turned
			_, err = s.discord.EditReply(ctx, r.Webhook(), respond.Payload(message))
		}
		return listed, err
	}}
	return reply, nil
}

// WantsPlain reports whether the player has chosen boards of plain text.
func (r *Request) WantsPlain(ctx context.Context) (bool, error) {
	settings, err := r.server.store.Settings(ctx, r.Player.ID)
	return settings.Plain, err
}
