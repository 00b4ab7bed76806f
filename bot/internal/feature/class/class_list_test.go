package class_test

import (
	"strings"
	"testing"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestARefusedListIsNeverLost(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	reopen := func(refused Message, want string) Answer {
		t.Helper()
		form := c.Press(Ada, refused, "Edit the list")
		if got := form.Form.Inputs[0].Value; got != want {
			t.Fatalf("the form holds %.40q, want %.40q", got, want)
		}
		return form
	}

	release := Fill(t, c.Bot.Server.Gate.Serving)
	outcome := Must(Must(c.As(Ada).Command("nim pose", Args{"positions": "1 2 40|33 34"}))(t).Wait(t.Context()))(t)
	WantControls(t, WantText(t, outcome.Message, "too busy", "`1 2 40|33 34`"), "Edit the list")
	release()
	form := reopen(outcome.Message, "1 2 40\n33 34")

	long := "# " + strings.Repeat("a", 3000) + "\n1 2 41"
	release = Fill(t, c.Bot.Server.Gate.Costly)
	refused := c.Submit(Ada, form, long).WantPrivate("too busy")
	release()
	form = reopen(refused, long)

	c.Exec("ALTER TABLE bookmarks RENAME TO lost_bookmarks")
	c.Exec("ALTER TABLE problems RENAME TO lost_problems")
	refused = c.Submit(Ada, form, "1 2 42").WantPrivate("`1 2 42`")
	form = reopen(refused, "1 2 42")
	c.Exec("ALTER TABLE lost_bookmarks RENAME TO bookmarks")
	c.Exec("ALTER TABLE lost_problems RENAME TO problems")

	reopen(c.Submit(Ada, form, "Xyzzy 12\n1 2 42").WantUpdate("Line 1", "`xyzzy`", "Start that line with `# `"), "Xyzzy 12\n1 2 42")
	for range 200 {
		if reply := c.Run(Ada, "pose", Args{"positions": "0"}).WantPrivate(); strings.Contains(reply.Content, "a lot of requests") {
			WantControls(t, reply, "Edit the list")
			return
		}
	}
	t.Error("she is never told to slow down")
}
