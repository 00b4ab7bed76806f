package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A browser is a person at the demo's page. Each step waits for what it needs.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) browser {
	t.Helper()
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil {
			path = found
			break
		}
	}
	if path == "" {
		t.Skip("neither Chromium nor Chrome is on the PATH")
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 4*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.StartTimeout(time.Minute), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := browser{t, ctx}
	b.do() // starts the browser, which lives as long as the context of its first step
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// when waits for an element and runs a statement on it in the same tick, so that no redraw can come between.
func (b browser) when(xpath, statement string) {
	b.t.Helper()
	script := fmt.Sprintf(`(() => {
		const node = document.evaluate(%q, document).iterateNext();
		if (node) { %s; }
		return Boolean(node);
	})()`, xpath, statement)
	if _, err := chromedp.Run(b.ctx, chromedp.Poll[bool](script, chromedp.WithPollingInterval(10*time.Millisecond))); err != nil {
		page, _ := chromedp.Run(b.ctx, chromedp.Text(chromedp.CSS("body")))
		b.t.Fatalf("waiting for %s: %v\n%s", xpath, err, page)
	}
}

func (b browser) click(xpath string) {
	b.t.Helper()
	b.when(xpath, `if (document.body.matches(".waiting")) return false; node.click()`)
}

func (b browser) press(label string) {
	b.t.Helper()
	b.click(fmt.Sprintf(`(//article)[last()]//button[. = %q]`, label))
}

// move presses the button of a move, whatever it looks like.
func (b browser) move(move string) {
	b.t.Helper()
	b.click(moveButton(move))
}

func moveButton(move string) string {
	return fmt.Sprintf(`(//article)[last()]//button[substring(@name, string-length(@name) - %d) = ":%s"]`, len(move), move)
}

func (b browser) send(command string) {
	b.t.Helper()
	b.fill("#line", command+kb.Enter)
}

// see waits for words in the latest message.
func (b browser) see(words string) {
	b.t.Helper()
	b.when(fmt.Sprintf(`(//article)[last()][contains(normalize-space(translate(., "%s", "")), %q)]`, "\u2068\u2069", words), "")
}

// as picks a user or a room.
func (b browser) as(name string) {
	b.t.Helper()
	b.click(fmt.Sprintf(`//label[text() = %q]`, name))
	b.when(`//*[@role="log"][@aria-busy="false"]`, "")
}

func (b browser) fill(selector chromedp.CSS, keys string) {
	b.t.Helper()
	b.do(chromedp.WaitVisible(selector), chromedp.Focus(selector), chromedp.KeyEvent(keys))
}
