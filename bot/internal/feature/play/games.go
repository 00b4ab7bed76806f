package play

import (
	"context"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// games lists the player's tournaments, matches and challenges. A button's argument is the index of the first to list.
func (f feature) games(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	all, err := choose.Find(ctx, f.referee, r, r.Player.ID)
	if err != nil {
		return serve.Reply{}, err
	}
	tournaments, err := f.tournaments.OfPlayer(ctx, r.Player.ID, r.Place)
	var above ui.Message
	if len(tournaments) > 0 {
		above = tournamentList(r.Voice, tournaments)
	}
	switch {
	case err != nil:
		return serve.Reply{}, err
	case len(all.Matches) == 0 && len(tournaments) == 0:
		return all.NoneFits(referee.ErrNoMatch)
	case len(all.Matches) == 0:
		return r.Again(above), nil
	}
	from, _ := strconv.Atoi(r.Action.Arg) // else 0
	return r.Again(all.Page(above, choose.Question{Text: r.Voice.Say("games.title", nil), Action: on(doPostBoard)}, from, doListGames)), nil
}

func (f feature) typeBoard(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	all, err := choose.Find(ctx, f.referee, r, r.Player.ID)
	switch m := all.Nearest(); {
	case err != nil:
		return serve.Reply{}, err
	case m != nil:
		return bringBoard(r, m)
	case len(all.Matches) == 0:
		return all.NoneFits(referee.ErrNoMatch)
	}
	return all.Ask(choose.Question{Text: r.Voice.Say("games.ask_board", nil), Action: on(doPostBoard)}), nil
}

// postBoard posts the board of a match that was picked from a private list.
func (f feature) postBoard(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	m, err := f.referee.Match(ctx, r.Action.Match)
	switch {
	case err != nil:
		return serve.Reply{}, err
	case m.Seat(r.Player.ID) == match.Nobody:
		return serve.Reply{}, match.ErrNotYourMatch
	case m.Over():
		return f.refuse(ctx, r, m.ID, match.ErrOver)
	}
	return bringBoard(r, m)
}

// errBoardComing keeps a player from starting a tournament set's clock in a place where the opponent does not look.
const errBoardComing serve.Refusal = "board_coming"

func posted(m *referee.Match) bool { return !m.Held }

// here is the Arg with which a player insists on moving a board.
const here = "here"

// bringBoard posts a board again. That of a tournament's set is only linked from other channels, since the opponent looks for it where it is.
func bringBoard(r *serve.Request, m *referee.Match) (serve.Reply, error) {
	switch {
	case !posted(m):
		return serve.Reply{}, errBoardComing
	case m.Tournament != "" && m.Board.ID != "" && m.Board.Channel != r.ChannelID && r.Action.Arg != here:
		return serve.Private(boardLink(r.Voice, m)), nil
	}
	return serve.Board(m), nil
}
