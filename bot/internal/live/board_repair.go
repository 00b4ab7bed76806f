package live

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// How long the answer to a command or a press may take to start on a post that is its job.
const (
	firstPostTime = 3 * time.Second
	repostTime    = time.Second
)

// errTooSoon puts off the repair of a board that an answer may be about to post.
var errTooSoon = errors.New("the board may be on its way")

// errBoardLost marks a refusal that leaves the players without a board that shows their match.
var errBoardLost = errors.New("the board is out of reach")

// Repair redraws the stale boards of some shards until ctx ends:
// those changed by the clock, and those whose answer failed. It also posts the boards that answer nobody.
func (bs *Boards) Repair(ctx context.Context, shards []referee.Shard) {
	loop{
		stale: func(ctx context.Context) ([]string, error) {
			bs.Flush(ctx)
			stale, err := bs.Stale(ctx, shards)
			return append(stale, bs.runningOut(ctx, shards, stale)...), err
		},
		fix: func(ctx context.Context, id string, stepAside func()) error {
			switch m, err := bs.redraw(ctx, id, true); {
			case errors.Is(err, errAwaitsBoard):
				stepAside()
				bs.postInTurn(ctx, m)
			case !permanent(err) && !errors.Is(err, errTooSoon):
				return err
			}
			return nil
		},
		atOnce:       32,
		longestPause: 4 * time.Second, // short, so that a board catches up within seconds of Discord's return
	}.run(ctx, bs.log)
}

// Stale returns the matches of some shards whose board is behind.
func (bs *Boards) Stale(ctx context.Context, shards []referee.Shard) ([]string, error) {
	return inShards(shards, func(shard referee.Shard) ([]string, error) { return bs.store.Stale(ctx, shard) })
}

// redraw brings a match's board up to date unprompted, and returns the match if it could be read.
// With yield, it leaves a post to the answer that may be about to make it.
func (bs *Boards) redraw(ctx context.Context, id string, yield bool) (m *referee.Match, err error) {
	err = bs.locked(ctx, id, func(ctx context.Context) (err error) {
		if m, err = bs.load(ctx, id); err != nil {
			return err
		}
		lastLook := yield && bs.takesLastLook(m)
		if m.Shown == m.Version && !lastLook {
			return nil
		}
		if bs.awaitsBoard(m) {
			return errAwaitsBoard
		}
		if yield && bs.answerMayPost(m) {
			return errTooSoon
		}
		bs.attempt(m)
		switch err = bs.show(ctx, m); {
		case errors.Is(err, errNoToken): // its notice is kept for the next press or command
			return errors.Join(err, bs.recordInPlace(ctx, m, m.Version, discord.DecodeWebhook(m.Token).Encode()))
		case errors.Is(err, errBoardLost) && bs.hostOf(m) != nil && !m.Over():
			bs.log.Info("a match has lost its board, and waits for a new one", "match", m.ID, "err", err)
			return bs.hostOf(m).Lost(ctx, m)
		case errors.Is(err, errBoardLost) && errors.Is(err, rest.ErrChannelGone) && lastLook:
			bs.log.Info("calling off a match whose channel is gone", "match", m.ID)
			return bs.referee.EndWithChannel(ctx, m.ID)
		case errors.Is(err, errBoardLost) && errors.Is(err, rest.ErrGone) && lastLook && m.Notice.Seats == 0:
			return bs.referee.RestartTurn(ctx, m, true)
		case permanent(err):
			if !bs.lost.Contains(m.Board) {
				bs.log.Warn("cannot redraw a board; its match goes on", "match", m.ID, "err", err)
			}
			bs.lost.Add(m.Board, err)
			// Its notice is kept for the next press.
			return errors.Join(err, bs.recordInPlace(ctx, m, m.Version, ""))
		case errors.Is(err, rest.ErrTemporary):
			// The player to move may not know it, and must not lose on time for Discord's fault.
			return errors.Join(err, bs.referee.RestartTurn(context.WithoutCancel(ctx), m, false))
		}
		return err
	})
	return m, err
}

// answerMayPost reports whether a player has just made a change that needs a post, and no answer has tried that yet.
func (bs *Boards) answerMayPost(m *referee.Match) bool {
	if last, ok := bs.latest.Get(m.ID); ok && last.Version >= m.Version {
		return false
	}
	if m.Place.TokensOnly() {
		return beingAnswered(m)
	}
	if m.Board.ID == "" {
		return time.Since(m.Created).Abs() < firstPostTime
	}
	if !boardIsNotice(m) || len(m.Log) == 0 {
		return false
	}
	last := m.LastEvent()
	return last.Kind != match.Timeout && last.Kind != match.Cancel && time.Since(last.At).Abs() < repostTime
}

// show edits a match's board and brings its notice, or posts a board where one is needed.
func (bs *Boards) show(ctx context.Context, m *referee.Match) error {
	id, err := bs.findPost(ctx, boardAddress(m))
	if id != "" {
		found := storage.Drawing{Match: m.ID, Message: referee.Message{Channel: m.Board.Channel, ID: id}, Version: m.Shown, Token: m.Token}
		if !m.Over() { // the post brought its notice, but cannot have told of an end that came later
			found.Told, m.Notice.Seats = m.Notice.Version, 0
		}
		err = bs.record(ctx, m, found)
	}
	if err != nil {
		return err
	}
	board := boardAddress(m)
	switch {
	case m.Board.ID == "" && m.Over() && m.Game() == nil: // a challenge that nobody saw can end unseen
		return bs.drawn(ctx, m, m.Board, board.hook, false)
	case m.Board.ID == "":
		return bs.repost(ctx, m)
	case boardIsNotice(m):
		// The old board shrinks first, so that no failure leaves two.
		if err := bs.editBoard(ctx, m, board, bs.screens.Moving); errors.Is(err, rest.ErrGone) {
			bs.lost.Add(m.Board, err)
		} else if err != nil && !permanent(err) {
			return err
		}
		err := bs.repost(ctx, m)
		if permanent(err) && permanent(bs.editBoard(ctx, m, board, bs.screens.Board)) { // better a silent board than none
			return fmt.Errorf("%w: %w", errBoardLost, err)
		}
		return err
	}
	err = bs.editBoard(ctx, m, board, bs.screens.Board)
	switch {
	case permanent(err) && m.Notice.Seats != 0:
		posting := bs.repost(ctx, m)
		if !permanent(posting) {
			return posting
		}
		err = errors.Join(err, posting)
	case err == nil:
		bs.lost.Remove(m.Board)
		stored := bs.drawn(ctx, m, m.Board, board.hook, false)
		if err = bs.announce(ctx, m); permanent(err) { // the board is right, and its notice is kept for the next press
			err = bs.recordInPlace(ctx, m, m.Version, m.Token)
		}
		return errors.Join(stored, err)
	}
	if permanent(err) {
		return fmt.Errorf("%w: %w", errBoardLost, err)
	}
	return err
}
