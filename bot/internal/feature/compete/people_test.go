package compete_test

import (
	"fmt"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

// member introduces a person with a user name and a nickname.
func member(w *World, id int, username, nick string) Person {
	p := w.Newcomer(id, username)
	p.Nick = nick
	w.Discord.AddUsers(p)
	return p
}

// outplay wins the shortest game that counts.
func outplay(c Channel, winner, loser Person) Message {
	c.T.Helper()
	board := c.Press(loser, c.Start(loser, winner, "3"), "A −1").WantUpdate()
	return c.Press(winner, board, "A −2").WantUpdate("wins")
}

func asAdmin(c Channel, command string, options Args) Message {
	c.T.Helper()
	return c.Manage(Moderator, command, options).WantPrivate()
}

func TestTwoAlexesAreToldApart(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	one, two := member(c.World, 101, "alexander1990x01", "Alex"), member(c.World, 102, "alexander1990x02", "Alex")
	const first, second = `Alex (\@alexander1990x01)`, `Alex (\@alexander1990x02)`

	open := c.Run(one, "challenge", Args{"game": "3", "first": "me"}).WantPublic("Alex")
	board := c.Press(two, open, "Accept").WantUpdate(first + " v " + second)
	c.Restart()
	board = c.Press(one, board, "A −1").WantUpdate(first + " took")
	result := c.Press(two, board, "A −2").WantUpdate(second + " wins")
	c.Press(one, result, "Review").WantPrivate(`\@alexand…990x01`, `\@alexand…990x02`)
	c.Run(one, "stats", Args{"user": two.ID}).WantPrivate(second + " 1–0 " + first)
	c.Run(Eve, "leaderboard", nil).WantPublic("` 1.` "+second+" ·", "` 2.` "+first+" ·")
	WantText(t, asAdmin(c, "exclude", Args{"user": one.ID}), first)
	c.Restart()
	c.Press(two, c.Press(one, result, "Rematch").WantPublic(), "Accept").WantUpdate(first + " v " + second + " ·")
}

func TestNamesThatOnlyLookTheSameAreToldApart(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	outplay(c, member(c.World, 100, "first", "Alex Bo"), Ben)
	for i, nick := range []string{"ALEX BO", "Alex  Bo", "Alex\u200b Bo\u3164", "Ａｌｅｘ Bo", "nimbot (medium)", "Alex Bo (@first)", "\u3164"} {
		username := fmt.Sprint("user", i)
		c.Run(member(c.World, 101+i, username, nick), "play", Args{"game": "2"}).WantPublic(`(\@` + username + ") v nimbot")
	}
	c.Run(member(c.World, 120, "other", "Alex Boe"), "play", Args{"game": "2"}).WantPublic("Alex Boe v nimbot")
	c.In(discordtest.Channel{ID: "93", GuildID: "82"}).Run(member(c.World, 121, "far", "Alex Bo"), "play", Args{"game": "2"}).WantPublic("Alex Bo v nimbot")
}

func TestAPageOfTheLongestNamesakesFitsAndTheNextPageTellsThemApart(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	var last Person
	for i := range 11 {
		last = member(c.World, 100+i, strings.Repeat("_", 30)+fmt.Sprint(10+i), strings.Repeat("*", 32))
		outplay(c, last, Ben)
	}
	c.Press(Eve, c.Run(last, "leaderboard", nil).WantPublic(`\_10)`, `\_20)`), "Next").WantUpdate(`\_20)`, "Ben ·")
}

func TestARightToLeftNameIsIsolated(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	const name = "אלכסנדרה בת אברהם\u2069\u202e"
	const shown = "\u2068אלכסנדרה בת אברהם\u2069"
	alex := member(c.World, 101, "alex", name)
	result := outplay(c, alex, Ben)
	for want, m := range map[string]Message{
		shown + " wins":                result,
		"` 1.` " + shown + " · **":     c.Run(Ben, "leaderboard", nil).WantPublic(),
		shown + " 1–0 \u2068Ben\u2069": c.Run(Ben, "stats", Args{"user": alex.ID}).WantPrivate(),
		"\u2068אלכסנדרה בת א…\u2069":   c.Press(Ben, result, "Review").WantPrivate(),
		"\u2068<@101>\u2069":           c.Start(alex, Ben, "3"),
	} {
		if !strings.Contains(m.Content, want) {
			t.Errorf("want %+q in %+q", want, m.Content)
		}
	}
	if file := string(asAdmin(c, "export", nil).Files[0].Data); file != Visible(file) || !strings.Contains(file, Visible(shown)) {
		t.Errorf("want the bare name in %+q", file)
	}
}

func TestABotGameIsInItsPlayersLanguageUnlessTheServersIsFixed(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	pole := Speaking(Ada, "pl")
	board := c.Run(pole, "play", Args{"game": "5 5"}).WantPublic("Twój ruch")
	duel := c.Start(Speaking(Ben, "pl"), Eve, "5 5")
	c.Restart()
	board = c.Press(pole, board, "A −1").WantUpdate("Ada bierze")

	asAdmin(c, "language", Args{"language": "cs"})
	c.WantRedrawn(board, "na tahu")
	c.WantRedrawn(duel, "na tahu")
	c.Press(pole, c.Run(pole, "explain", Args{"position": "2 2"}).WantPrivate(), "Udostępnij").WantPublic("Sdílí")
	c.In(discordtest.Channel{ID: "92", GuildID: "81"}).Run(pole, "play", nil).WantPublic("na tahu")

	asAdmin(c, "language", Args{"language": "auto"})
	c.WantRedrawn(board, "Twój ruch")
	c.WantRedrawn(duel, "Your move")
	c.Press(pole, c.Run(pole, "explain", Args{"position": "2 2"}).WantPrivate(), "Udostępnij").WantPublic("Udostępnia Ada")
}

// watchLookUps lets fault decide each look-up of a member, and returns a count of them by user id.
func watchLookUps(w *World, fault func(id string) discordtest.Fault) func(Person) int {
	var mu sync.Mutex
	counts := map[string]int{}
	w.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if call.Route != discordtest.RouteMember {
			return discordtest.Fault{}
		}
		mu.Lock()
		defer mu.Unlock()
		counts[path.Base(call.Path)]++
		return fault(path.Base(call.Path))
	})
	return func(p Person) int {
		mu.Lock()
		defer mu.Unlock()
		return counts[p.ID]
	}
}

func TestTheTopPlayerLeavesAndComesBack(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	outplay(c, Ada, Ben)
	c.Discord.RemoveMember("81", Ada.ID)
	table := c.Run(Eve, "leaderboard", nil).WantPublic()
	WantNoText(t, c.WantRedrawn(table, "` 1.` Ben"), "Ada")
	if audit := Must(c.Bot.Archive.Verify(t.Context()))(t); len(audit.Faults) > 0 {
		t.Error(audit.Faults)
	}
	c.In(discordtest.Channel{ID: "93", GuildID: "82"}).Run(Ada, "help", nil)
	c.Run(Eve, "stats", Args{"user": Ada.ID})
	c.Run(Eve, "leaderboard", nil).WantPublic("` 1.` Ben")

	c.Run(Ada, "help", nil)
	c.Run(Eve, "leaderboard", nil).WantPublic("` 1.` Ada", "` 2.` Ben")
}

func TestAFailedLookUpHidesNobodyAndIsNotRepeated(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	outplay(c, Ada, Ben)
	lookUps := watchLookUps(c.World, func(id string) discordtest.Fault {
		return map[string]discordtest.Fault{Ada.ID: {Status: 503}, Ben.ID: {Status: 404, Code: 10013}}[id]
	})
	c.Run(Eve, "leaderboard", nil)
	c.Eventually("both are looked up", func() bool { return lookUps(Ben) > 0 })
	c.Restart()
	outplay(c, Eve, Ben)
	outplay(c, Ada, Eve)
	last := c.Newcomer(100, "Last")
	outplay(c, Ada, last)
	c.Run(Eve, "leaderboard", nil).WantPublic("Ada ·", "Ben ·")
	c.Eventually("the newcomers are looked up", func() bool { return lookUps(last) > 0 && lookUps(Eve) > 0 })
	c.Stop()
	if lookUps(Ada) != 1 || lookUps(Ben) != 1 {
		t.Errorf("looked up %d and %d times, want once", lookUps(Ada), lookUps(Ben))
	}
}

func TestASlowLookUpHoldsUpNeitherTheTableNorAShutdown(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	outplay(c, Ada, Ben)
	lookUps := watchLookUps(c.World, func(string) discordtest.Fault { return discordtest.Fault{Delay: 2 * LongestWait} })
	c.Run(Eve, "leaderboard", nil).WantPublic("` 1.` Ada")
	c.Eventually("a look-up hangs", func() bool { return lookUps(Ada) > 0 })
	c.Stop()
	if lookUps(Ben) > 0 {
		t.Error("the shutdown waited for the page")
	}
}

func TestABlockedLookUpLeavesTheOthersForTheNextShowing(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	outplay(c, Ada, Ben)
	var blocked atomic.Bool
	blocked.Store(true)
	lookUps := watchLookUps(c.World, func(string) discordtest.Fault {
		if blocked.Load() {
			return Cloudflare
		}
		return discordtest.Fault{}
	})
	c.Discord.RemoveMember(c.Place.GuildID, Ben.ID)
	c.Run(Eve, "leaderboard", nil)
	c.Eventually("the first is looked up", func() bool { return lookUps(Ada) > 0 })
	c.Restart()
	blocked.Store(false)
	table := c.Run(Eve, "leaderboard", nil).WantPublic("Ben")
	c.Eventually("the second is found to have left", func() bool {
		table, _ = c.Discord.Message(table.ID)
		return !strings.Contains(table.Content, "Ben")
	})
}
