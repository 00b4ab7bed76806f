package standings

import (
	"context"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/tables"
	"github.com/nimbot/nimbot/storage/tournament"
)

// longestHistory is how many sets back a rating's history goes.
const longestHistory = 50

// Stats are a player's figures in a server's present season.
type Stats struct {
	Season   int
	Standing tables.Standing
	Rating   Rating   // as it stands now
	History  []Rating // before their first set, if that is recent, and after each since
	Streak   int      // as it stands now
	Titles   int      // tournaments won
	// Games that the player has won against the reader, and lost to them.
	WonAgainstReader, LostToReader int
}

// ReadStats returns a player's figures, as a reader sees them.
func ReadStats(ctx context.Context, store *storage.Store, owner, player, reader string) (Stats, error) {
	entrant, standing, err := Of(ctx, store, owner, player)
	if err != nil {
		return Stats{}, err
	}
	now := time.Now()
	stats := Stats{
		Season: entrant.Season, Standing: standing,
		Rating: shownAt(standing.Rating, now.UnixMilli()), Streak: StreakOn(standing, DayOf(now)),
	}
	history, err := tables.New(store).History(ctx, entrant, longestHistory)
	if err != nil {
		return Stats{}, err
	}
	if len(history) > 0 && len(history) == standing.Sets() {
		stats.History = append(stats.History, shownAt(storage.Rating{}, 0))
	}
	for _, rating := range history {
		stats.History = append(stats.History, shownAt(rating, rating.At))
	}
	if stats.WonAgainstReader, err = tables.New(store).Beaten(ctx, entrant, reader); err != nil {
		return Stats{}, err
	}
	if stats.Titles, err = tournament.New(store).Titles(ctx, entrant); err != nil {
		return Stats{}, err
	}
	entrant.Player = reader
	stats.LostToReader, err = tables.New(store).Beaten(ctx, entrant, player)
	return stats, err
}

// Of returns a player's standing in a server's present season.
func Of(ctx context.Context, store *storage.Store, owner, player string) (storage.Entrant, tables.Standing, error) {
	settings, err := store.Guild(ctx, owner)
	if err != nil {
		return storage.Entrant{}, tables.Standing{}, err
	}
	entrant := storage.Entrant{Member: storage.Member{Guild: owner, Player: player}, Season: settings.Season}
	standing, err := tables.New(store).Standing(ctx, entrant)
	return entrant, standing, err
}
