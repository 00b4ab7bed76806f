package compete_test

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestLeaderboardCountsUnaidedWinsOverPeople(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Press(Ada, c.Run(Ada, "play", Args{"game": "1"}).WantPublic(), "A −1").WantUpdate("Ada wins")
	c.Run(Ada, "leaderboard", nil).WantPublic("Nobody is here")

	c.Beat(Ada, Ben)
	board := c.Start(Ben, Ada, "3")
	c.Press(Ben, board, "Hint")
	WantText(t, c.TakeTurns(board, Ben, Ada, Ben), "Ben wins", "the winner had hints")
	c.Run(Ben, "leaderboard", Args{"board": "wins"}).WantPublic("` 1.` Ada · **1** win\n` 2.` Ben · **0** wins (+1 with hints) ←")
	c.Run(Ben, "stats", nil).WantPrivate("1 won, 1 lost\n**Wins without hints:** 0")
	c.Run(Eve, "leaderboard", nil).WantPublic("Eve is not on this table")
	c.In(discordtest.Channel{ID: "93", GuildID: "82"}).Run(Ada, "leaderboard", nil).WantPublic("Nobody is here")
	c.In(discordtest.Channel{ID: "95"}).Run(Ada, "leaderboard", nil).WantPrivate("server")
}

func TestEachTableSaysHowToGetOnIt(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	table := c.Run(Ada, "leaderboard", nil).WantPublic()
	for name, how := range map[string]string{
		"Wins": "`/nim challenge`", "Rating": "`/nim challenge rated:True`", "Bot ladder": "`/nim play`", "Puzzle streak": "`/nim puzzle`",
	} {
		c.Press(Ben, table, name).WantUpdate("Nobody is here", how)
	}

	c.WinSet(Ada, Ben)
	c.Press(Ben, table, "Rating").WantUpdate("` 1.` Ada · **1662?** after 1 set\n` 2.` Ben · **1338?** after 1 set ←", "? marks")
	c.Press(Ada, c.Run(Ada, "play", Args{"game": "1"}).WantPublic(), "A −1").WantUpdate("Not counted for the bot ladder: the boards were chosen")
	c.Press(Ada, table, "Bot ladder").WantUpdate("Nobody is here")
	c.SolvePuzzle(Eve, true)
	c.Press(Eve, table, "Puzzle streak").WantUpdate("Current streak", "` 1.` Eve · **1** day · this week: 1 ←")
}

func TestLeaderboardPagesThroughHostileNames(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	for i, name := range []string{
		"@everyone", "<@73>", "[x](https://a.b)", "# big", "||", "```", "a\u202eb", "-# small", "**", "_a_", strings.Repeat("*", 32),
	} {
		c.Beat(c.Newcomer(100+i, name), Ben)
	}
	first := c.Run(Ben, "leaderboard", nil).WantPublic("` 1.` \\@everyone ·", "` 1.` \\<\\@73\\> ·", "` 1.` ab ·", "⋯\n`12.` Ben · **0** wins ←")
	if len(first.Pinged) > 0 {
		t.Errorf("a table pinged %q", first.Pinged)
	}
	WantControls(t, first, "Choose a table", "Next")
	second := c.Press(Eve, first, "Next").WantUpdate("` 1.` "+strings.Repeat(`\*`, 32), "`12.` Ben", "Eve is not")
	WantControls(t, second, "Choose a table", "Previous")
	WantText(t, first, c.Press(Ben, second, "Previous").WantUpdate().Content)
}

func TestStats(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "stats", nil).WantPrivate("No results here yet")
	c.Run(Ada, "stats", Args{"user": discordtest.AppID}).WantPrivate("Bots are not")
	c.WinSet(Ada, Ben)
	c.Beat(Ada, Ben)
	c.Beat(Ada, Ben)
	c.Beat(Ben, Ada)
	c.SolvePuzzle(Ben, true)

	stats := c.Run(Ada, "stats", Args{"user": Ben.ID}).WantPrivate(
		"1 won, 2 lost", "1338? ± 290", "0 won, 0 drawn, 1 lost", "0 of 3 right", "1 of 1 solved", "Ben 1–2 Ada")
	if len(stats.Files) != 1 || !strings.Contains(stats.Files[0].Alt, "from 1500 to 1338") {
		t.Fatalf("want one chart of the fall, got %d files", len(stats.Files))
	}
	Must(png.Decode(bytes.NewReader(stats.Files[0].Data)))(t)

	c.In(discordtest.Channel{ID: "92", GuildID: "81", Denied: discordtest.AttachFiles}).Run(Ben, "stats", nil).WantPrivate("1338?")
	c.In(discordtest.Channel{ID: "93", GuildID: "82"}).Run(Ben, "stats", nil).WantPrivate("No results")
}

func TestForget(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Beat(Ben, Ada)
	finished := c.WinSet(Ben, Ada)
	live := c.StartSet(Ben, Ada)
	c.Press(Ben, c.Run(Ben, "forget", nil).WantPrivate("cannot be undone", "keyed hash"), "Never mind").WantUpdate("Nothing was changed")
	c.Run(Ben, "stats", nil).WantPrivate("1 won, 0 lost")

	c.Press(Ben, c.Run(Ben, "forget", nil).WantPrivate(), "Erase my data").WantUpdate("are erased")
	c.WantRedrawn(live, "Ada wins the set")
	WantNoText(t, c.WantRedrawn(live, "Former player"), "Ben")
	c.Run(Ben, "stats", nil).WantPrivate("No results")
	c.Run(Ada, "stats", nil).WantPrivate("0 won, 1 lost", "1 won, 0 drawn, 1 lost")
	WantNoText(t, c.Run(Ada, "leaderboard", nil).WantPublic("Ada"), "Ben", "Former player")
	c.Press(Ada, finished, "Rematch").WantPrivate("data erased")
	if row := c.Exported()[0]; row["winner"] != "Former player" || row["winner_id"] != "" {
		t.Errorf("the export still knows the winner: %q", row)
	}
}

func TestCompetingInEveryLanguage(t *testing.T) {
	t.Parallel()
	for language, want := range map[string]struct{ set, table, stats, right, share, shared, season, forgotten string }{
		"en": {"Ada wins the set", "after 1 set", "Head to head", "Right!", "Share", "Ada · Streak", "Season 2 has begun", "are erased"},
		"pl": {"Ada wygrywa mecz", "po 1 meczu", "Bezpośrednie", "Dobrze!", "Udostępnij", "Ada · Seria", "się sezon 2", "zostały usunięte"},
		"cs": {"Ada vyhrává zápas", "po 1 zápase", "Vzájemné hry", "Správně!", "Sdílet", "Ada · Série", "Začíná sezóna 2", "jsou smazána"},
	} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			c := NewChannel(t)
			user, admin := Speaking(Ada, language), Speaking(Moderator, language)
			c.Manage(admin, "language", Args{"language": language}).WantPrivate()
			WantText(t, c.WinSet(user, Ben), want.set)
			c.Run(Ben, "leaderboard", Args{"board": "rating"}).WantPublic(want.table)
			c.Run(user, "stats", Args{"user": Ben.ID}).WantPrivate(want.stats)
			c.Press(user, c.SolvePuzzle(user, true).WantUpdate(want.right), want.share).WantPublic(want.shared)
			question := c.Manage(admin, "season", nil).WantPrivate()
			c.Press(admin, question, Labels(question)[0]).WantUpdate(want.season)
			question = c.Run(user, "forget", nil).WantPrivate()
			c.Press(user, question, Labels(question)[0]).WantUpdate(want.forgotten)
		})
	}
}
