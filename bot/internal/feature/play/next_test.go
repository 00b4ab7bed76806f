package play_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
)

// win plays the channel's newest game perfectly, on its controls.
func win(c Channel, who Person, board Message) Message {
	c.T.Helper()
	for g := c.Latest().Game(); !g.Over(); g = c.Latest().Game() {
		best := Must(strategy.New().Analyze(c.T.Context(), g.Position))(c.T).WinningMoves[0]
		board = c.Touch(who, board, g.Position.FormatMove(best)).WantUpdate()
	}
	return WantText(c.T, board, who.Name+" wins")
}

func TestAWinLeadsToTheNextLevelAndThenTheNextGame(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	end := win(c, Ada, c.Run(Ada, "play", Args{"game": "chomp", "level": "hard"}).WantPublic())
	WantControls(t, end, "Harder", "Another game", "Rematch", "Review")
	c.Run(Ada, "stats", nil).WantPrivate("**Stars:** 3 of 44", "★★★☆ Chomp")
	end = win(c, Ada, c.Press(Ada, end, "Harder").WantPublic("(perfect)", "`chomp "))
	c.Restart()
	end = win(c, Ada, c.Press(Ada, end, "Next: Cram").WantPublic("(medium)", "`cram "))

	list := c.Press(Ada, end, "Another game").WantPrivate("**6** of 44")
	if items := list.Rows[0][0].Options; len(items) != len(games.Deals()) || slices.ContainsFunc(items, func(o discordtest.MenuOption) bool { return o.Description == "" }) {
		t.Errorf("the menu has %+v", items)
	}
	c.Press(Ada, list, "★★☆☆ Cram").WantPublic("(hard)", "`cram ")
	c.Press(Ben, c.Press(Ben, c.Run(Ben, "help", nil).WantPrivate(), "Another game").WantUpdate("**0** of 44"), "☆☆☆☆ Kayles").WantPublic("(medium)", "kayles`")
	c.Run(Ben, "leaderboard", Args{"board": "stars"}).WantPublic("` 1.` Ada · ⭐ **6**", "Ben is not on this table")
	if audit := Must(c.Bot.Archive.Verify(t.Context()))(t); len(audit.Faults) > 0 {
		t.Errorf("verify finds %v", audit.Faults)
	}
	c.Exec(`UPDATE standings SET stars = ',chomp=4,cram=3'`)
	if audit := Must(c.Bot.Archive.Verify(t.Context()))(t); len(audit.Faults) == 0 {
		t.Error("verify misses a star that no game gave")
	}
}

func TestAStarNeedsADealAndNoHint(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	win(c, Ada, c.Run(Ada, "play", Args{"game": "3 4 5"}).WantPublic())
	win(c, Ada, c.Run(Ada, "play", Args{"game": "nim misere"}).WantPublic())
	board := c.Run(Ada, "play", Args{"game": "wythoff"}).WantPublic()
	c.Press(Ada, board, "Hint").WantPrivate()
	win(c, Ada, board)
	c.Run(Ada, "leaderboard", Args{"board": "stars"}).WantPublic("Nobody is here yet")

	win(c, Ada, c.Run(Ada, "play", Args{"game": "Surprise", "level": "easy"}).WantPublic())
	c.Run(Ada, "stats", nil).WantPrivate("**Stars:** 1 of 44")
}

func TestBothGamesOfASetAreTheSameSurprise(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	for _, host := range []Person{Ada, Eve} {
		for range 3 {
			challenge := c.Run(host, "challenge", Args{"opponent": Ben.ID, "game": "surprise", "rated": "true"}).WantPublic("A surprise")
			c.Press(Ben, challenge, "Accept").WantUpdate("game 1 of 2")
			c.Resign(Ben)
			c.Resign(Ben)
			m := c.Latest()
			if first, second := m.Terms.Setup.Revealed(m.Games[0].Start), m.Terms.Setup.Revealed(m.Games[1].Start); first.String() != second.String() {
				t.Errorf("the games are %s and %s", first, second)
			}
		}
	}
}

func TestEveryDealIsKnownAgainByItsPosition(t *testing.T) {
	surprise := Must(notation.ParseSetup("surprise"))(t)
	for _, deal := range games.Deals() {
		for _, ending := range []string{"", " misere"} {
			p := Must(strategy.New().Deal(t.Context(), Must(notation.ParseSetup(deal+ending))(t), rand.New(rand.NewPCG(1, 2))))(t)
			if got := surprise.Revealed(p).String(); got != deal {
				t.Errorf("%s is taken for %s", p, got)
			}
		}
	}
}

func TestRulesShowTheWholeRuleAndAnExample(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	rules := c.Press(Eve, c.Start(Ada, Ben, "wythoff 3 5"), "Rules").WantPrivate("any way down, left or diagonally", "Whoever cannot move loses", "An example")
	WantPictures(t, rules, 1)
	c.Press(Eve, c.Run(Eve, "play", Args{"game": "dawson"}).WantPublic(), "Rules").WantPrivate("Knock down any 3")
	c.Press(Eve, c.Run(Eve, "play", Args{"game": "5"}).WantPublic(), "Rules").WantPrivate("take any number")
	if hints := c.Latest().Game().Hints; hints != [2]int{} {
		t.Errorf("the rules count as the hints %v", hints)
	}
}

func TestAMembersMenuChallengesThem(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	challenge := c.Act(Ada, func(a discordtest.Actor) (*discordtest.Interaction, error) {
		return a.Command("Challenge to Nim", discordtest.Args{"member": Ben.ID})
	}).WantPublic("<@72>, **Ada** challenges you")
	c.Press(Ben, challenge, "Accept").WantUpdate("Your move")
}

func TestCommandsAreMentionsButWhatAUserTypedIsNot(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	id := c.Discord.Commands("")[0].ID
	if help := c.Run(Ada, "help", nil).WantPrivate(); !strings.Contains(help.Content, "</nim play:"+id+">") {
		t.Errorf("the help is:\n%s", help.Content)
	}
	c.Start(Ada, Ben, "3 4")
	for _, typed := range []string{"/nim play", "\u202e/nim play"} {
		if refusal := c.Run(Ada, "move", Args{"move": typed}).WantPrivate("cannot read"); strings.Contains(refusal.Content, "</nim play") {
			t.Errorf("the refusal is:\n%s", refusal.Content)
		}
	}
	eve := Eve
	eve.Name = "`/nim play x"
	if board := c.Run(eve, "play", nil).WantPublic(); !strings.Contains(board.Content, "\\`/nim play x") || strings.Contains(board.Content, "</nim play") {
		t.Errorf("the board is:\n%s", board.Content)
	}
}

func TestALoneBoardNeedsNoLetter(t *testing.T) {
	t.Parallel()
	for game, test := range map[string][2]string{"21 take 1-3": {"2", "19 take 1-3"}, "turtles THH": {"3,1", "turtles HHT"}, "8 kayles": {"2/3", "3 3 kayles"}} {
		c := NewChannel(t)
		if board := c.Start(Ada, Ben, game); strings.Contains(board.Content, "`A") {
			t.Errorf("the board is:\n%s", board.Content)
		}
		c.Run(Ada, "move", Args{"move": test[0]}).WantPublic()
		c.WantPosition(test[1])
	}
}

func TestAPictureBoardCostsOneCallAndItsFirstTapNoWrite(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "staircase 1 2 3")
	WantPictures(t, board, 1)
	version := c.Latest().Version
	board = c.Press(Ada, board, "↙3").WantUpdate("from step 3")
	if c.Latest().Version != version {
		t.Error("the first tap was stored")
	}
	var calls atomic.Int64
	c.Discord.SetFault(func(discordtest.Call) discordtest.Fault { calls.Add(1); return discordtest.Fault{} })
	WantPictures(t, c.Press(Ada, board, "🟡2").WantUpdate("Ada moved 2 from step 3"), 1)
	if calls.Load() != 1 || c.Latest().Version != version+1 {
		t.Errorf("the last tap cost %d calls and %d commits", calls.Load(), c.Latest().Version-version)
	}
}

func TestAPictureBoardIsTextWithoutAttachFiles(t *testing.T) {
	t.Parallel()
	c := NewWorld(t).In(discordtest.Channel{ID: "91", GuildID: "81", Denied: discordtest.AttachFiles})
	board := WantText(t, c.StartSlow("wythoff 3 5"), "the corner is 3 down")
	WantPictures(t, board, 0)
	c.Press(Ada, c.Press(Ada, board, "⬇️").WantUpdate("the corner is 3 down"), "1")
	c.WantOnly("the corner is 2 down")
	c.Discord.ExpireTokens()
	c.Exec("UPDATE matches SET board_token = ''")
	c.RunOutOfTime()
	c.Eventually("the end is posted", func() bool { return c.Latest().Over() })
	c.WantOnly("ran out of time", "the corner is 2 down")
}

func TestInAFriendsChatAnOldBoardShrinksToItsMove(t *testing.T) {
	t.Parallel()
	c := NewWorld(t).In(closedPlaces()["without the bot user"])
	challenge := c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "game": "9 9", "first": "me"}).WantPublic()
	c.Press(Ben, challenge, "Accept")
	c.WantRedrawn(challenge, "-# **Ben** accepted")
	old, _ := c.Discord.Message(c.Latest().Board.ID)
	c.Press(Ada, old, "A −1")
	WantControls(t, c.WantRedrawn(old, "-# Ada took 1 from A (9 → 8)."))
	old, _ = c.Discord.Message(c.Latest().Board.ID)
	if _, stands := c.Discord.Message(old.ReplyTo); !stands {
		t.Error("the new board replies to a deleted message")
	}
	c.Run(Ben, "move", Args{"move": "B1"}).WantPublic("Ben took 1")
	if stub, stays := c.Discord.Message(old.ID); stays {
		t.Errorf("a typed move leaves %q", stub.Content)
	}
}
