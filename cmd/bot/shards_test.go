package main

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// wantRefusal runs the bot with settings under which it must exit, and say why.
func (h *host) wantRefusal(want string, settings ...string) {
	h.t.Helper()
	cmd := h.command()
	cmd.Env = append(cmd.Env, settings...)
	out, err := cmd.CombinedOutput()
	if err == nil || !strings.Contains(string(out), want) || strings.Contains(string(out), "hush") {
		h.t.Errorf("%q: %v, want a failure that says %q and quotes no secret:\n%s", settings, err, want, out)
	}
}

func TestBadScalingSettings(t *testing.T) {
	h := newHost(t)
	for settings, want := range map[string]string{
		"SHARD_IDS=0":                   "SHARD_IDS needs SHARD_COUNT",
		"SHARD_COUNT=0":                 "SHARD_COUNT must be a number from 1",
		"SHARD_COUNT=hush":              "SHARD_COUNT must be a number from 1",
		"SHARD_COUNT=4 SHARD_IDS=2-4":   "names shard 4, but with SHARD_COUNT=4 the last is 3",
		"SHARD_COUNT=4 SHARD_IDS=0-2,1": "names shard 1 twice",
		"SHARD_COUNT=4 SHARD_IDS=3-1":   "such as 0,2,4-7",
		"SHARD_COUNT=4 SHARD_IDS=-1":    "such as 0,2,4-7",
		"SHARD_COUNT=4 SHARD_IDS=hush":  "such as 0,2,4-7",
		"HTTP_ADDR=hush":                "HTTP_ADDR must be",

		"HTTP_ADDR=" + strings.TrimPrefix(h.discord.URL(), "http://"): "HTTP_ADDR: cannot listen on 127.0.0.1:",
	} {
		h.wantRefusal(want, strings.Fields(settings)...)
	}
	h.discord.SetHandshake(func(int) discordtest.Handshake { return discordtest.Handshake{CloseCode: 4011} })
	h.wantRefusal("Change SHARD_COUNT", "SHARD_COUNT=2")
}

func TestAdvisedShardsComeUpAndAreMonitored(t *testing.T) {
	t.Parallel()
	h := newHostOn(t, discordtest.Options{Shards: 4, MaxConcurrency: 2})
	setting, site := h.freeAddress()
	h.start(setting)
	h.answer(h.discord.As(ada, discordtest.Channel{ID: "93", GuildID: "12582912"}).Command("nim play", nil)) // shard 3
	h.awaitPage(site+"/healthz", `{"gateway":"ok","database":"ok"}`)
	for _, line := range []string{`nimbot_gateway_connected{shard="3"} 1`, "\nnimbot_live_matches 1", "go_goroutines"} {
		h.awaitPage(site+"/metrics", line)
	}
	if n := h.discord.Stats().Identifies; n != 4 {
		t.Errorf("%d identifies for 4 shards", n)
	}
}

func TestForgetReachesAMatchInAnotherProcess(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.discord.AddUsers(ben)
	other := h.command()
	other.Env = append(other.Env, "SHARD_COUNT=2", "SHARD_IDS=1")
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = other.Wait() }) // the end of the test's context has killed it
	if err := h.discord.WaitUntil(h.ctx, func() bool { return h.discord.Stats().Online == 1 }); err != nil {
		t.Fatal(err)
	}
	h.start("SHARD_COUNT=2", "SHARD_IDS=0")

	challenge := h.answer(h.discord.As(ada, channel).Command("nim challenge",
		discordtest.Args{"opponent": ben.ID, "game": "3 4", "first": "me"}))
	board := h.press(ada, h.press(ben, challenge, "Accept"), "A −1")
	elsewhere := h.discord.As(ada, discordtest.Channel{ID: "92", GuildID: "4194304"}) // shard 1
	question := h.answer(elsewhere.Command("nim forget", nil))
	h.answer(elsewhere.Press(question, question.Components()[0].CustomID))

	if err := h.discord.WaitUntil(h.ctx, func() bool {
		shown, _ := h.discord.Message(board.ID)
		return strings.Contains(visible(shown.Content), "Ben wins")
	}); err != nil {
		t.Fatal("the board was not redrawn:", err)
	}
	if answer := text(h.press(ben, board, "A −1")); strings.Contains(answer, "Ada") || strings.Contains(answer, "Ben took") {
		t.Errorf("an old button brings back the match as it was: %s", answer)
	}
	h.output("verify")
}
