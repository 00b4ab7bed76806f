package serve

import (
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/roster"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
)

// A Reply is a handler's answer. The functions in this file make each kind.
type Reply struct {
	message *ui.Message
	public  bool // everyone sees the message
	inPlace bool // the message or board replaces the one whose control was used

	board   *referee.Match
	picking bool // the control was the first of a move's two taps

	card string // the id of a card to draw

	form    *ui.Form
	choices []ui.Item
	listed  *roster.Page // whom to look up once the message is shown

	undo func(context.Context) // is called if the message was not posted

	aside   *ui.Message // sent privately after the rest
	changed string      // a match whose board is elsewhere, and now behind
}

// Private answers with a new message that only the user sees.
func Private(m ui.Message) Reply { return Reply{message: &m} }

// Public answers with a new message that everyone sees.
func Public(m ui.Message) Reply { return Reply{message: &m, public: true} }

// Share is [Public] for what the user shows to others. Within the given time, it refuses to show the same again there.
func (r *Request) Share(ctx context.Context, m ui.Message, within time.Duration) (Reply, error) {
	store, guild, deed := r.server.store, r.Place.TableOwner(), "shared "+r.Player.ID+" "+r.ChannelID+" "+m.Text
	err := store.MarkOnce(ctx, guild, deed, time.Now().Add(within).UnixMilli())
	if errors.Is(err, storage.ErrConflict) {
		err = ErrShared
	}
	return Reply{message: &m, public: true, undo: func(ctx context.Context) { _ = store.Unmark(ctx, guild, deed) }}, err
}

// Form answers by opening a form.
func Form(f ui.Form) Reply { return Reply{form: &f} }

// Board answers by posting a match's board.
func Board(m *referee.Match) Reply { return Reply{board: m} }

// NewCard answers by posting a card. If it had a message, it moves here.
func NewCard(id string) Reply { return Reply{card: id} }

// SameCard answers a press on a card by redrawing it in place.
func SameCard(id string) Reply { return Reply{card: id, inPlace: true} }

// Aside adds to a reply that draws a card a message that only the user sees.
func (reply Reply) Aside(m ui.Message) Reply {
	reply.aside = &m
	return reply
}

// Pick answers the first of a move's two taps by showing it on the board.
func Pick(m *referee.Match) Reply { return Reply{board: m, inPlace: true, picking: true} }

// InPlace makes a reply replace the message whose control was used, if there is one.
func (r *Request) InPlace(reply Reply) Reply {
	reply.inPlace = r.MessageID != ""
	return reply
}

// Again answers privately, reusing the message whose control was used if that is private too.
func (r *Request) Again(m ui.Message) Reply { return Reply{message: &m, inPlace: r.MessagePrivate} }

// NewBoard answers an action on a match by posting its board.
func (r *Request) NewBoard(m *referee.Match, err error) (Reply, error) {
	return Board(m), err
}

// SameBoard answers an action on a match by redrawing the board on which it was asked for.
func (r *Request) SameBoard(m *referee.Match, err error) (Reply, error) {
	reply, err := r.NewBoard(m, err)
	return r.InPlace(reply), err
}

// FollowBoard answers a command that changed a match: in the board's channel with the board,
// and from elsewhere with a notice, so that the board stays where the opponent expects it.
func (r *Request) FollowBoard(m *referee.Match, notice string) (Reply, error) {
	if r.Kind == discordgo.InteractionApplicationCommand && m.Board.Channel == r.ChannelID {
		return r.NewBoard(m, nil)
	}
	reply := r.Again(r.Voice.Notice(notice))
	reply.changed = m.ID
	return reply, nil
}
