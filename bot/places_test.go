package bot_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

var (
	friendsChat   = discordtest.Channel{ID: "61", Friends: true}
	visitedServer = discordtest.Channel{ID: "62", GuildID: "82", UserInstall: true}
)

// installed returns a place in a new world whose people have added the app to their accounts.
func installed(t *testing.T, place discordtest.Channel) Channel {
	t.Helper()
	return NewWorldOf(t, discordtest.Options{AckWindow: LongestWait, UserInstall: true}).In(place)
}

func inPlacesWithoutBot(t *testing.T, test func(*testing.T, Channel)) {
	t.Helper()
	t.Parallel()
	for name, place := range map[string]discordtest.Channel{"friends": friendsChat, "server": visitedServer} {
		t.Run(name, func(t *testing.T) { t.Parallel(); test(t, installed(t, place)) })
	}
}

// outliveTokens restarts the bot once all tokens are dead.
func outliveTokens(w *World) {
	w.Stop()
	w.Discord.ExpireTokens()
	w.Exec("UPDATE matches SET board_token = '1' || substr(board_token, instr(board_token, ' ')) WHERE board_token <> ''")
	w.Restart()
}

// startUnhurried begins a game between Ada and Ben on the place's default clock, with Ada to move.
func startUnhurried(c Channel, game string) {
	c.Press(Ben, c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "game": game, "first": "me"}).WantPublic(), "Accept")
}

func board(c Channel) Message {
	m, _ := c.Discord.Message(c.Latest().Board.ID)
	return m
}

func TestAWholeGameOverDaysWithoutTheBot(t *testing.T) {
	inPlacesWithoutBot(t, func(t *testing.T, c Channel) {
		ben := Ben
		ben.NoApp = true
		challenge := c.Run(Ada, "challenge", Args{"opponent": ben.ID, "game": "2 2", "first": "opponent"}).WantPublic()
		outliveTokens(c.World)
		c.Press(ben, challenge, "Accept")
		if clock := c.Latest().Terms.Clock; clock != 0 {
			t.Errorf("the clock is %v, want none", clock)
		}
		outliveTokens(c.World)
		c.Press(ben, c.WantOnly(), "A −1")
		old := c.WantOnly()
		outliveTokens(c.World)
		c.Run(Ada, "move", Args{"move": "B1"}).WantPublic()
		link := map[bool]string{true: "@me/61/", false: "82/62/"}[c.Place.Friends] + c.Latest().Board.ID
		WantControls(t, c.Press(ben, old, "A −1").WantUpdate("/channels/"+link))
		c.Press(ben, board(c), "A −1")
		outliveTokens(c.World)
		c.Press(Ada, board(c), "B −1")
		c.WantPings(ben, Ada, ben, Ada, ben)

		end := board(c)
		WantText(t, c.Press(ben, end, "Review").Message, "Ada")
		c.Run(Ada, "leaderboard", nil).WantPublic("Ada")
		c.Press(Ada, c.Press(ben, end, "Rematch").WantPublic(), "Accept")
		c.Run(Ada, "games", nil).WantPrivate("Ben")
		if m := c.Latest(); m.Status != match.Live || m.RematchOf == "" {
			t.Errorf("the rematch is %v", m.Status)
		}
		waitForRemovals(c.World)
	})
}

func TestAnyPressShrinksALeftoverBoard(t *testing.T) {
	t.Parallel()
	c := installed(t, friendsChat)
	startUnhurried(c, "7 8")
	old := c.WantOnly()
	outliveTokens(c.World)
	board := c.Run(Ada, "move", Args{"move": "A1"}).WantPublic()
	asked := c.Press(Ben, old, "Resign")
	asked.WantPrivate()
	WantControls(t, asked.WantUpdate(board.ID))
}

func TestLearningWithoutTheBot(t *testing.T) {
	inPlacesWithoutBot(t, func(_ *testing.T, c Channel) {
		c.Press(Ada, c.Run(Ada, "explain", Args{"position": "3 4 5"}).WantPrivate(), "Share").WantPublic("Ada")
		c.Run(Ada, "puzzle", nil).WantPrivate()
		c.Run(Ada, "learn", nil).WantPrivate()
		c.Press(Ada, c.Run(Ada, "play", Args{"game": "3 4"}).WantPublic(), "Hint").WantPrivate()
		c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "rated": "true"}).WantPrivate("need me in a server")
	})
}

func TestAChatSeesOnlyItsOwnGames(t *testing.T) {
	t.Parallel()
	c := installed(t, friendsChat)
	startUnhurried(c, "3 2")
	for i, move := range []string{"A −1", "A −1", "A −1", "B −1", "B −1"} {
		c.Press([]Person{Ada, Ben}[i%2], c.WantOnly(), move)
	}
	c.Run(Ada, "leaderboard", nil).WantPublic("Ada")
	c.Run(Ada, "challenge", Args{"opponent": Ben.ID})
	other := c.In(discordtest.Channel{ID: "63", Friends: true})
	if text := other.Run(Eve, "leaderboard", nil).Content; strings.Contains(text, "Ada") {
		t.Errorf("another chat's table shows:\n%s", text)
	}
	for _, elsewhere := range []Channel{other, c.In(discordtest.Channel{ID: "64"})} {
		for command, want := range map[string]error{"review": referee.ErrNothingPlayed, "games": referee.ErrNoMatch} {
			reason, _ := serve.Reason(words.In("en"), want)
			elsewhere.Run(Ada, command, nil).WantPrivate(reason)
		}
	}
	if guild := c.Latest().Place.Guild; guild != "" {
		t.Errorf("the chat passes for server %q", guild)
	}
	c.Erase(Ben.ID)
	for h, err := range c.Store.Matches(t.Context()) {
		if Must(h, err)(t).Channel != "" || h.Board.Channel != "" {
			t.Errorf("the chat's id is kept in %+v", h.Header)
		}
	}
	c.Run(Ada, "leaderboard", nil).WantPublic("Ada")
	wantDataOf(c.World)
}

func TestAQuickClockWithoutTheBot(t *testing.T) {
	inPlacesWithoutBot(t, func(t *testing.T, c Channel) {
		start := func() Message {
			challenge := c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "game": "3 4", "first": "me", "clock": "30s"}).WantPublic()
			c.Discord.ExpireTokens()
			board := c.Press(Ben, challenge, "Accept").WantUpdate()
			// Another process would find the token only in the database.
			if token := c.Latest().Token; token == "" {
				t.Error("no token is stored")
			}
			return board
		}
		board := start()
		c.RunOutOfTime()
		c.WantRedrawn(board, "time")
		c.WantPings(Ben, Ada, Ben)

		start()
		outliveTokens(c.World)
		c.RunOutOfTime()
		c.Eventually("the timeout is stored", func() bool { m := c.Latest(); return m.Over() && m.Shown == m.Version })
		c.WantPings(Ben, Ada, Ben, Ben)
		c.Run(Eve, "help", nil).WantPublic("time")
		c.Run(Eve, "help", nil)
		c.WantPings(Ben, Ada, Ben, Ben, Ada, Ben)
	})
}

func TestRepliesThatAreForcedPrivate(t *testing.T) {
	t.Parallel()
	place := visitedServer
	place.ForcePrivate = true
	c := installed(t, place)
	c.Run(Ada, "challenge", Args{"opponent": Ben.ID}).WantPrivate("nobody would see")
	board := c.Run(Ada, "play", Args{"game": "7 8"}).WantPrivate()
	c.Press(Ada, board, "A −1").WantUpdate("took")
	if left := Must(c.Store.Unfinished(t.Context(), Ben.ID))(t); len(left) > 0 {
		t.Errorf("challenges %v are left", left)
	}

	// Only Discord's answer tells of it.
	c.Stop()
	c.Prepare = func(b *bot.Bot) {
		for i, command := range b.Server.Commands {
			b.Server.Commands[i].Handle = func(ctx context.Context, r *serve.Request) (serve.Reply, error) {
				r.ForcedPrivate = false
				return command.Handle(ctx, r)
			}
		}
	}
	c.Restart()
	WantControls(t, c.Run(Ada, "challenge", Args{"opponent": Ben.ID}).WantPrivate("nobody would see"))
	if m := c.Latest(); m.Status != match.Cancelled {
		t.Errorf("the unseen challenge is %v", m.Status)
	}
}

func TestMatchesFollowTheBotIntoAndOutOfAServer(t *testing.T) {
	t.Parallel()
	c := installed(t, visitedServer)
	startUnhurried(c, "7 8")
	wantTokensOnly := func(want bool) {
		c.Eventually("the match follows", func() bool { return c.Latest().Place.TokensOnly() == want })
	}
	restartAfter(c.World, 40)
	wantTokensOnly(true)
	waitForRemovals(c.World)

	c.Discord.AddBot("82")
	wantTokensOnly(false)
	old := board(c)
	outliveTokens(c.World)
	c.In(discordtest.Channel{ID: "62", GuildID: "82"}).Run(Ada, "move", Args{"move": "A1"})
	c.Eventually("the old board is deleted through the channel", func() bool {
		_, stays := c.Discord.Message(old.ID)
		return !stays
	})

	c.Discord.RemoveBot("82")
	wantTokensOnly(true)
	c.Press(Ben, board(c), "A −1")
	c.WantOnly()
	restartAfter(c.World, 29)
	time.Sleep(Tick) // an erasure would begin at once
	c.WantPosition("5 8")
	wantDataOf(c.World, "82")
}
