package bot

import (
	"context"

	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/strategy/game"
)

func (b *Bot) puzzle(ctx context.Context, r *request) (reply, error) {
	p, err := b.referee.Puzzle(ctx, r.player, r.GuildID)
	if err != nil {
		return reply{}, err
	}
	return b.showPuzzle(ctx, r, p)
}

func (b *Bot) practice(ctx context.Context, r *request) (reply, error) {
	p, err := b.referee.Practice(ctx, r.player.ID)
	if err != nil {
		return reply{}, err
	}
	return b.showPuzzle(ctx, r, p)
}

func (b *Bot) solve(ctx context.Context, r *request) (reply, error) {
	id, ok := r.action.Puzzle()
	if !ok {
		return reply{}, present.ErrOutdated
	}
	var answer *game.Move
	if text := r.chosen(); text != present.NoWinningMove {
		move, err := game.ParseMove(text)
		if err != nil {
			return reply{}, err
		}
		answer = &move
	}
	p, err := b.referee.Solve(ctx, id, r.player, r.GuildID, answer)
	if err != nil {
		return reply{}, err
	}
	return b.showPuzzle(ctx, r, p)
}

func (b *Bot) showPuzzle(ctx context.Context, r *request, p referee.Puzzle) (reply, error) {
	message, err := r.voice.Puzzle(ctx, b.engine, p)
	return r.again(message), err
}

func (b *Bot) sharePuzzle(ctx context.Context, r *request) (reply, error) {
	p, err := b.referee.Puzzle(ctx, r.player, r.GuildID)
	if err != nil {
		return reply{}, err
	}
	if id, _ := r.action.Puzzle(); id != p.ID || p.Attempt == nil {
		return reply{}, referee.ErrPuzzleOver
	}
	voice, err := b.sharedVoice(ctx, r)
	return public(voice.SharedPuzzle(p, r.player)), err
}
