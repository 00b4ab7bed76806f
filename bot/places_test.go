package bot

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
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
func installed(t *testing.T, place discordtest.Channel) channel {
	t.Helper()
	return newWorldOf(t, discordtest.Options{AckWindow: longestWait, UserInstall: true}).in(place)
}

func inPlacesWithoutBot(t *testing.T, test func(*testing.T, channel)) {
	t.Helper()
	t.Parallel()
	for name, place := range map[string]discordtest.Channel{"friends": friendsChat, "server": visitedServer} {
		t.Run(name, func(t *testing.T) { t.Parallel(); test(t, installed(t, place)) })
	}
}

// outliveTokens restarts the bot once all tokens are dead.
func (w *world) outliveTokens() {
	w.stop()
	w.discord.ExpireTokens()
	w.exec("UPDATE matches SET board_token = '1' || substr(board_token, instr(board_token, ' ')) WHERE board_token <> ''")
	w.restart()
}

// startUnhurried begins a game between Ada and Ben on the place's default clock, with Ada to move.
func (c channel) startUnhurried(game string) {
	c.press(ben, c.run(ada, "challenge", args{"opponent": ben.ID, "game": game, "first": "me"}).wantPublic(), "Accept")
}

func (c channel) board() message {
	m, _ := c.discord.Message(c.latest().Board.ID)
	return m
}

func TestAWholeGameOverDaysWithoutTheBot(t *testing.T) {
	inPlacesWithoutBot(t, func(t *testing.T, c channel) {
		ben := ben
		ben.NoApp = true
		challenge := c.run(ada, "challenge", args{"opponent": ben.ID, "game": "2 2", "first": "opponent"}).wantPublic()
		c.outliveTokens()
		c.press(ben, challenge, "Accept")
		if clock := c.latest().Terms.Clock; clock != 0 {
			t.Errorf("the clock is %v, want none", clock)
		}
		c.outliveTokens()
		c.press(ben, c.wantOnly(), "A −1")
		old := c.wantOnly()
		c.outliveTokens()
		c.run(ada, "move", args{"move": "B1"}).wantPublic()
		link := map[bool]string{true: "@me/61/", false: "82/62/"}[c.place.Friends] + c.latest().Board.ID
		wantControls(t, c.press(ben, old, "A −1").wantUpdate("/channels/"+link))
		c.press(ben, c.board(), "A −1")
		c.outliveTokens()
		c.press(ada, c.board(), "B −1")
		c.wantPings(ben, ada, ben, ada, ben)

		end := c.board()
		wantText(t, c.press(ben, end, "Review").message, "Ada")
		c.run(ada, "leaderboard", nil).wantPublic("Ada")
		c.press(ada, c.press(ben, end, "Rematch").wantPublic(), "Accept")
		c.run(ada, "games", nil).wantPrivate("Ben")
		if m := c.latest(); m.Status != match.Live || m.RematchOf == "" {
			t.Errorf("the rematch is %v", m.Status)
		}
		c.waitForRemovals()
	})
}

func TestAnyPressShrinksALeftoverBoard(t *testing.T) {
	t.Parallel()
	c := installed(t, friendsChat)
	c.startUnhurried("7 8")
	old := c.wantOnly()
	c.outliveTokens()
	board := c.run(ada, "move", args{"move": "A1"}).wantPublic()
	asked := c.press(ben, old, "Resign")
	asked.wantPrivate()
	wantControls(t, asked.wantUpdate(board.ID))
}

func TestLearningWithoutTheBot(t *testing.T) {
	inPlacesWithoutBot(t, func(_ *testing.T, c channel) {
		c.press(ada, c.run(ada, "explain", args{"position": "3 4 5"}).wantPrivate(), "Share").wantPublic("Ada")
		c.run(ada, "puzzle", nil).wantPrivate()
		c.run(ada, "learn", nil).wantPrivate()
		c.press(ada, c.run(ada, "play", args{"game": "3 4"}).wantPublic(), "Hint").wantPrivate()
		c.run(ada, "challenge", args{"opponent": ben.ID, "rated": "true"}).wantPrivate("need me in a server")
	})
}

func TestAChatSeesOnlyItsOwnGames(t *testing.T) {
	t.Parallel()
	c := installed(t, friendsChat)
	c.startUnhurried("3 2")
	for i, move := range []string{"A −1", "A −1", "A −1", "B −1", "B −1"} {
		c.press([]person{ada, ben}[i%2], c.wantOnly(), move)
	}
	c.run(ada, "leaderboard", nil).wantPublic("Ada")
	c.run(ada, "challenge", args{"opponent": ben.ID})
	other := c.in(discordtest.Channel{ID: "63", Friends: true})
	if text := other.run(eve, "leaderboard", nil).Content; strings.Contains(text, "Ada") {
		t.Errorf("another chat's table shows:\n%s", text)
	}
	for _, elsewhere := range []channel{other, c.in(discordtest.Channel{ID: "64"})} {
		for command, want := range map[string]error{"review": referee.ErrNothingPlayed, "games": referee.ErrNoMatch} {
			reason, _ := serve.Reason(words.In("en"), want)
			elsewhere.run(ada, command, nil).wantPrivate(reason)
		}
	}
	if guild := c.latest().Place.Guild; guild != "" {
		t.Errorf("the chat passes for server %q", guild)
	}
	if err := c.bot.referee.Forget(t.Context(), ben.ID); err != nil {
		t.Fatal(err)
	}
	for h, err := range c.store.Matches(t.Context()) {
		if must(h, err)(t).Channel != "" || h.Board.Channel != "" {
			t.Errorf("the chat's id is kept in %+v", h.Header)
		}
	}
	c.run(ada, "leaderboard", nil).wantPublic("Ada")
	c.wantDataOf()
}

func TestAQuickClockWithoutTheBot(t *testing.T) {
	inPlacesWithoutBot(t, func(t *testing.T, c channel) {
		start := func() message {
			challenge := c.run(ada, "challenge", args{"opponent": ben.ID, "game": "3 4", "first": "me", "clock": "30s"}).wantPublic()
			c.discord.ExpireTokens()
			board := c.press(ben, challenge, "Accept").wantUpdate()
			// Another process would find the token only in the database.
			if token := c.latest().Token; token == "" {
				t.Error("no token is stored")
			}
			return board
		}
		board := start()
		c.runOutOfTime()
		c.wantRedrawn(board, "time")
		c.wantPings(ben, ada, ben)

		start()
		c.outliveTokens()
		c.runOutOfTime()
		c.eventually("the timeout is stored", func() bool { m := c.latest(); return m.Over() && m.Shown == m.Version })
		c.wantPings(ben, ada, ben, ben)
		c.run(eve, "help", nil).wantPublic("time")
		c.run(eve, "help", nil)
		c.wantPings(ben, ada, ben, ben, ada, ben)
	})
}

func TestRepliesThatAreForcedPrivate(t *testing.T) {
	t.Parallel()
	place := visitedServer
	place.ForcePrivate = true
	c := installed(t, place)
	c.run(ada, "challenge", args{"opponent": ben.ID}).wantPrivate("nobody would see")
	board := c.run(ada, "play", args{"game": "7 8"}).wantPrivate()
	c.press(ada, board, "A −1").wantUpdate("took")
	if left := must(c.store.Unfinished(t.Context(), ben.ID))(t); len(left) > 0 {
		t.Errorf("challenges %v are left", left)
	}

	// Only Discord's answer tells of it.
	c.stop()
	c.prepare = func(b *Bot) {
		for i, command := range b.server.Commands {
			b.server.Commands[i].Handle = func(ctx context.Context, r *serve.Request) (serve.Reply, error) {
				r.ForcedPrivate = false
				return command.Handle(ctx, r)
			}
		}
	}
	c.restart()
	wantControls(t, c.run(ada, "challenge", args{"opponent": ben.ID}).wantPrivate("nobody would see"))
	if m := c.latest(); m.Status != match.Cancelled {
		t.Errorf("the unseen challenge is %v", m.Status)
	}
}

func TestMatchesFollowTheBotIntoAndOutOfAServer(t *testing.T) {
	t.Parallel()
	c := installed(t, visitedServer)
	c.startUnhurried("7 8")
	wantTokensOnly := func(want bool) {
		c.eventually("the match follows", func() bool { return c.latest().Place.TokensOnly() == want })
	}
	c.restartAfter(40)
	wantTokensOnly(true)
	c.waitForRemovals()

	c.discord.AddBot("82")
	wantTokensOnly(false)
	c.outliveTokens()
	c.in(discordtest.Channel{ID: "62", GuildID: "82"}).run(ada, "move", args{"move": "A1"})
	c.eventually("the old board is deleted through the channel", func() bool {
		return len(c.in(discordtest.Channel{ID: "62", GuildID: "82"}).as(eve).Messages()) == 1
	})

	c.discord.RemoveBot("82")
	wantTokensOnly(true)
	c.press(ben, c.board(), "A −1")
	c.wantOnly()
	c.restartAfter(29)
	time.Sleep(tick) // an erasure would begin at once
	c.wantPosition("5 8")
	c.wantDataOf("82")
}
