package tables

import (
	"context"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/storage"
	tournamentdb "github.com/nimbot/nimbot/storage/tournament"
)

// longestHistory is how many sets back a rating's history goes.
const longestHistory = 50

// Stats are a player's figures in a server's present season.
type Stats struct {
	Season   int
	Standing Standing
	Rating   rating.Rating   // as it stands now
	History  []rating.Rating // before their first set, if that is recent, and after each since
	Streak   int             // as it stands now
	Excluded bool
	Titles   int // tournaments won
	// Games that the player has won against the reader, and lost to them.
	WonAgainstReader, LostToReader int
}

// Stats returns a player's figures. In a direct message a reader sees only their own.
func (r *Rules) Stats(ctx context.Context, guild, player, reader string) (Stats, error) {
	if !(referee.Place{Guild: guild}).HasLeaderboards() && player != reader {
		return Stats{}, referee.ErrNeedsServer
	}
	entrant, standing, err := r.Standing(ctx, guild, player)
	if err != nil {
		return Stats{}, err
	}
	now := time.Now()
	stats := Stats{
		Season: entrant.Season, Standing: standing,
		Rating: rating.At(standing.Rating, now.UnixMilli()), Streak: StreakOn(standing, DayOf(now)),
	}
	history, err := r.db.History(ctx, entrant, longestHistory)
	if err != nil {
		return Stats{}, err
	}
	if len(history) > 0 && len(history) == standing.Sets() {
		stats.History = append(stats.History, rating.At(storage.Rating{}, 0))
	}
	for _, after := range history {
		stats.History = append(stats.History, rating.At(after, after.At))
	}
	if stats.WonAgainstReader, err = r.db.Beaten(ctx, entrant, reader); err != nil {
		return Stats{}, err
	}
	if stats.Titles, err = tournamentdb.New(r.store).Titles(ctx, entrant); err != nil {
		return Stats{}, err
	}
	if stats.Excluded, err = r.Excluded(ctx, guild, player); err != nil {
		return Stats{}, err
	}
	entrant.Player = reader
	stats.LostToReader, err = r.db.Beaten(ctx, entrant, player)
	return stats, err
}

// Standing returns what a player has achieved in a server's present season.
func (r *Rules) Standing(ctx context.Context, guild, player string) (storage.Entrant, Standing, error) {
	season, err := r.Season(ctx, guild)
	if err != nil {
		return storage.Entrant{}, Standing{}, err
	}
	standing, err := r.db.Standing(ctx, entrant(guild, player, season))
	return entrant(guild, player, season), standing, err
}
