package referee

import (
	"context"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// Ranked is a line of a leaderboard.
type Ranked = storage.Ranked

// Leaderboard returns the top of a server's table of wins, and the player's own line if it is further down.
func (r *Referee) Leaderboard(ctx context.Context, guild, player string) ([]Ranked, error) {
	if guild == "" {
		return nil, ErrNeedsServer
	}
	return r.store.Leaders(ctx, guild, player, 10)
}

// tally returns what the game that a draft ends does to the tables, or nil.
func (d *draft) tally() *storage.Tally {
	score := d.before.Score()
	counted := score[match.Host] + score[match.Guest]
	if d.AgainstBot() || counted == len(d.Games) || !d.Games[counted].Over() {
		return nil
	}
	g := d.Games[counted]
	winner, loser := d.Players[g.Winner], d.Players[g.Winner.Other()]
	return &storage.Tally{Players: people(&d.Match.Match), Update: func(standings map[string]*storage.Standing) {
		w, l := standings[winner.ID], standings[loser.ID]
		w.Player.Name, l.Player.Name = winner.Name, loser.Name
		w.Wins++
		l.Losses++
		if g.Hints[g.Winner] == 0 {
			w.UnaidedWins++
		}
	}}
}
