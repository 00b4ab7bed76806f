package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// refusal runs a command that must fail, and returns all that it printed.
func (h *host) refusal(setting string, args ...string) string {
	h.t.Helper()
	cmd := h.command(args...)
	cmd.Env = append(cmd.Env, setting)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 1 {
		h.t.Fatalf("want exit code 1, got %v: %s", err, out)
	}
	return string(out)
}

func TestCheckOnlyReads(t *testing.T) {
	h := newHost(t)
	h.discord.SetFault(func(c discordtest.Call) discordtest.Fault {
		if c.Route != discordtest.RouteApplication {
			t.Errorf("called %s %s", c.Method, c.Path)
		}
		return discordtest.Fault{}
	})
	h.output("check")
}

func TestCheckDoesNotBlameTheTokenForAnOutage(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.discord.SetFault(func(discordtest.Call) discordtest.Fault { return discordtest.Fault{Status: http.StatusBadGateway} })
	if out := h.refusal("LOG_LEVEL=info", "check"); !strings.Contains(out, "Check the network") || strings.Contains(out, "Reset Token") {
		t.Error(out)
	}
}

func TestCheckNoticesAnEndpoint(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"id": "5", "interactions_endpoint_url": "http://127.0.0.1/hook"}`)
	}))
	defer server.Close()
	out := newHost(t).refusal("DISCORD_API_URL="+server.URL, "check")
	if !strings.Contains(out, "Interactions Endpoint URL") || !strings.Contains(out, "client_id=5") {
		t.Error(out)
	}
}

func TestOnlyARefusedServerIsBlamedOnGuildID(t *testing.T) {
	for fault, blamed := range map[discordtest.Fault]bool{
		{Status: http.StatusForbidden, Code: 50001}:  true,
		{Status: http.StatusNotFound, Code: 10004}:   true,
		{Status: http.StatusBadRequest, Code: 30032}: false,
	} {
		h := newHost(t)
		h.discord.SetFault(func(c discordtest.Call) discordtest.Fault {
			if c.Route == discordtest.RouteCommands {
				return fault
			}
			return discordtest.Fault{}
		})
		out := h.refusal("DISCORD_GUILD_ID=81")
		if strings.Contains(out, "DISCORD_GUILD_ID: server 81") != blamed || strings.Contains(out, "Invite the bot to that server: https") != blamed {
			t.Errorf("code %d: %s", fault.Code, out)
		}
	}
}
