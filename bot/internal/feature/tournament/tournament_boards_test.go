package tournament_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament"
)

// enter has a crowd join, quicker than by pressing.
func (k *club) enter(players int) {
	k.T.Helper()
	for i := range players {
		who := Person{ID: fmt.Sprint(1000 + i), Name: fmt.Sprint("Pupil ", i)}
		k.Discord.AddUsers(who)
		Must(k.Bot.Tournaments.Join(k.T.Context(), k.id, match.Player{ID: who.ID, Name: who.Name}))(k.T)
		k.members = append(k.members, who)
	}
}

func (k *club) set(p tournament.Pairing) *referee.Match {
	k.T.Helper()
	return Must(k.Bot.Referee.Match(k.T.Context(), p.Match))(k.T)
}

func TestThirtyTwoBoardsKeepToTheRateLimitAndPingEachPlayerOnce(t *testing.T) {
	t.Parallel()
	for name, denied := range map[string]discordtest.Permissions{"threads": 0, "channel": discordtest.CreatePublicThreads} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := NewWorldOf(t, discordtest.Options{AckWindow: LongestWait, ChannelLimit: discordtest.RateLimit{Calls: 5, Per: 300 * time.Millisecond}})
			c := w.In(discordtest.Channel{ID: "91", GuildID: "81", Denied: denied})
			k := openClub(c, Ada, Args{"format": "knockout"})
			k.enter(64)
			c.Press(Ada, k.card(), "Start")
			round := k.round(1)

			var pinged []string
			for _, p := range round {
				board, _ := c.Discord.Message(p.Board.ID)
				WantText(t, board, "Round 1, game 1 of 2")
				if pinged = append(pinged, board.Pinged...); (p.Board.Channel == c.Place.ID) != (denied != 0) {
					t.Errorf("a board is in channel %s", p.Board.Channel)
				}
			}
			slices.Sort(pinged)
			if len(pinged) != 64 || len(slices.Compact(pinged)) != 64 || len(c.Pinging()) != 32 {
				t.Errorf("%d messages pinged %q, want each of 64 players once", len(c.Pinging()), pinged)
			}
			if refused := c.Discord.Stats().OverLimit; refused > 0 {
				t.Errorf("%d calls went past the rate limit", refused)
			}
		})
	}
}

func TestBoardsThatWaitStartNoClockAndHoldUpNoOtherGame(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Place.Denied = discordtest.CreatePublicThreads
	k := openClub(c, Ada, Args{"format": "knockout", "clock": "30s"})
	k.enter(64)
	var down atomic.Bool
	var tries atomic.Int64
	down.Store(true)
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if call.Route == discordtest.RouteSend && strings.Contains(string(call.Body), "Round 1, game 1") && down.Load() {
			tries.Add(1)
			return discordtest.Fault{Status: http.StatusBadGateway}
		}
		return discordtest.Fault{}
	})
	c.Press(Ada, k.card(), "Start")
	c.Eventually("a board has been tried", func() bool { return tries.Load() > 0 })

	first := k.stored().Pairings[0][0]
	players, _ := k.table(first)
	c.Run(players[0], "move", Args{"move": "A1"}).WantPrivate("not been posted yet")
	c.Run(players[1], "board", nil).WantPrivate("not been posted yet")

	// A slow game in the same channel needs a post for each move, and its timeout needs the repair loop.
	c.Press(Ben, c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "game": "3 4 5", "first": "me", "clock": "10m"}).WantPublic(), "Accept")
	c.Run(Ada, "move", Args{"move": "A1"}).WantPublic("<@" + Ben.ID + ">")
	other := c.Latest()
	c.Exec(`UPDATE matches SET deadline = 1, version = version + 1 WHERE deadline IS NOT NULL`)
	c.Eventually("its timeout is shown", func() bool {
		m := Must(c.Bot.Referee.Match(t.Context(), other.ID))(t)
		return m.Over() && m.Shown == m.Version
	})
	if m := k.set(first); !m.Held || m.Over() {
		t.Fatalf("a set without a board is %s, held: %v", m.Status, m.Held)
	}

	c.Restart()
	back := time.Now().Truncate(time.Millisecond)
	down.Store(false)
	for _, p := range k.round(1) {
		if m := k.set(p); m.Deadline.Before(back.Add(30 * time.Second)) {
			t.Errorf("set %s has lost %v before its board came", m.ID, back.Add(30*time.Second).Sub(m.Deadline))
		}
	}
}

func TestASetWhoseThreadIsDeletedOrLockedGoesOnInTheChannel(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		clock  string
		locked bool
	}{{"2m", false}, {"1d", true}} {
		t.Run(test.clock, func(t *testing.T) {
			t.Parallel()
			c := NewChannel(t)
			k := openClub(c, Ada, Args{"clock": test.clock}, Ada, Ben)
			c.Press(Ada, k.card(), "Start")
			p := k.round(1)[0]
			if _, thread := k.table(p); test.locked {
				thread.Place.Archived, thread.Place.Locked = true, true
				c.Discord.SetChannel(thread.Place)
			} else {
				c.Discord.DeleteChannel(thread.Place.ID)
			}
			c.Exec("UPDATE matches SET deadline = ? WHERE deadline IS NOT NULL", time.Now().Add(4*time.Second).UnixMilli())
			c.Eventually("the game has a new board", func() bool { m := k.set(p); return m.Board.Channel == c.Place.ID && !m.Held })
			board, _ := c.Discord.Message(k.set(p).Board.ID)
			if WantText(t, board, "game 1 of 2"); len(board.Pinged) != 2 {
				t.Errorf("the new board pinged %q, want both players", board.Pinged)
			}
		})
	}
}

func TestADeletedChannelPausesItsTournamentAndStopsTheClock(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, nil, Ada, Ben)
	c.Press(Ada, k.card(), "Start")
	p := k.round(1)[0]
	c.Discord.DeleteChannel(c.Place.ID)
	c.RunOutOfTime()
	c.Eventually("it pauses", func() bool { return k.stored().Paused == referee.CardGone })
	if m := k.set(p); !m.Held {
		t.Errorf("the clock of a game that nobody can see runs until %v", m.Deadline)
	}
	if err := c.Bot.Referee.Guard.CheckHelp(t.Context(), Ben.ID); err != nil {
		t.Errorf("a pause, which may last a week, keeps a player from the bot: %v", err)
	}
}

func TestTheEndOfASetIsToldAfterALostReplyToItsFirstBoard(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, Args{"clock": "1d"}, Ada, Ben)
	var left atomic.Bool // Ben leaves while the board is on its way
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if call.Route != discordtest.RouteSend || !strings.Contains(string(call.Body), "Round 1, game 1") {
			return discordtest.Fault{}
		}
		if !left.Swap(true) {
			if _, err := c.Bot.Tournaments.Leave(t.Context(), k.id, Ben.ID); err != nil {
				t.Error(err)
			}
		}
		return discordtest.Fault{LoseReply: true}
	})
	c.Press(Ada, k.card(), "Start")
	p := k.round(1)[0]
	if board, _ := c.Discord.Message(p.Board.ID); !p.Over || !slices.Equal(board.Pinged, []string{Ada.ID}) {
		t.Errorf("the board pinged %q, want Ada to hear of the end: %s", board.Pinged, board.Content)
	}
}

func TestASetsBoardLeavesItsThreadOnlyIfAPlayerInsists(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, nil, Ada, Ben)
	c.Press(Ada, k.card(), "Start")
	p := k.round(1)[0]
	_, thread := k.table(p)
	board := thread.Run(Ada, "board", nil).WantPublic("game 1 of 2")
	c.Eventually("the new board is recorded", func() bool { return k.set(p).Board.ID == board.ID })

	link := "/" + thread.Place.ID + "/" + board.ID + ")"
	c.Press(Ada, c.Run(Ada, "games", nil).WantPrivate(), "1. Ben").WantPrivate(link)
	linked := c.Run(Ben, "board", nil).WantPrivate(link)
	if at := k.set(p).Board; at.ID != board.ID {
		t.Errorf("the board has moved to %v", at)
	}
	c.Discord.DeleteChannel(thread.Place.ID)
	c.Press(Ben, linked, "Post it here").WantPublic("game 1 of 2")
}

func TestASetWithoutABoardIsListedWithItsChannelAndNoDeadline(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, nil, Ada, Ben)
	c.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if call.Route == discordtest.RouteThread || call.Route == discordtest.RouteSend {
			return discordtest.Fault{Status: http.StatusBadGateway}
		}
		return discordtest.Fault{}
	})
	c.Press(Ada, k.card(), "Start")
	c.Eventually("the round is paired", func() bool { return k.stored().Round == 1 })

	elsewhere := c.In(discordtest.Channel{ID: "92", GuildID: c.Place.GuildID})
	elsewhere.Run(Ben, "games", nil).WantPrivate("<#91>\n-# That board has not been posted yet")
}

func TestATournamentGoesOnAfterAPassingRefusal(t *testing.T) {
	t.Parallel()
	for name, refuse := range map[string]func(Channel){
		"deleted board": func(c Channel) { c.DeleteNextPostUnseen() },
		"Cloudflare":    func(c Channel) { c.FailPosts(1, Cloudflare) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := NewWorld(t).In(discordtest.Channel{ID: "91", GuildID: "81", Denied: discordtest.CreatePublicThreads})
			k := openClub(c, Ada, Args{"clock": "1d"}, Ada, Ben)
			refuse(c)
			c.Press(Ada, k.card(), "Start")
			if _, ok := c.Discord.Message(k.round(1)[0].Board.ID); !ok || k.stored().Paused != "" {
				t.Errorf("the board is there: %v; the tournament's pause: %q", ok, k.stored().Paused)
			}
		})
	}
}
