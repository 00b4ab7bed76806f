package bot_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

// wantServed waits until a path of the monitor answers with a status and holds some lines.
func wantServed(w *World, path string, status int, lines ...string) {
	w.T.Helper()
	monitor := w.Bot.Monitor()
	w.Eventually(path+" says "+strings.Join(lines, ", "), func() bool {
		answer := httptest.NewRecorder()
		monitor.ServeHTTP(answer, httptest.NewRequestWithContext(w.T.Context(), http.MethodGet, path, nil))
		got := strings.Split(answer.Body.String(), "\n")
		return answer.Code == status && !slices.ContainsFunc(lines, func(line string) bool { return !slices.Contains(got, line) })
	})
}

func TestMetricsFollowThePlay(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	c.Press(Eve, board, "A −1").WantPrivate()
	c.Discord.SetFault(func(discordtest.Call) discordtest.Fault { return discordtest.Fault{Status: http.StatusBadGateway} })
	Must(c.Tap(board, "A −1")(c.As(Ada)))(t)
	wantServed(c.World, "/metrics", 200,
		`nimbot_interactions_total{outcome="ok"} 2`, `nimbot_interactions_total{outcome="refused"} 1`,
		`nimbot_interactions_total{outcome="unanswered"} 1`, `nimbot_interactions_total{outcome="busy"} 0`,
		`nimbot_answer_duration_seconds_count 3`, `nimbot_live_matches 1`, `nimbot_stale_boards 1`)
	c.Discord.SetFault(nil)
	c.Resign(Ben)
	wantServed(c.World, "/metrics", 200, `nimbot_live_matches 0`, `nimbot_stale_boards 0`)
}

func TestHealthNamesTheDatabase(t *testing.T) {
	t.Parallel()
	const down = `{"gateway":"ok","database":"down","cause":"the database `
	c := NewChannel(t)
	board := c.Start(Ada, Ben, "3 4")
	release := c.HoldReads()
	wantServed(c.World, "/healthz", 503, down+`does not answer"}`)
	wantServed(c.World, "/metrics", 200, `nimbot_gateway_connected{shard="0"} 1`, `nimbot_shard_doubled{shard="0"} 0`)
	release()
	wantServed(c.World, "/healthz", 200, `{"gateway":"ok","database":"ok"}`)

	restartWithWriteVersion(c.World, 3)
	wantServed(c.World, "/healthz", 503, down+`cannot be written"}`)
	c.Press(Ada, board, "A −1").WantPrivate()
	wantServed(c.World, "/metrics", 200, `nimbot_interactions_total{outcome="failed"} 1`)
}
