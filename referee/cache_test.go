package referee_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// elsewhere returns the club as another process sees it, with nothing in memory.
func (c *club) elsewhere() *club {
	other := *c.Club
	other.Referee = New(c.Store).Referee
	return &club{&other}
}

func TestALoadedMatchIsAlwaysTheStoredOne(t *testing.T) {
	for name, change := range map[string]func(c *club, m *referee.Match){
		"nothing":          func(*club, *referee.Match) {},
		"a move":           func(c *club, m *referee.Match) { c.Must(c.Play(m, Ben, "B1")) },
		"a move elsewhere": func(c *club, m *referee.Match) { c.Must(c.elsewhere().Play(m, Ben, "B1")) },
		"the end elsewhere": func(c *club, m *referee.Match) {
			c.Must(c.elsewhere().End(c.Context(), Hall.Guild, m.ID, len(m.Games)))
		},
		"a hint":       func(c *club, m *referee.Match) { _, err := c.NextHint(m, Ben); c.OK(err) },
		"the language": func(c *club, _ *referee.Match) { c.OK(c.SetLanguage(c.Context(), Hall, "pl")) },
		"downtime":     func(c *club, _ *referee.Match) { time.Sleep(time.Hour); c.RunFor(Whole, 0) },
		"a new board": func(c *club, m *referee.Match) {
			c.OK(c.Store.Posted(c.Context(), storage.Drawing{Match: m.ID, Message: referee.Message{Channel: "attic", ID: "7"}, Version: m.Version}))
		},
		"a caller's copy": func(c *club, m *referee.Match) {
			c.OK(m.Apply(match.Event{Kind: match.Move, Seat: match.Guest, Data: "B1"}))
			c.OK(c.Load(m).Apply(match.Event{Kind: match.Move, Seat: match.Guest, Data: "B2"}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			inClub(t, func(c *club) {
				m := c.Must(c.Play(c.Begin(Ben, c.Terms("3 4 5")), Ada, "A1"))
				change(c, m)
				if got, want := c.Load(m), c.elsewhere().Load(m); !reflect.DeepEqual(got, want) {
					c.Errorf("loaded %+v, but stored is %+v", got, want)
				}
			})
		})
	}
}

func TestAMoveIsJudgedByTheStoredMatch(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.Begin(Ben, c.Terms("3 4"))
		m = c.Must(c.elsewhere().Play(m, Ada, "A1"))
		m = c.Must(c.Play(m, Ben, "A1")) // not his turn in the cache
		c.Must(c.elsewhere().Play(m, Ada, "B1"))
		c.Refused(referee.ErrStale)(c.Play(m, Ada, "B2")) // her turn in the cache
		m = c.Load(m)
		for i, text := range []string{"B1", "A1", "B2"} { // the last ends the game
			board := referee.Message{Channel: "attic", ID: text}
			c.OK(c.Store.Posted(c.Context(), storage.Drawing{Match: m.ID, Message: board, Version: m.Version, Token: text}))
			m = c.Must(c.Play(m, []match.Player{Ben, Ada}[i%2], text))
			if want := c.elsewhere().Load(m); m.Board != board || m.Token != text || m.Shown != want.Shown || m.Notice != want.Notice || m.Version != want.Version {
				c.Errorf("got %+v, but stored is %+v", m, want)
			}
		}
	})
}

func TestACachedBotGameWaitsForARatedSet(t *testing.T) {
	inClub(t, func(c *club) {
		m, terms := c.Begin(Perfect, c.Terms("3 4 5")), c.Terms("nim")
		terms.Rated = true
		other := c.elsewhere()
		other.Must(other.Accept(c.Context(), other.Must(other.Challenge(c.Context(), Ada, Ben, Attic, terms)).ID, Ben))
		c.Refused(guard.ErrInSet)(c.Play(m, Ada, "A1"))
	})
}
