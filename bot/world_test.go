package bot

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/bot/discordtest/openapi"
	"github.com/nimbot/nimbot/storage"
)

// longestWait is reached only by a test that fails.
const longestWait = 30 * time.Second

// tick is how often the bot looks at its clocks and boards.
const tick = time.Second

// loadSpec returns Discord's OpenAPI description, or nil if the test data is not at hand.
var loadSpec = sync.OnceValues(func() (*openapi.Spec, error) {
	dir := os.Getenv("NIMBOT_TEST_DATA")
	if dir == "" {
		return nil, nil
	}
	return openapi.Load(filepath.Join(dir, "discord", "openapi.json"))
})

// A world is a running bot with a database and a Discord of its own.
// Its test fails if the bot breaks a rule of Discord or panics.
type world struct {
	t       *testing.T
	discord *discordtest.Server
	dir     string
	store   *storage.Store
	bot     *Bot
	stop    func()
	prepare func(*Bot) // if set, it changes each new bot before that runs

	mu         sync.Mutex
	tokensOnly bool      // some channel is closed to the bot
	pings      []message // that notified someone, as they were posted

	// These are settings of the next bot.
	privacyURL, guildID string
	shardCount          int
	shardIDs            []int
}

func newWorld(t *testing.T) *world {
	t.Helper()
	return newWorldWithin(t, longestWait) // the machine may be loaded
}

// newWorldWithin returns a world whose Discord waits so long for the first answer to an interaction.
func newWorldWithin(t *testing.T, ackWindow time.Duration) *world {
	t.Helper()
	return newWorldOf(t, discordtest.Options{AckWindow: ackWindow})
}

func newWorldOf(t *testing.T, options discordtest.Options) *world {
	t.Helper()
	w := &world{t: t, dir: t.TempDir(), stop: func() {}}
	options.OnPost = func(m message) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if len(m.Pinged) > 0 {
			w.pings = append(w.pings, m)
		}
		if m.RepliesToPrivate && m.EphemeralFor == "" && m.Installer == "" && !w.tokensOnly {
			t.Errorf("a public message replies to a private one:\n%s", m.Content)
		}
	}
	if spec := must(loadSpec())(t); spec != nil {
		options.Validate = spec.Validate
	}
	w.discord = must(discordtest.Start(options))(t)
	w.discord.AddUsers(ada, ben, eve)
	t.Cleanup(func() {
		w.stop()
		w.discord.Close()
		for _, violation := range w.discord.Violations() {
			t.Errorf("the bot broke a rule of Discord: %v", violation)
		}
		if log := w.log(); t.Failed() || strings.Contains(log, "msg=panic") {
			t.Errorf("the bot's log:\n%s", log)
		}
	})
	w.restart()
	return w
}

// restart stops the bot if it runs, and starts a new one on the same database.
func (w *world) restart() {
	t := w.t
	t.Helper()
	w.stop()
	file := must(os.OpenFile(filepath.Join(w.dir, "log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600))(t)
	w.bot = must(New(Config{
		Token: w.discord.Token(), APIURL: w.discord.URL(), Database: w.database(), Log: slog.New(slog.NewTextHandler(file, nil)),
		PrivacyURL: w.privacyURL, GuildID: w.guildID, ShardCount: w.shardCount, ShardIDs: w.shardIDs,
	}))(t)
	if err := w.bot.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	w.store = w.bot.store
	if w.prepare != nil {
		w.prepare(w.bot)
	}

	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- w.bot.Run(ctx) }()
	w.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil && !errors.Is(err, context.Canceled) {
			t.Errorf("the bot failed: %v", err)
		}
		w.bot.Close()
		file.Close()
		w.eventually("the bot is offline", func() bool { return w.discord.Stats().Online == 0 })
	})
	w.eventually("the bot is online and its clocks run", func() bool {
		return w.discord.Stats().Online > 0 && len(must(w.store.Sightings(t.Context()))(t)) > 0
	})
}

func (w *world) pinging() []message {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.pings)
}

func (w *world) database() string { return filepath.Join(w.dir, "nimbot.db") }

// log returns all that the bot has logged, across restarts.
func (w *world) log() string { return string(must(os.ReadFile(filepath.Join(w.dir, "log")))(w.t)) }

// exec changes the database behind the bot's back.
func (w *world) exec(query string, args ...any) {
	w.t.Helper()
	db := must(sql.Open("sqlite", w.database()+"?_pragma=busy_timeout(30000)"))(w.t)
	defer db.Close()
	must(db.ExecContext(w.t.Context(), query, args...))(w.t)
}

// runOutOfTime puts every deadline into the past.
func (w *world) runOutOfTime() {
	w.t.Helper()
	w.exec("UPDATE matches SET deadline = ? WHERE deadline IS NOT NULL", time.Now().Add(-time.Hour).UnixMilli())
}

func (w *world) eventually(what string, done func() bool) {
	w.t.Helper()
	// It looks ever less often, or the looking would take most of the processor.
	for start := time.Now(); !done(); time.Sleep(min(2*time.Millisecond+time.Since(start)/10, 40*time.Millisecond)) {
		if time.Since(start) > longestWait {
			w.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// must unwraps a result, as in must(os.Open(name))(t).
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
