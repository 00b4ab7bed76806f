// Package director takes a stored tournament from its start to its end.
//
// Its functions edit a [tournament.Tournament] and do no I/O. The referee calls them while the tournament is locked,
// and stores the outcome whole. Who meets whom, and who is ahead, they leave to package pairing.
//
// What comes next follows from the stored state alone: [Advance] does what needs nothing more, [SetsToEnd] names the
// sets to end, [RoundDue] says when to pair, and [Due] when to look again. So any process can go on after a crash.
package director

import (
	"cmp"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament/internal/pairing"
	"github.com/nimbot/nimbot/storage/tournament"
)

// The stages of a tournament, as they are stored.
const (
	Open      = "open"
	Running   = "running"
	Finished  = "finished"
	Cancelled = "cancelled"
	Expired   = "expired"
)

// LongestWait is how long a tournament waits to be started, or for a board to be posted.
const LongestWait = 7 * 24 * time.Hour

const (
	roundBreak = 10 * time.Second
	smallField = 6 // the most players for whom a round robin is the default

	firstRetry, slowestRetry = 30 * time.Second, time.Hour // of boards that cannot be posted
)

// Start chooses the format if the host has not, and seeds the players by rating, equals in the order of joining.
func Start(t *tournament.Tournament, now time.Time) {
	format := pairing.Swiss
	if len(t.Players) <= smallField {
		format = pairing.RoundRobin
	}
	format = cmp.Or(pairing.Format(t.Format), format)
	slices.SortStableFunc(t.Players, func(a, b tournament.Player) int { return cmp.Compare(b.Rating, a.Rating) })
	t.Status, t.Format, t.Rounds, t.Next = Running, string(format), format.Rounds(len(t.Players)), now.UnixMilli()
}

// End gives a tournament its last status.
func End(t *tournament.Tournament, status string) {
	t.Status, t.Next, t.Paused, t.PausedAt = status, 0, "", 0
}

// Over reports whether a tournament has ended, in whatever way.
func Over(t *tournament.Tournament) bool { return t.Status != Open && t.Status != Running }

// Joinable reports whether it is early enough to join: before the start, or in a Swiss until half its rounds are played.
func Joinable(t *tournament.Tournament) bool {
	played := Round(t)
	if playing(t) {
		played--
	}
	return t.Status == Open || t.Status == Running && pairing.Format(t.Format) == pairing.Swiss && 2*played < t.Rounds
}

// Pause notes why a board cannot be posted, if one is waiting.
func Pause(t *tournament.Tournament, reason string, now time.Time) {
	if t.Status != Running || !Waiting(t) {
		return
	}
	if t.Paused == "" {
		t.PausedAt, t.Next = now.UnixMilli(), now.Add(firstRetry).UnixMilli()
	}
	t.Paused = reason
}

// Advance takes the steps that need no match to be made or ended. It reports whether to try posting boards again.
func Advance(t *tournament.Tournament, now time.Time) (repost bool) {
	Settle(t)
	for i, p := range t.Players {
		why, forgotten := tournament.Departed, match.Player(p.Player).IsForgotten()
		if forgotten {
			why = tournament.Left
		}
		if (p.Departed || forgotten) && !p.Withdrawn && t.Status == Running && !Done(t, i) {
			t.Players[i].Withdrawn, t.Players[i].Reason = true, why
		}
	}
	if t.Paused != "" && !Waiting(t) {
		t.Next, t.Paused, t.PausedAt = 0, "", 0
	}
	due, pause := now.UnixMilli() >= t.Next, now.Sub(time.UnixMilli(t.PausedAt))
	switch {
	case t.Status == Open && due:
		End(t, Expired)
	case t.Status != Running:
	case t.Paused != "" && due && pause >= LongestWait:
		End(t, Cancelled)
	case t.Paused != "" && due:
		t.Next = now.Add(min(max(firstRetry, pause/4), slowestRetry)).UnixMilli()
		return true
	case playing(t):
	case Field(t).Over():
		for _, seed := range Field(t).Winners() {
			t.Players[seed-1].Winner = true
		}
		End(t, Finished)
	case t.Next == 0, t.Next > now.Add(roundBreak).UnixMilli(): // the system clock may have been set back
		t.Next = now.Add(roundBreak).UnixMilli()
	}
	return false
}

// Settle decides who goes on from each set that has ended. That is stored, since a later withdrawal must not change it.
func Settle(t *tournament.Tournament) {
	for i, p := range t.Pairings {
		if p.Settled || p.Live {
			continue
		}
		t.Pairings[i].Settled = true
		if pairing.Format(t.Format) == pairing.Knockout && t.Status == Running {
			t.Pairings[i].Through = int(result(p).Decide(withdrawn(t, p), Thinking(p)))
		}
	}
}

// RoundDue reports whether it is time to pair a round.
func RoundDue(t *tournament.Tournament, now time.Time) bool {
	unsettled := func(p tournament.Pairing) bool { return !p.Settled }
	return t.Status == Running && t.Paused == "" && t.Next != 0 && now.UnixMilli() >= t.Next &&
		!slices.ContainsFunc(t.Pairings, unsettled) && !Field(t).Over()
}

// AddRound adds a round. It takes the ids of the matches of its contested pairings, in order.
func AddRound(t *tournament.Tournament, round []pairing.Pairing, matches []string, now time.Time) {
	number := Round(t) + 1
	if t.Next = 0; len(matches) == 0 { // nobody needs a break after byes and forfeits
		t.Next = now.UnixMilli()
	}
	for _, p := range round {
		added := tournament.Pairing{
			Round: number, Seeds: [2]int{int(p.Players[0]), int(p.Players[1])},
			Points: p.Points, Through: int(p.Through), Settled: !p.Contested(), Live: p.Contested(),
		}
		if p.Contested() {
			added.Match, matches = matches[0], matches[1:]
		}
		t.Pairings = append(t.Pairings, added)
	}
}

// An Ending is a live set that must not go on.
type Ending struct {
	Match   string
	Leaver  string // who forfeits it; empty if it is called off with its tournament
	Removed bool   // they did not choose to
}

// SetsToEnd returns the live sets of a tournament that is cancelled, or of players who are withdrawn.
func SetsToEnd(t *tournament.Tournament) (endings []Ending) {
	for _, p := range t.Pairings {
		if !p.Live {
			continue
		}
		left := withdrawn(t, p)
		if t.Status != Running {
			endings = append(endings, Ending{Match: p.Match})
		} else if seat := slices.Index(left[:], true); seat >= 0 {
			leaver := t.Players[p.Seeds[seat]-1]
			endings = append(endings, Ending{p.Match, leaver.ID, leaver.Reason == tournament.Removed || leaver.Reason == tournament.Excluded})
		}
	}
	return endings
}

// Due returns when a tournament that has been advanced needs looking at again, or 0 if only a result can move it.
func Due(t *tournament.Tournament, now time.Time) int64 {
	if len(SetsToEnd(t)) > 0 {
		return now.UnixMilli()
	}
	return t.Next
}
