package play_test

import (
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestDirectChallenge(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	challenge := c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "game": "3 2 2", "first": "opponent", "clock": "30s"}).
		WantPublic("<@72>, **Ada** challenges you", "Ben starts", "30 seconds")
	WantControls(t, challenge, "Accept", "Decline", "Cancel")
	c.Press(Eve, challenge, "Accept").WantPrivate("for someone else")
	c.Press(Eve, challenge, "Decline").WantPrivate("for someone else")
	c.Press(Ada, challenge, "Accept").WantPrivate("yourself")
	c.Press(Ada, challenge, "Decline").WantPrivate("**Cancel**")
	c.Press(Ben, challenge, "Cancel").WantPrivate("Only the player who made")
	c.Run(Ada, "move", Args{"move": "A1"}).WantPrivate("not been accepted")
	c.Run(Ada, "explain", nil).WantPrivate("not been accepted")

	board := c.Press(Ben, challenge, "Accept").WantUpdate("**Your move,** <@72>", "Move by")
	WantControls(t, board, "🔴3", "🔴2", "🔴1", "🟡2", "🟡1", "🔵2", "🔵1", "Hint", "Rules", "Resign")
	c.Press(Ada, challenge, "Cancel").WantPrivate("already been accepted")
	c.Run(Ada, "challenge", Args{"opponent": Ben.ID}).WantPrivate("already have a match")
	c.WantPings(Ben)
}

func TestOpenChallengeGoesToTheFirstToAccept(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	challenge := c.Run(Ada, "challenge", Args{"game": "mixed", "first": "opponent"}).WantPublic("Anyone may accept")
	WantControls(t, challenge, "Accept", "Cancel")
	c.Press(Eve, challenge, "Accept").WantUpdate("<@73>", "Ada v Eve")
	c.Press(Ben, challenge, "Accept").WantPrivate("already been accepted")
	c.WantPings()
}

func TestDeclineEarnsAPause(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	toBen := Args{"opponent": Ben.ID}
	challenge := c.Run(Ada, "challenge", toBen).WantPublic()
	c.Run(Ada, "challenge", toBen).WantPrivate("still waiting")
	c.Run(Ben, "challenge", Args{"opponent": Ada.ID}).WantPrivate("already challenged you")
	c.Run(Ben, "play", nil).WantPublic("Your move")
	WantControls(t, c.Press(Ben, challenge, "Decline").WantUpdate("**Ben** declined"))
	c.Run(Ada, "challenge", toBen).WantPrivate("just declined", "<t:")
	c.WantPings(Ben)
}

func TestChallengeIsCancelledOrExpires(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	challenge := c.Run(Ada, "challenge", nil).WantPublic()
	WantControls(t, c.Press(Ada, challenge, "Cancel").WantUpdate("**Ada** cancelled"))
	c.Press(Ben, challenge, "Accept").WantPrivate("is over")

	challenge = c.Run(Ada, "challenge", nil).WantPublic()
	c.RunOutOfTime()
	WantControls(t, c.WantRedrawn(challenge, "expired"))
}

func TestOpponentsWhoAreNoOtherPerson(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	robot := Person{ID: "74", Name: "Robot", Bot: true}
	c.Discord.AddUsers(robot)
	c.Run(Ada, "challenge", Args{"opponent": Ada.ID}).WantPrivate("yourself")
	c.Run(Ada, "challenge", Args{"opponent": robot.ID}).WantPrivate("Other bots")
	c.Run(Ada, "challenge", Args{"opponent": c.Discord.Bot().ID}).WantPublic("Your move", "nimbot (medium)")
	c.WantPings()
}

func TestUnplayableGamesAreRefused(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	for game, reason := range map[string]string{
		"5 taek 1":                  "Did you mean `take`",
		"3 @everyone":               "`@`",
		"1 1 take 2,5,7":            "Nobody can move",
		"1 1 1 1 1 1 1 1 1 1 1 1 1": "limit is 12",
		"1001":                      "limit is 1000",
		"take 9000":                 "limit is 1000",
	} {
		c.Run(Ada, "play", Args{"game": game}).WantPrivate(reason)
		c.Run(Ada, "challenge", Args{"game": game}).WantPrivate(reason)
	}
	c.Run(Ada, "board", nil).WantPrivate("no game")
}

func TestPlayTheBot(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	first := c.Run(Ada, "play", nil).WantPublic("Your move", "nimbot (medium)")
	board := c.Run(Ada, "play", Args{"game": "2 2", "level": "perfect"}).WantPublic()
	WantControls(t, c.WantRedrawn(first, "started a new one"))

	board = c.Press(Ada, board, "A −2").WantUpdate("nimbot (perfect) wins", "Ada took 2 from A", "took 2 from B")
	c.Press(Eve, board, "Rematch").WantPrivate("not your match")
	c.Press(Ada, board, "Rematch").WantPublic("nimbot (perfect) took", "Your move")
	c.Press(Ada, board, "Rematch").WantPrivate("already begun")
	c.Run(Ada, "play", Args{"game": "1", "first": "bot"}).WantPublic("nimbot (medium) wins")
	c.WantPings()
}

func TestRematchNeedsBothPlayers(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	end := c.Press(Ada, c.Start(Ada, Ben, "2"), "A −2").WantUpdate("Ada wins")
	offer := c.Press(Ada, end, "Rematch").WantPublic("wants a rematch", "Ben starts")
	c.Press(Ada, end, "Rematch").WantPrivate("still waiting")
	c.Press(Ben, end, "Rematch").WantPublic("**Your move,** <@72>")
	if stub, stays := c.Discord.Message(offer.ID); stays {
		t.Errorf("the offer stays as %q", stub.Content)
	}
	c.WantPings(Ben, Ben)
}

func TestDirectMessagesAllowOnlyTheBot(t *testing.T) {
	t.Parallel()
	c := NewWorld(t).In(discordtest.Channel{ID: "99"})
	c.Run(Ada, "challenge", nil).WantPrivate("only in a server")
	c.Run(Ada, "leaderboard", nil).WantPrivate("only in a server")
	WantControls(t, c.Run(Ada, "help", nil).WantPrivate(), "Play the bot", "Learn to win", "Another game", "More")
	old := c.Run(Ada, "play", Args{"game": "3"}).WantPublic()
	c.Run(Ada, "move", Args{"move": "A3"}).WantPublic("Ada wins")
	if stub, stays := c.Discord.Message(old.ID); stays {
		t.Errorf("the old board stays as %q", stub.Content)
	}
}

func TestHostileNamesStayText(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	loud := Person{ID: "75", Name: "loud", Nick: "@@everyone <@73> ||`x`||"}
	sly := Person{ID: "76", Name: "sly", GlobalName: "[a](http://b.example)"}
	c.Discord.AddUsers(sly)
	const loudText, slyText = "\\@\\@everyone \\<\\@73\\> \\|\\|\\`x\\`\\|\\|", `\[a\](http\://b\.example)`
	WantText(t, c.TakeTurns(c.Start(loud, sly, "3"), loud, sly, loud), loudText, slyText)
	c.Run(Eve, "leaderboard", nil).WantPublic(loudText, slyText)
	c.WantPings(sly)
}
