package compete

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
)

// leaderboard posts a table. Its controls turn the same message for everyone, showing the rank of whoever used them.
func (f feature) leaderboard(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	spot, ok := ParseSpot(r.Option("board", r.Chosen()))
	if !ok {
		return serve.Reply{}, serve.ErrOutdated
	}
	return r.Listing(ctx, func(ctx context.Context) (page ui.Message, people []string, err error) {
		board, err := f.tables.Leaderboard(ctx, r.Place.TableOwner(), r.Player.ID, spot)
		if err != nil {
			return page, nil, err
		}
		for _, line := range board.Lines {
			people = append(people, line.Player.ID)
		}
		if err := f.puzzles.AddPoints(ctx, &board); err != nil {
			return page, nil, err
		}
		reader := r.Player
		if err := f.referee.People.TellApart(ctx, r.Place.TableOwner(), &reader); err != nil {
			return page, nil, err
		}
		voice, err := r.SharedVoice(ctx)
		return Leaderboard(voice, board, reader), people, err
	})
}

func (f feature) stats(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	player := r.Player
	if user, ok := r.Options.User("user"); ok {
		if user.Bot {
			return serve.Reply{}, serve.ErrNotAPlayer
		}
		player = serve.AsPlayer(user)
	}
	stats, err := f.tables.Stats(ctx, r.Place.TableOwner(), player.ID, r.Player.ID)
	if err != nil {
		return serve.Reply{}, err
	}
	reader := r.Player
	err = f.referee.People.TellApart(ctx, r.Place.TableOwner(), &player, &reader)
	return serve.Private(r.Permitted(r.Voice, Stats(r.Voice, stats, player, reader))), err
}
