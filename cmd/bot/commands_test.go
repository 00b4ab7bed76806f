package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// Commands, options and choices are promises, and renaming a command also wipes its permissions in every server.
// So lines may be added to the golden file, and none may change.
func TestRegisteredCommandsKeepTheirNames(t *testing.T) {
	h := newHost(t)
	h.start()
	var got strings.Builder
	for _, c := range h.discord.Commands("") {
		fmt.Fprintf(&got, "/%s contexts=%v installs=%v", c.Name, c.Contexts, c.IntegrationTypes)
		if c.DefaultMemberPermissions != nil {
			fmt.Fprintf(&got, " permissions=%d", *c.DefaultMemberPermissions)
		}
		for _, sub := range c.Options {
			fmt.Fprintf(&got, "\n/%s %s", c.Name, sub.Name)
			for _, option := range sub.Options {
				fmt.Fprintf(&got, "\n    %s", signature(option))
			}
		}
		got.WriteString("\n")
	}
	want, err := os.ReadFile("testdata/commands.txt")
	if diff := cmp.Diff(string(want), got.String()); err != nil || diff != "" {
		t.Errorf("testdata/commands.txt (%v) against what was registered (-want +got):\n%s\nin full:\n%s", err, diff, &got)
	}
}

func signature(o discordtest.Option) string {
	words := []string{o.Name + ":", map[discordtest.OptionType]string{
		discordtest.StringOption: "text", discordtest.BooleanOption: "boolean", discordtest.UserOption: "user", discordtest.IntegerOption: "integer",
	}[o.Type]}
	if o.Required {
		words = append(words, "required")
	}
	if o.Autocomplete {
		words = append(words, "autocomplete")
	}
	for _, choice := range o.Choices {
		words = append(words, "["+choice.Value+"]")
	}
	return strings.Join(words, " ")
}
