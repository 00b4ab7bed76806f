package bot_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestAutocomplete(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	suggest := func(command, option, typed string) (values []string) {
		for _, choice := range c.Act(Ada, func(a discordtest.Actor) (*discordtest.Interaction, error) {
			return a.Autocomplete("nim "+command, option, Args{option: typed})
		}).Choices {
			values = append(values, choice.Value)
		}
		return values
	}
	games, positions := suggest("challenge", "game", ""), suggest("explain", "position", "")
	for _, preset := range []string{"3 2 2", "2 2", "1 3 5 7", "21 take 1-3", "16 17 18 take 1-4", "17 18 19 take 1-4"} {
		if !slices.Contains(games, preset) || !slices.Contains(positions, preset) {
			t.Errorf("%q is missing from %q or %q", preset, games, positions)
		}
	}
	if !slices.Contains(games, "mixed") || slices.Contains(positions, "mixed") {
		t.Errorf("deals belong in %q and not in %q", games, positions)
	}
	for typed, want := range map[string][]string{
		"9, 8  TAKE 1-2":          {"9 8 take 1-2"},
		"matchst":                 {"21 take 1-3"},
		"5 taek":                  {"5 taek"},
		strings.Repeat("😀", 2000): nil,
	} {
		if got := suggest("play", "game", typed); !slices.Equal(got, want) {
			t.Errorf("%.20q suggests %q, want %q", typed, got, want)
		}
	}
}

func TestCommandsOfAnotherReleaseAreRefused(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	help := c.Run(Ada, "help", nil).WantPrivate()
	raw := func(kind discordtest.InteractionType, messageID, data string) Answer {
		return c.Act(Ada, func(a discordtest.Actor) (*discordtest.Interaction, error) {
			return a.Raw(kind, messageID, json.RawMessage(data))
		})
	}
	for _, subcommand := range []string{
		`{"type":1,"name":"juggle"}`,
		`{"type":1,"name":"play","options":[{"type":3,"name":"level","value":"divine"}]}`,
		`{"type":1,"name":"challenge","options":[{"type":3,"name":"clock","value":"1y"}]}`,
	} {
		raw(discordtest.CommandInteraction, "", `{"id":"1","type":1,"name":"nim","options":[`+subcommand+`]}`).WantPrivate("do not know that command")
	}
	for id, reason := range map[string]string{
		"juggle": "do not know that command", "resign::x:y:": "do not know that command", "move:zzzz:1:1:A1": "do not know that match",
	} {
		raw(discordtest.ComponentInteraction, help.ID, `{"component_type":2,"custom_id":"`+id+`"}`).WantPrivate(reason)
	}
}

func TestCostlyCommandsAreLimitedButMovesAreNot(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3")
	c.Eventually("Ada is told to slow down", func() bool {
		return strings.Contains(c.Run(Ada, "explain", Args{"position": "1"}).Content, "a lot of requests")
	})
	c.Run(Ben, "explain", Args{"position": "1"}).WantPrivate("to move wins")
	c.Press(Ada, board, "A −3").WantUpdate("Ada wins")
}
