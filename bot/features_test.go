package bot

import (
	"testing"

	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/club"
)

// Features do not see each other, and the first route that fits is taken, so a second would never be reached.
func TestNoTwoRoutesShareAName(t *testing.T) {
	server := serve.New(nil, new(referee.Referee), nil, live.Screens{}, nil, nil, features(club.Club{}, nil, nil, "")...)
	commands := make(map[string]bool)
	for _, c := range server.Commands {
		name := c.Group() + " " + c.Name
		if commands[name] {
			t.Errorf("/%s is offered twice", name)
		}
		commands[name] = true
	}
	verbs := make(map[ui.Verb]bool)
	for _, c := range server.Controls {
		if c.Verb == "" {
			t.Error("a control without a verb would take every unknown command and control")
		}
		if verbs[c.Verb] {
			t.Errorf("the verb %q is offered twice", c.Verb)
		}
		verbs[c.Verb] = true
	}
}
