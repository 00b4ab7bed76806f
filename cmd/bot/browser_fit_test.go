package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/nimbot/nimbot/strategy/games"
)

var shots = flag.String("shots", "", "a folder in which to save each screen that is measured")

// oneScreen is the height that a phone leaves for messages.
const oneScreen = 560

// wantOneScreen checks that the latest message fits a phone from some words on, or whole.
func (b browser) wantOneScreen(name, from string) {
	b.t.Helper()
	b.when(`(//article)[last()]`, `return !document.body.matches(".waiting") && [...node.querySelectorAll("img")].every((i) => i.complete)`)
	height, err := chromedp.Run(b.ctx, chromedp.Evaluate[float64](fmt.Sprintf(`(() => {
		const message = [...document.querySelectorAll("article")].at(-1);
		const top = %[1]q ? [...message.querySelectorAll(".text *")].findLast((p) => p.textContent.includes(%[1]q)) : message;
		return [...message.querySelectorAll(".row")].at(-1).getBoundingClientRect().bottom - top.getBoundingClientRect().top;
	})()`, from)))
	if err != nil || height > oneScreen {
		b.t.Errorf("%s is %.0f px high, want at most %d: %v", name, height, oneScreen, err)
	}
	for _, theme := range []string{"dark", "light"} {
		if *shots == "" {
			break
		}
		b.when(`/html`, fmt.Sprintf(`node.style.colorScheme = %q`, theme))
		png, err := chromedp.Run(b.ctx, chromedp.Screenshot(chromedp.CSS("article:last-of-type")))
		if err != nil || os.WriteFile(filepath.Join(*shots, name+" "+theme+".png"), png, 0o600) != nil {
			b.t.Fatalf("cannot save %s: %v", name, err)
		}
	}
}

// tapAny presses a button of the latest message whose id starts so or, in a menu, picks the first item. It waits for the message to change.
func (b browser) tapAny(starts ...string) {
	b.t.Helper()
	b.when(`(//article)[last()]`, fmt.Sprintf(`if (document.body.matches(".waiting")) return false;
		if (window.before && node.innerHTML !== window.before) return !(window.before = "");
		const controls = [...node.querySelectorAll(".row > button:enabled")].filter((c) => %q.split(" ").some((s) => c.name.startsWith(s)) && !/^[↩✓🔴🔵🟠-🟫]( Back)?$/u.test(c.textContent));
		window.before = node.innerHTML;
		controls[controls.length >> 1].click();
		document.querySelector("dialog[open] #choices button")?.click();
		return false`, strings.Join(starts, " ")))
}

func (b browser) has(selector string) bool {
	b.t.Helper()
	found, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](fmt.Sprintf(`Boolean([...document.querySelectorAll("article")].at(-1).querySelector(%q))`, selector)))
	if err != nil {
		b.t.Fatal(err)
	}
	return found
}

func TestWhatMattersFitsOneScreen(t *testing.T) {
	b, h := newBrowser(t), newHost(t)
	url, stop := h.demo("--database=nimbot.db")
	defer stop()
	b.do(chromedp.EmulateViewport(390, 1400), chromedp.Navigate(url))
	players := []string{"Ada", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gus", "Hana"} // each has a limit on commands
	for i, deal := range games.Deals() {
		b.as(players[i%len(players)])
		b.as([]string{"#general", "#games"}[i/len(players)])
		b.send("/nim challenge first:opponent game:" + deal) // a clock makes the tallest board
		b.see("looking for a game")
		b.as(players[(i+1)%len(players)])
		b.press("Accept")
		b.see("Your move")
		b.wantOneScreen(deal+" dealt", "")
		if *shots != "" {
			b.send("/nim play game:" + deal)
			b.see("nimbot (medium)")
			for tap := 1; tap <= 4 && b.has(`[name^="resign"]`); tap++ {
				b.tapAny("move:", "square:")
				b.wantOneScreen(fmt.Sprint(deal, " tap ", tap), " · match ")
			}
		}
	}

	b.as("@nimbot")
	b.send("/nim play level:perfect game:chomp 4x5")
	b.see("Your move")
	for b.has(`[name^="resign"]`) {
		b.tapAny("move:")
	}
	b.wantOneScreen("end", "")
	b.press("Review")
	b.see("Review of match")
	b.wantOneScreen("review", "Review of match")

	b.send("/nim help")
	b.see("Nim in a minute")
	b.wantOneScreen("help", "")
	b.send("/nim puzzle")
	b.see("Puzzle of")
	for round := 1; round <= 3; round++ {
		b.see("Which one wins?")
		b.wantOneScreen(fmt.Sprint("puzzle ", round), "Which one wins?")
		b.press("No winning move")
		if b.see("You answered"); round < 3 {
			b.press("Next position")
			b.see(fmt.Sprint(round+1, " of 3"))
		}
	}
	b.press("Another")
	b.see("Practice")
	b.press("No winning move")
	b.see("You answered")
	b.wantOneScreen("verdict", "You answered")

	for lesson := 1; lesson <= 10; lesson++ {
		b.send(fmt.Sprint("/nim learn lesson:", lesson))
		b.when(fmt.Sprintf(`(//article)[last()]//small[starts-with(., "%d. ")][contains(., "▰")]`, lesson), "")
		for step := 1; ; step++ {
			b.wantOneScreen(fmt.Sprint("lesson ", lesson, " step ", step), "▰")
			if heading, _ := chromedp.Run(b.ctx, chromedp.Text(chromedp.CSS("article:last-of-type .text small"))); !strings.Contains(heading, "▱") {
				break
			}
			// After a mistake, any answer brings a new question of the same step.
			h.database().Exec(t, `UPDATE lessons SET state = json_set(state, '$.step', ?, '$.round', 0, '$.wrong', '0') WHERE lesson = ?`, step, lesson)
			b.tapAny("answer:")
		}
	}
}

func TestAQuestionFitsOneScreen(t *testing.T) {
	b, h := newBrowser(t), newHost(t)
	url, stop := h.demo("--database=nimbot.db")
	defer stop()
	b.do(chromedp.EmulateViewport(390, 1400), chromedp.Navigate(url))
	for _, deal := range games.Deals() {
		b.send("/nim rush game:" + deal)
		b.when(`(//article)[last()][contains(., "Three minutes")]`, "")
		b.wantOneScreen(deal+" easy", "")
		h.database().Exec(t, `UPDATE contestants SET points = 20`) // the next is of the top level
		b.tapAny("pick:")
		b.wantOneScreen(deal+" hard", "")
	}
}
