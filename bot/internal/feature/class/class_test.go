package class_test

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/strategy/games"
)

// The positions in these tests are none that a daily puzzle can be.

func pose(c Channel, who Person, positions string) Message {
	c.T.Helper()
	return c.Run(who, "pose", Args{"positions": positions}).WantPublic()
}

// gradebook returns the rows of the spreadsheet that comes with the results, without their times.
func gradebook(t *testing.T, results Message) (rows []string) {
	t.Helper()
	if name := results.Files[0].Name; !regexp.MustCompile(`^nimbot-[a-z0-9-]+-\d{4}-\d\d-\d\d-\w{4}\.csv$`).MatchString(name) {
		t.Errorf("the spreadsheet is called %s", name)
	}
	text, hasMark := strings.CutPrefix(string(results.Files[0].Data), "\ufeff")
	if !hasMark {
		t.Error("the spreadsheet has no byte-order mark")
	}
	for _, row := range Must(csv.NewReader(strings.NewReader(text)).ReadAll())(t) {
		rows = append(rows, strings.Join(row[:6], ","))
	}
	return rows
}

func wantNone(t *testing.T, m Message, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(m.Content, text) {
			t.Fatalf("want no %q in:\n%s", text, m.Content)
		}
	}
}

func TestAClassAnswersAWorksheet(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	zofia, formula := Person{ID: "123456789012345678", Name: "Żofie Dvořák"}, Person{ID: "75", Name: "=1+1"}

	refused := c.Run(Ada, "pose", Args{"positions": "3 4 99 | 5 taek 1 | 0 0", "closes": "5m"}).WantPrivate("Nothing was posted", "Line 2", "`take`", "Line 3", "is over")
	c.Restart()
	form := c.Press(Ada, refused, "Edit the list")
	if got := form.Form.Inputs[0].Value; got != "3 4 99 \n 5 taek 1 \n 0 0" {
		t.Fatalf("the form holds %q", got)
	}
	card := c.Submit(Ada, form, "Week *3* @everyone\r\n\r\n1. 1 2 40\r\n2) 33 33\r\n3. 10^18 5\r\n4. take 1-3").WantPublic(`Week \*3\* \@everyone`, "`1 2 40`", "each gets their own")
	WantControls(t, card, "Answer", "Results", "Reveal")
	if left := time.Until(Must(c.Bot.Classes.Set(t.Context(), strings.Split(card.Rows[0][0].CustomID, ":")[1]))(t).Closes); left > 5*time.Minute {
		t.Errorf("the set closes in %v", left)
	}

	phone, laptop := c.Press(zofia, card, "Answer").WantPrivate("Problem 1 of 4"), c.Press(zofia, card, "Answer").WantPrivate()
	phone = c.Press(zofia, phone, "C −37").WantUpdate("Saved for problem 1: `C −37`", "Problem 2 of 4")
	c.Restart()
	c.Press(zofia, laptop, "A −1").WantUpdate("first answer stands", "Problem 2 of 4")
	phone = c.Press(zofia, phone, "No winning move").WantUpdate("Problem 3 of 4")
	WantControls(t, phone, "Move…", "No winning move", "Later")
	phone = c.Submit(zofia, c.Press(zofia, phone, "Move…"), "B6").WantUpdate("still have your attempt", "Problem 3 of 4")
	dealt := c.Submit(zofia, c.Press(zofia, phone, "Move…"), "a 999999999999999995").WantUpdate("Problem 4 of 4")
	c.Restart()
	if again := c.Press(zofia, card, "Answer").WantPrivate(); !strings.HasSuffix(dealt.Content, again.Content) {
		t.Errorf("she was dealt\n%s\nand then\n%s", dealt.Content, again.Content)
	}
	wantNone(t, c.Press(zofia, dealt, "No winning move").WantUpdate("answered them all"), "✅", "❌", "Wins")

	c.Press(formula, c.Press(formula, card, "Answer").WantPrivate(), "A −1")
	late := c.Press(Ben, c.Press(Ben, card, "Answer").WantPrivate(), "Later").WantUpdate("Problem 2 of 4")
	c.Press(Ben, c.Press(Ben, card, "Answer").WantPrivate(), "A −1")
	c.Exec("UPDATE cards SET drawn_at = 0")
	wantNone(t, c.WantRedrawn(card, "Answers: **6** · people: **3**"), "Ben", "−37", "right")

	c.Press(Ben, card, "Results").WantPrivate("Only whoever posed")
	c.Press(Ben, card, "Reveal").WantPrivate("Only whoever posed")
	card = WantText(t, reveal(c, Ada, card), "Right answer: `C −37` · right: 1 of 3", "No winning move · right: 1 of 1", "right: 0 of 1")
	wantNone(t, card, "Ben", "Dvořák")
	WantControls(t, card, "Working 1", "Working 2", "Working 3", "My marks", "Results")
	c.Press(Ben, late, "A −1").WantUpdate("does not count", "0 of 4", "❌ Yours: `A −1`\nRight answer: `C −37`")
	c.Press(Eve, card, "Working 1").WantPrivate("1 2 40")
	c.Press(Ben, card, "Results").WantPrivate("Only whoever posed")
	marks := c.Press(zofia, card, "My marks").WantPrivate("3 of 4", "✅ Yours: `C −37`", "❌ Yours: No winning move\nRight answer: `")
	c.Press(zofia, marks, "Working 4").WantUpdate("take 1-3")

	rows := gradebook(t, c.Press(Ada, card, "Results").WantPrivate("Commonest mistake: `A −1` ×2", "✅✅✅❌ 3/4 **Żofie Dvořák**\n-# `C −37` `∅`"))
	for _, want := range []string{"name,id,position,move,right,helped", "'=1+1,'75,'1 2 40,A1,false,false", "Ben,'72,'33 33,,,false", "Żofie Dvořák,'123456789012345678,'33 33,none,true,false"} {
		if !slices.Contains(rows, want) || len(rows) != 13 {
			t.Errorf("want %s among 13 rows:\n%s", want, strings.Join(rows, "\n"))
		}
	}
}

func TestASheetNamesAMoveAsItsButtonDid(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	card := WantText(t, pose(c, Ada, "wythoff 2 40 | 1 1 1 1"))
	sheet := c.Press(Ben, card, "Answer").WantPrivate("the corner is 2 down")
	sheet = c.Touch(Ben, sheet, "A:1,1").WantUpdate("problem 1: move the queen 1 diagonally", "🔴")
	c.Press(Ben, sheet, "D −1").WantUpdate("problem 2: `D −1`")

	c.Run(Eve, "settings", Args{"board": "plain"})
	wantNone(t, c.Press(Eve, c.Press(Eve, card, "Answer").WantPrivate(), "Later").WantUpdate("●"), "🔴")
}

func TestASheetTakesAnAnswerInSeveralTaps(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	sheet := c.Press(Ben, pose(c, Ada, "6 7 kayles | 1 2"), "Answer").WantPrivate("First tap the letter")
	WantPictures(t, sheet, 1)
	picked := c.Press(Ben, c.Press(Ben, sheet, "🟡B").WantUpdate("first pin"), "3").WantUpdate("from pin 3")
	c.Press(Ben, c.Press(Ben, picked, "↩ Back").WantUpdate("first pin"), "↩ Back").WantUpdate("First tap the letter")
	WantPictures(t, c.Press(Ben, picked, "−2").WantUpdate("problem 1: take 2 from B and split the rest (7 → 2 + 3)"), 0)
	c.Press(Ben, sheet, "🔴A").WantUpdate("Problem 2 of 2", "`A 1`")
}

func TestOpenProblemsAreSecret(t *testing.T) {
	t.Parallel()
	const warning, solved = "would give away problem", "The player to move"
	c := NewChannel(t)
	otherServer, dm := c.In(discordtest.Channel{ID: "93", GuildID: "82"}), c.In(discordtest.Channel{ID: "94"})
	dm.Run(Ada, "pose", nil).WantPrivate("Nobody else")
	card := pose(c, Ada, "1 2 40|33 34")

	c.Run(Ada, "explain", Args{"position": "1 2 40"}).WantPrivate(solved)
	c.Run(Ben, "play", Args{"game": "40 2 1", "first": "bot"}).WantPrivate("an open problem")
	otherServer.Press(Eve, otherServer.Run(Eve, "explain", Args{"position": "1 2 40"}).WantPrivate(solved), "Share").WantPublic()

	next := c.In(discordtest.Channel{ID: "92", GuildID: "81"})
	next.Run(Eve, "play", Args{"game": "1 2 41", "first": "me"}).WantPublic()
	next.Run(Eve, "move", Args{"move": "C1"}).WantPublic() // she asked to see nothing
	next.Run(Eve, "resign", nil)
	next.Start(Eve, Ada, "1 2 40")
	next.Run(Eve, "hint", nil).WantPrivate(warning)
	next.Resign(Eve)
	next.Run(Eve, "review", nil).WantPrivate(warning)

	asked := c.Run(Ben, "explain", Args{"position": "39 0 2 1"}).WantPrivate(warning + " 1")
	c.Press(Ben, asked, "Take the help").WantUpdate(solved)
	c.Press(Ben, c.Press(Ben, card, "Answer").WantPrivate("marked as helped"), "C −37").WantUpdate()
	sheet := dm.Press(Ben, dm.Run(Ben, "explain", Args{"position": "33 34"}).WantPrivate(warning+" 2"), "Answer first").WantUpdate("Problem 2 of 2")
	dm.Press(Ben, sheet, "B −1")
	c.Press(Ben, c.Run(Ben, "explain", Args{"position": "33 34"}).WantPrivate(solved), "Share").WantPrivate("an open problem")

	// A copy of a problem is no way to an unmarked answer, and does not hold the first set's answers back.
	WantText(t, reveal(c, Eve, pose(c, Eve, "2 1 40")), "−37")
	c.Press(Eve, c.Press(Eve, card, "Answer").WantPrivate(), "C −37").WantUpdate()
	pose(c, Eve, "33 34")

	c.Stop()
	c.Exec("UPDATE cards SET deadline = 1, allowance_ms = 0 WHERE message_id = ?", card.ID)
	c.Restart()
	card = WantText(t, c.WantRedrawn(card, "Closed"), "Right answer: `C −37`", "Right answer: `B −1`")
	c.Press(Ada, card, "Results").WantPrivate("✅✅ 2/2 **Ben**\n-# `C −37` 💡 `B −1`\n", "**Eve**\n-# `C −37` 💡")

	today, _ := c.OpenPuzzle()
	c.Run(Ben, "pose", Args{"positions": today.String()}).WantPrivate("Line 1", "today's puzzle")
	c.Press(Ben, c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "rated": "true"}).WantPublic(), "Accept")
	c.Run(Eve, "pose", Args{"positions": c.Latest().Game().Position.String()}).WantPrivate("Line 1", "a rated or tournament game")
	c.Run(Ben, "pose", Args{"positions": "50 50"}).WantPrivate("in a rated set")
	c.Press(Ben, card, "My marks").WantPrivate("2 of 2")
	c.Press(Ada, card, "Results").WantPrivate("2/2")
}

func TestProblemsInAFriendsChat(t *testing.T) {
	t.Parallel()
	c := NewWorldOf(t, discordtest.Options{AckWindow: LongestWait, UserInstall: true}).In(discordtest.Channel{ID: "95", Friends: true})
	card := c.Submit(Ada, c.Run(Ada, "pose", nil), "- 1 2 40").WantPublic()
	c.Press(Ben, c.Press(Ben, card, "Answer").WantPrivate(), "C −37")
	c.Discord.ExpireTokens()
	c.Exec("UPDATE cards SET deadline = 1, token = ''")
	c.AwaitCards()
	closed := c.Press(Ben, card, "Answer")
	closed.WantPrivate("1 of 1")
	c.WantRedrawn(card, "Right answer: `C −37` · right: 1 of 1")
}

func TestEveryKindOfProblemFitsInEveryLanguage(t *testing.T) {
	t.Parallel()
	w := NewWorld(t)
	var graph strings.Builder
	for i := range 30 {
		fmt.Fprintf(&graph, "longnameofnode%d>", i)
	}
	long := []string{
		strings.Repeat("999999999999999999 ", 26), "graph " + graph.String() + "end", "wythoff 10^18 10^17", "10^18 lasker", "fibnim 10^18",
		strings.Repeat("17 octal 0.137; 18 take 1,3,4; 19 take 2,3,5,7; ", 8) + "5 nim", "chomp 2x100", "cram ..#|...", "99 take 1-7 misere", "mixed",
	}
	for i, language := range []string{"en-US", "pl", "cs"} {
		c := w.In(discordtest.Channel{ID: fmt.Sprint(10 + i), GuildID: fmt.Sprint(20 + i), GuildLocale: language})
		teacher := Person{ID: fmt.Sprint(30 + i), Name: strings.Repeat("*", 32), Locale: language}
		lists := [][]string{append([]string{"# " + strings.Repeat("*", 300)}, long...)}
		if i == 0 {
			lists = slices.AppendSeq(lists, slices.Chunk(append(games.Examples(), "1", "1 misere", "chomp", "cram", "graph"), 10))
		}
		for j, list := range lists {
			teacher.ID += fmt.Sprint(j) // nobody is told to slow down
			for k, text := range list {
				if j > 0 {
					list[k] = "- " + text
				}
			}
			card := pose(c, teacher, strings.Join(list, "|"))
			sheet := c.Press(teacher, card, Labels(card)[0]).WantPrivate()
			for len(sheet.Rows) > 0 {
				last := sheet.Rows[len(sheet.Rows)-1]
				none := slices.IndexFunc(last, func(b discordtest.Component) bool { return strings.HasSuffix(b.CustomID, ":none") })
				if none > 0 && c.Press(teacher, sheet, last[0].Label).Form == nil {
					t.Errorf("no form opens on:\n%s", sheet.Content)
				}
				sheet = c.Press(teacher, sheet, last[none].Label).WantUpdate()
			}
			final := fmt.Sprintf("**%d.**", min(10, len(list)))
			question := c.Press(teacher, card, Labels(card)[2]).WantPrivate()
			c.Press(teacher, question, Labels(question)[0])
			c.AwaitCards()
			closed := WantText(t, c.WantRedrawn(card, final), "<t:")
			c.Press(teacher, closed, closed.Rows[len(closed.Rows)-1][0].Label).WantPrivate(final, "<t:")
			c.Press(teacher, closed, Labels(card)[1]).WantPrivate(final, "💡")
		}
		c.Run(teacher, "pose", Args{"positions": strings.Repeat("5 taek 1|1,000|17 18 19 1-4|5 take 1,3 9 take 2|", 9)}).WantPrivate(" 10**", " 11**")
	}
}

func TestAProblemTooLargeToDrawKeepsItsTermsAndGoal(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	card := pose(c, Ada, strings.Repeat("turtles "+strings.Repeat("HT", 30)+"; ", 25)+"3 nim")
	c.Press(Ben, card, card.Rows[0][0].Label).WantPrivate("One attempt", "…`", "Whoever cannot move loses", "Which one wins?")
}
