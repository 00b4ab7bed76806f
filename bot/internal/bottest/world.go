// Package bottest runs the whole bot for a test, on a database and a Discord of its own, and acts in it as people would.
//
// A feature's tests live beside it, in package NAME_test. They import this one with a dot, call [Main] from
// their TestMain, and mostly begin with [NewChannel]. Each act returns an [Answer] once the bot has dealt with it.
package bottest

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

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/bot/discordtest/openapi"
	"github.com/nimbot/nimbot/storage"
)

// LongestWait is reached only by a test that fails.
const LongestWait = 30 * time.Second

// A World is a running bot with a database and a Discord of its own.
// Its test fails if the bot breaks a rule of Discord or panics.
type World struct {
	T       *testing.T
	Discord *discordtest.Server
	Dir     string
	Store   *storage.Store
	Bot     *bot.Bot
	Stop    func()
	Prepare func(*bot.Bot) // if set, it changes each new bot before that runs

	mu         sync.Mutex
	tokensOnly bool      // some channel is closed to the bot
	pings      []Message // that notified someone, as they were posted

	// These are settings of the next bot.
	PrivacyURL, GuildID string
	ShardCount          int
	ShardIDs            []int
}

func NewWorld(t *testing.T) *World {
	t.Helper()
	return NewWorldOf(t, discordtest.Options{AckWindow: LongestWait}) // the machine may be loaded
}

func NewWorldOf(t *testing.T, options discordtest.Options) *World {
	t.Helper()
	w := &World{T: t, Dir: t.TempDir(), Stop: func() {}}
	options.OnPost = func(m Message) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if len(m.Pinged) > 0 {
			w.pings = append(w.pings, m)
		}
		if m.RepliesToPrivate && m.EphemeralFor == "" && m.Installer == "" && !w.tokensOnly {
			t.Errorf("a public message replies to a private one:\n%s", m.Content)
		}
	}
	options.Validate = openapi.Validate
	w.Discord = Must(discordtest.Start(options))(t)
	w.Discord.AddUsers(Ada, Ben, Eve)
	t.Cleanup(func() {
		w.Stop()
		w.Discord.Close()
		for _, violation := range w.Discord.Violations() {
			t.Errorf("the bot broke a rule of Discord: %v", violation)
		}
		if log := w.Log(); t.Failed() || strings.Contains(log, "msg=panic") {
			t.Errorf("the bot's log:\n%s", log)
		}
	})
	w.Restart()
	return w
}

// Restart stops the bot if it runs, and starts a new one on the same database.
func (w *World) Restart() {
	t := w.T
	t.Helper()
	w.Stop()
	file := Must(os.OpenFile(filepath.Join(w.Dir, "log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600))(t)
	w.Bot = w.start(bot.Config{
		Log: slog.New(slog.NewTextHandler(file, nil)), PrivacyURL: w.PrivacyURL, GuildID: w.GuildID, ShardCount: w.ShardCount, ShardIDs: w.ShardIDs,
	})
	w.Store = w.Bot.Store
	if w.Prepare != nil {
		w.Prepare(w.Bot)
	}
	stop := w.run(w.Bot, context.Canceled)
	w.Stop = sync.OnceFunc(func() {
		stop()
		file.Close()
		w.Eventually("the bot is offline", func() bool { return w.Discord.Stats().Online == 0 })
	})
	w.Eventually("the bot is online and its clocks run", func() bool {
		return w.Discord.Stats().Online > 0 && len(Must(w.Store.Sightings(t.Context()))(t)) > 0
	})
}

func (w *World) start(config bot.Config) *bot.Bot {
	config.Token, config.APIURL, config.Database = w.Discord.Token(), w.Discord.URL(), w.Database()
	b := Must(bot.New(config))(w.T)
	return Must(b, b.Start(w.T.Context()))(w.T)
}

// run runs a bot until stop is called. It may end with no error but the one that is allowed.
func (w *World) run(b *bot.Bot, allowed error) (stop func()) {
	ctx, cancel := context.WithCancel(w.T.Context())
	done := make(chan error, 1)
	go func() { done <- b.Run(ctx) }()
	return sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil && !errors.Is(err, allowed) {
			w.T.Errorf("the bot failed: %v", err)
		}
		b.Close()
	})
}

func (w *World) Pinging() []Message {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.pings)
}

func (w *World) Database() string { return filepath.Join(w.Dir, "nimbot.db") }

// Log returns all that the bot has logged, across restarts.
func (w *World) Log() string { return string(Must(os.ReadFile(filepath.Join(w.Dir, "log")))(w.T)) }

// Exec changes the database behind the bot's back.
func (w *World) Exec(query string, args ...any) {
	w.T.Helper()
	db := Must(sql.Open("sqlite", w.Database()+"?_pragma=busy_timeout(30000)"))(w.T)
	defer db.Close()
	Must(db.ExecContext(w.T.Context(), query, args...))(w.T)
}

// RunOutOfTime puts every deadline into the past.
func (w *World) RunOutOfTime() {
	w.T.Helper()
	w.Exec("UPDATE matches SET deadline = ? WHERE deadline IS NOT NULL", time.Now().Add(-time.Hour).UnixMilli())
}

func (w *World) Eventually(what string, done func() bool) {
	w.T.Helper()
	// It looks ever less often, or the looking would take most of the processor.
	for start := time.Now(); !done(); time.Sleep(min(2*time.Millisecond+time.Since(start)/10, 40*time.Millisecond)) {
		if time.Since(start) > LongestWait {
			w.T.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Must unwraps a result, as in must(os.Open(name))(t).
func Must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (w *World) AwaitCards() {
	w.T.Helper()
	ctx, whole := w.T.Context(), storage.Shard{Count: 1}
	w.Eventually("no card is due or stale", func() bool {
		return len(Must(w.Store.DueCards(ctx, whole, time.Now().UnixMilli(), 1))(w.T))+len(Must(w.Store.StaleCards(ctx, whole, 0))(w.T)) == 0
	})
}

// Beside starts another process on the same database, and returns it with a function that stops it.
func (w *World) Beside(count int, ids ...int) (b *bot.Bot, stop func()) {
	b = w.start(bot.Config{ShardCount: count, ShardIDs: ids})
	return b, w.run(b, nil)
}

func (w *World) WantLogged(text string) {
	w.T.Helper()
	w.Eventually("the log says "+text, func() bool { return strings.Contains(w.Log(), text) })
}
