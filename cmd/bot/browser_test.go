package main

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The parts share a browser and a demo, which are slow to start. Each has its own player or room.
func TestTheDemoInABrowser(t *testing.T) {
	ctx, h := newBrowser(t).ctx, newHost(t)
	url, stop := h.demo("--database=nimbot.db")
	defer func() { stop() }()
	part := func(name, user, room string, steps func(browser)) {
		t.Run(name, func(t *testing.T) {
			b := browser{t, ctx}
			b.do(chromedp.EmulateViewport(390, 844), chromedp.Navigate(url))
			b.as(user)
			b.as(room)
			steps(b)
		})
	}
	part("the first move is two taps away", "Ada", "@nimbot", firstMove)
	part("a game by picker and menu, whose arrows only look", "Ada", "#general", gameByMenu)
	part("a game between two people, with a ping", "Ada", "#games", gameOfTwo)
	part("an unfinished command is not sent", "Cleo", "@nimbot", unfinishedCommand)
	part("a mentioned command opens its options", "Ben", "@nimbot", func(b browser) {
		b.send("/nim help")
		b.press("/nim play")
		b.click(`//form[@id="options"][not(@hidden)]//button[. = "Send"]`)
		b.see("Your move")
	})
	part("a double tap is one move", "Dan", "@nimbot", doubleTap)
	part("a late Accept gets the bot's answer", "Eva", "#general", lateAccept)
	part("the challenge form fits a phone", "Finn", "#general", formFits)
	part("a picture opens large and a file downloads", "Ada", "#games", attachments)
	part("a game in the friends' chat outlasts a restart", "Ben", "@Ada", func(b browser) {
		b.send("/nim challenge Ada game:2 3 first:opponent")
		b.as("Ada")
		b.as("@Ben")
		b.press("Accept")
		b.move("A2")
		b.see("Ada took 2 from A")
		stop()
		url, stop = h.demo("--database=nimbot.db")
		b.do(chromedp.Navigate(url))
		b.as("Ben")
		b.as("@Ada")
		b.move("B3")
		b.see("Ben wins!")
	})
	part("a tournament in mid-round and two games in a friends' chat outlast a restart", "Cleo", "#general", func(b browser) {
		b.send("/nim tournament clock:10m")
		for i, user := range []string{"Dan", "Eva", "Finn", "Gus", "Hana", "Cleo"} {
			b.as(user)
			b.click(`//article//button[. = "Join"]`)
			b.when(fmt.Sprintf(`//article[contains(., "Players: %d")]`, i+1), "")
		}
		b.click(`//article//button[. = "Start"]`)
		b.when(`//*[@id="rooms"][contains(., "Round 1")]`, `return node.scrollWidth > node.clientWidth && node.offsetHeight < 60`)
		b.as("Ada")
		b.as("@Ben")
		b.send("/nim play game:6 7")
		b.see("6 7")
		b.send("/nim challenge Ben game:8 9")
		b.as("Ben")
		b.as("@Ada")
		b.press("Accept")
		b.see("Position: 8 9")
		stop()
		url, stop = h.demo("--database=nimbot.db")
		b.do(chromedp.Navigate(url))
		b.as("Ben")
		b.as("@Ada")
		b.when(`//*[@role="log"][count(article) = 2][contains(., "Position: 6 7")][contains(., "Position: 8 9")]`, "")
		b.as("#general")
		b.when(`//article[contains(., "round 1 of 5")]`, "")
	})
	part("a reload keeps user, room and language", "Hana", "#games", func(b browser) {
		b.when(`//*[@id="locale"]`, `node.value = "pl"; node.dispatchEvent(new Event("change"))`)
		b.do(chromedp.Navigate(url))
		b.when(`//*[@id="title"][. = "#games"]`, `return document.querySelector("#users :checked").parentElement.textContent === "Hana"`)
		b.when(`//*[@id="locale"]`, `return node.value === "pl"`)
	})
	part("a restart brings live boards back", "Gus", "@nimbot", func(b browser) {
		b.send("/nim play game:3 4 5 first:me")
		b.when(moveButton("A2"), "")
		stop()
		url, stop = h.demo("--database=nimbot.db")
		b.do(chromedp.Navigate(url))
		b.as("Gus")
		b.as("@nimbot")
		b.move("A2")
		b.see("Gus took 2 from A")
	})
}

func firstMove(b browser) {
	b.click(`//nav/button[1][contains(., "/nim play")][not(@hidden)]`)
	b.move("A1")
	b.see("Ada took 1 from A")
}

func gameByMenu(b browser) {
	b.fill("#line", "/pla")
	b.click(`//li[contains(., "/nim play")]`)
	b.click(`//li[starts-with(., "2 2")]`)
	b.when(`//input[@name="game"]`, `if (node.value !== "2 2") return false; node.select()`)
	b.fill("[name=game]", "1 19"+kb.Enter)
	b.when(`(//article//button[@class="menu"])[last()]`, `node.focus(); return !document.body.matches(".waiting")`)
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowDown))
	b.when(`//dialog[@open]//*[@id="choices"]/button[2]`, `return node === document.activeElement`)
	b.click(`//dialog[@open]//button[@value="B18"]`)
	b.see("Ada took 18 from B")
	b.click(moveButton("A1") + "|" + moveButton("B1"))
	b.see("Ada wins!")
}

func gameOfTwo(b browser) {
	b.send("/nim challenge Ben game:200 2 first:opponent")
	b.see("challenges you")
	b.as("#general")
	b.when(`//label[text() = "Ben"][@data-pings="1"]`, "")
	b.as("Ben")
	b.when(`//label[text() = "#games"][@data-pings="1"]`, "")
	b.as("#games")
	b.when(`//article[contains(@class, "pinged")]`, "")
	b.when(`//label[text() = "Ben"][@data-pings="0"]`, "")
	b.press("Accept")
	b.press("Move…")
	b.fill("dialog input", "A200"+kb.Enter)
	b.see("Ben took 200 from A")
	b.as("Cleo")
	b.move("B1")
	b.see("Only you can see this")
	b.as("Ada")
	b.do(chromedp.WaitNotPresent(chromedp.CSS(".private")))
	b.move("B2")
	b.see("Ada wins!")
	b.send("/nim leaderboard")
	b.see("Ada · 1 win")
}

func unfinishedCommand(b browser) {
	b.send("/nim play game:3 4 5 first:me")
	b.when(moveButton("A2"), "")
	b.send("/nim re")
	b.when(`//*[@id="problem"][contains(., "not finished")]`, "")
	b.when(`//li[contains(., "/nim resign")]`, `document.getElementById("line").value = ""; document.activeElement.blur()`)
	b.move("A2")
	b.see("Cleo took 2 from A")
}

func doubleTap(b browser) {
	b.send("/nim play game:21 take 1-3 first:me")
	// The second tap comes 150 ms after the first, by when the next board is usually there.
	b.when(moveButton("A1"), `if (document.body.matches(".waiting")) return false;
		const send = window.fetch;
		let acts = 0;
		window.fetch = (...request) => (acts++, send(...request));
		node.click();
		setTimeout(() => {
			document.querySelector('[name$=":A1"]').click();
			window.fetch = send;
			document.body.dataset.acts = acts;
		}, 150)`)
	b.when(`//body[@data-acts="1"]`, "")
	b.see("Dan took 1")
}

func lateAccept(b browser) {
	b.send("/nim challenge Finn")
	b.when(`(//article)[last()]//button[. = "Accept"]`, "window.accept = node")
	b.press("Cancel")
	b.see("cancelled the challenge")
	b.as("Finn")
	// The button is put back, as on a page that has not heard of the cancel yet.
	b.when(`(//article)[last()]/*[@class="text"]`, `node.insertAdjacentHTML("afterend", '<div class="row"></div>'); node.nextSibling.append(window.accept)`)
	b.press("Accept")
	b.see("That match is over")
}

func formFits(b browser) {
	b.fill("#line", "/chal")
	b.click(`//li[contains(., "/nim challenge")]`)
	b.when(`//form[@id="options"][not(@hidden)]//button[. = "Send"]`, `const { x, y, height, bottom } = node.getBoundingClientRect();
		return height >= 44 && bottom <= innerHeight && document.elementFromPoint(x + 20, y + 40) === node`)
}

func attachments(b browser) {
	b.send("/nim explain 2 2 view:graph")
	b.click(`//button[@class="picture"]`)
	b.when(`//dialog[@open]//img`, `return node.width > 302`)
	b.click(`//dialog[@open]/button[. = "Close"]`)
	b.send("/nim-admin export")
	b.when(`(//article)[last()]//a[@download][starts-with(@href, "data:")]`, "")
}
