package main

import (
	"bytes"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/storage/storagetest"
)

// postgresURL returns an empty database whose URL has a password. A server that trusts its clients ignores it.
func postgresURL(h *host) (location, password string) {
	parsed, err := url.Parse(string(storagetest.Postgres(h.t)))
	h.ok(err)
	password, given := parsed.User.Password()
	if !given {
		password = "hush"
		parsed.User = url.UserPassword(parsed.User.Username(), password)
	}
	return parsed.String(), password
}

func (h *host) useDatabase(location string) {
	h.ok(os.WriteFile(filepath.Join(h.dir, ".env"), []byte("DISCORD_TOKEN="+h.discord.Token()+"\nDATABASE_URL="+location), 0o600))
}

// The steps are those of the PostgreSQL page.
func TestCopiedMatchGoesOnInPostgres(t *testing.T) {
	h := newHost(t)
	location, password := postgresURL(h)
	h.discord.AddUsers(ben)
	bot := h.start()
	board := h.press(ben, h.answer(h.discord.As(ada, channel).Command("nim challenge",
		discordtest.Args{"opponent": ben.ID, "game": "1 2", "first": "me"})), "Accept")
	board = h.press(ada, board, "B −1")
	if got := h.refusal("LOG_LEVEL=debug", "copy", location); !strings.Contains(got, "has it open") {
		t.Errorf("a copy beside the bot: %s", got)
	}
	bot.stop(os.Kill)
	saved := h.output("export")

	var said string
	want := func(got, part string) {
		t.Helper()
		if said += got; !strings.Contains(got, part) {
			t.Errorf("got %q, want %q in it", got, part)
		}
	}
	want(string(h.output("copy", location)), "is sound. Matches: 1")
	want(h.refusal("LOG_LEVEL=debug", "copy", location), "not empty")
	want(h.refusal("LOG_LEVEL=debug", "copy", "copy.db"), "bot backup")
	want(h.refusal("LOG_LEVEL=debug", "copy", "now", location), "Usage: bot copy")
	want(h.refusal("LOG_LEVEL=debug", "copy", strings.Replace(location, "://", ":/", 1)), "must be")
	want(h.refusal("LOG_LEVEL=debug", "backup", location), "bot copy")

	h.useDatabase(location)
	if copied := h.output("export"); !bytes.Equal(copied, saved) {
		t.Errorf("copied %s, want %s", copied, saved)
	}
	want(string(h.output("check")), "can be read and written")
	want(h.refusal("LOG_LEVEL=debug", "backup", "copy.db"), "pg_dump")
	want(h.refusal("LOG_LEVEL=debug", "copy", location), "starts from SQLite")
	bot = h.start("LOG_LEVEL=debug")
	want(text(h.press(ada, h.press(ben, board, "A −1"), "B −1")), "Ada wins")
	want(string(h.output("verify")), "is sound")
	want(h.refusal("DATABASE_URL=nimbot.db", "copy", location), "Stop it, and copy to an empty database")
	if _, log := bot.stop(os.Kill); strings.Contains(said+log, password) {
		t.Errorf("the password is in %s%s", said, log)
	}
}

func TestAnOlderSchemaIsReadInAFileButNotOnAServer(t *testing.T) {
	onBoth(t, func(s *scene, db storagetest.Database) {
		s.installFirst(s.thaw("schema1.db"), db)
		if db.IsPostgres() {
			s.wantIn(s.refusal("LOG_LEVEL=info", "verify"), "older release", "start the bot once")
			return
		}
		s.wantUntouched(func() { s.output("verify"); s.wantExport("testdata/released/schema1.jsonl") }, filepath.Dir(string(db)))
	})
}

func TestTwoProcessesShareADatabaseAndOneIsKilled(t *testing.T) {
	h := newHost(t)
	location, _ := postgresURL(h)
	h.useDatabase(location)
	h.discord.AddUsers(ben)
	// They start together on the empty database.
	doomed := h.command()
	doomed.Env = append(doomed.Env, "SHARD_COUNT=2", "SHARD_IDS=1")
	h.ok(doomed.Start())
	t.Cleanup(func() { _ = doomed.Wait() }) // it has been killed
	h.start("SHARD_COUNT=2", "SHARD_IDS=0")

	places := [2]discordtest.Channel{channel, {ID: "92", GuildID: "4194304"}} // by shard
	var boards [2]discordtest.Message
	press := func(shard int, user discordtest.User, label string) {
		t.Helper()
		i := slices.IndexFunc(boards[shard].Components(), func(c discordtest.Component) bool { return labelled(c, label) })
		if i < 0 {
			t.Fatalf("no %s on %s", label, text(boards[shard]))
		}
		boards[shard] = h.answer(h.discord.As(user, places[shard]).Press(boards[shard], boards[shard].Components()[i].CustomID))
	}
	for shard, place := range places {
		boards[shard] = h.answer(h.discord.As(ada, place).Command("nim challenge",
			discordtest.Args{"opponent": ben.ID, "game": "1 2", "first": "me"}))
		press(shard, ben, "Accept")
		press(shard, ada, "B −1")
	}

	h.ok(doomed.Process.Kill())
	h.ok(h.discord.WaitUntil(h.ctx, func() bool { return h.discord.Stats().Online == 1 }))
	for shard := range places {
		if shard == 1 { // the survivor has finished its game alone
			h.start("SHARD_COUNT=2", "SHARD_IDS=1")
		}
		press(shard, ben, "A −1")
		press(shard, ada, "B −1")
		if !strings.Contains(text(boards[shard]), "Ada wins") {
			t.Errorf("shard %d: %s", shard, text(boards[shard]))
		}
	}
	if out := string(h.output("verify")); !strings.Contains(out, "Matches: 2, games: 2") {
		t.Error(out)
	}
}

func TestFailedReadIsRefusedAsNotSaved(t *testing.T) {
	h, db := newHost(t), storagetest.Postgres(t)
	h.start("DATABASE_URL=" + string(db))
	board := h.answer(h.discord.As(ada, channel).Command("nim play", discordtest.Args{"game": "3 4 5", "first": "me"}))
	db.Exec(t, `ALTER TABLE matches RENAME TO away`)
	const want = "I could not save that, so it did not happen. Nobody can lose on time while I cannot save. Try again soon, and tell the bot's host if it goes on."
	h.wantPrivate(ada, h.press(ada, board, "A −1"), want)
	db.Exec(t, `ALTER TABLE away RENAME TO matches`)
	if got := text(h.press(ada, board, "A −1")); !strings.Contains(got, "Ada took 1") {
		t.Error(got)
	}
}
