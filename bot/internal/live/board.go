package live

import (
	"context"
	"log/slog"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/keyed"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
)

// A Screen is a public message about a match.
type Screen func(words.Voice, *referee.Match) ui.Message

// Screens are the messages that [Boards] send.
type Screens struct {
	Board  Screen
	Picked func(v words.Voice, m *referee.Match, first string) ui.Message // the board between the two taps of a move
	News   Screen                                                         // tells of a change to a board that stays where it is
	Moving Screen                                                         // stands in for a board while a new one is being posted
	Played Screen                                                         // replaces a board that the new one replies to
	// Retired replaces a board that a newer message has taken over from, perhaps in another channel.
	Retired func(v words.Voice, m *referee.Match, elsewhere bool) ui.Message
}

// Boards keeps each match's board, the message that was drawn last, up to date. It is safe for concurrent use.
//
// A board counts as up to date only once the players have had the match's notice, so its repair
// delivers notices too. In a slow game the notice is a new board; in a quick one it is a line of news.
// Moves are stored before a board's lock is taken, and so never wait for Discord.
type Boards struct {
	*courier
	screens Screens
	hosts   []Host
	queues  keyed.Locks[struct{}]               // held while a board of that queue is posted
	latest  *lru.Cache[string, storage.Drawing] // of each match that was drawn lately
	picks   *lru.Cache[string, ui.Action]       // the latest first tap in a match
	looked  *lru.Cache[string, int64]           // the deadline before which a match had its last look

	mu sync.Mutex
	// Drawings are stored in batches, so that a move costs one commit. Losing some costs a redraw.
	unstored map[string]drawing
}

// NewBoards returns boards that draw the given screens.
func NewBoards(client *rest.Client, ref *referee.Referee, store *storage.Store, log *slog.Logger, screens Screens, hosts ...Host) *Boards {
	bs := &Boards{courier: newCourier(client, ref, store, log), screens: screens, hosts: hosts, unstored: make(map[string]drawing)}
	bs.latest, _ = lru.New[string, storage.Drawing](2048) // fails only if the size is not positive
	bs.picks, _ = lru.New[string, ui.Action](2048)
	bs.looked, _ = lru.New[string, int64](2048)
	bs.screens.Board = bs.withPick(screens.Board)
	return bs
}

func boardAddress(m *referee.Match) address {
	return address{m.Place, m.Board, discord.DecodeWebhook(m.Token)}
}

// Pick shows the first of a move's two taps. Every drawing of that turn keeps it, whoever causes the drawing.
// It is not stored, because the controls that it draws finish the move without it.
func (bs *Boards) Pick(ctx context.Context, out *respond.Responder, m *referee.Match, tap ui.Action) error {
	bs.picks.Add(m.ID, tap)
	return bs.Refresh(ctx, out, m)
}

// withPick makes a board's screen show the first tap of its turn.
func (bs *Boards) withPick(board Screen) Screen {
	return func(v words.Voice, m *referee.Match) ui.Message {
		if tap, ok := bs.picks.Get(m.ID); ok && tap.Turn == m.Turn() {
			return bs.screens.Picked(v, m, tap.Arg)
		}
		return board(v, m)
	}
}
