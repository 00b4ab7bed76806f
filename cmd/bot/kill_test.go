package main

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

var (
	kills       = flag.Int("kills", 3, "how often TestKillsLoseNothing kills the bot in play")
	killsPerRun = flag.Int("kills-per-database", 20, "after how many kills it starts again from a released database")
	releasedBot = flag.String("released-bot", "", "the path of a released binary, to play before each upgrade and to compare with")
)

// Every check reads the whole database, so a long run takes several in turn. Each begins with an upgrade.
func TestKillsLoseNothing(t *testing.T) {
	var count killCount
	for count.inPlay < *kills && !t.Failed() {
		t.Run("database", func(t *testing.T) { killOften(t, min(*killsPerRun, *kills-count.inPlay), &count) })
	}
	t.Logf("kills in play: %d, upgrades: %d, kills that left one unfinished: %d, presses answered: %d",
		count.inPlay, count.upgrades, count.inUpgrade, count.moves.Load())
}

type killCount struct {
	inPlay, upgrades, inUpgrade int
	moves                       atomic.Int64
}

func killOften(t *testing.T, times int, count *killCount) {
	h := newHost(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute+time.Duration(times)*10*time.Second)
	defer cancel()
	h.ctx = ctx
	var ids atomic.Int64
	ids.Store(1_000_000) // past those in the released database
	tables := make([]*table, 16)
	for i := range tables {
		tables[i] = &table{host: h, ids: &ids, moves: &count.moves, shown: map[sight]bool{}}
	}
	h.install("testdata/released/schema1.db")
	exported, err := os.ReadFile("testdata/released/schema1.jsonl")
	h.ok(err)
	released := h.sights(exported)

	check := func() { // after bot verify
		stored := h.sights(h.output("export"))
		for s, reached := range released {
			if reached && !stored[s] {
				t.Errorf("lost what the release had stored: %+v", s)
			}
		}
		for _, table := range tables {
			table.look() // an answer may have landed as the bot died
			for s := range table.shown {
				if !stored[s] {
					t.Errorf("kill %d lost what a board had shown: %+v", count.inPlay, s)
				}
			}
		}
	}
	if *releasedBot != "" {
		cmd := h.command()
		cmd.Path = *releasedBot
		h.killInPlay(h.launch(cmd), tables)
	}
	count.inUpgrade += h.killUntilUpgraded()
	count.upgrades++
	check()
	for ; times > 0 && !t.Failed(); times-- {
		h.killInPlay(h.start(), tables)
		count.inPlay++
		h.output("verify")
		check()
	}
}

// killInPlay lets the tables play, and kills the bot at a random moment after the first move.
func (h *host) killInPlay(bot *process, tables []*table) {
	playing, stop := context.WithCancel(h.ctx)
	var players sync.WaitGroup
	defer players.Wait()
	defer stop()
	moves := tables[0].moves
	before := moves.Load()
	for _, table := range tables {
		players.Go(func() { table.play(playing) })
	}
	for moves.Load() == before && h.ctx.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	time.Sleep(rand.N(150 * time.Millisecond))
	bot.stop(os.Kill)
}

// killUntilUpgraded kills the bot just after its first write, again and again until the schema is the latest.
// It returns how many kills left the upgrade unfinished.
func (h *host) killUntilUpgraded() (unfinished int) {
	written := func() (at time.Time) {
		if wal, err := os.Stat(filepath.Join(h.dir, "nimbot.db-wal")); err == nil && wal.Size() > 0 {
			at = wal.ModTime()
		}
		return at
	}
	for ; ; unfinished++ {
		bot, before := &process{host: h, cmd: h.command()}, written()
		h.ok(bot.cmd.Start())
		for written().Equal(before) && h.ctx.Err() == nil {
			time.Sleep(200 * time.Microsecond)
		}
		time.Sleep(rand.N(4 * time.Millisecond << unfinished))
		bot.stop(os.Kill)
		if out, err := h.command("verify").CombinedOutput(); err != nil {
			h.t.Fatalf("after a kill in the upgrade: %v: %s", err, out)
		}
		// Only read, so that the bot is the one to recover the log.
		if h.schema(storagetest.Database("file:"+h.file("nimbot.db")+"?mode=ro")) == latestSchema() {
			return unfinished
		}
	}
}

// A sight is a stage of a match: a position, or its end if that is empty.
type sight struct{ match, position string }

// sights replays an export, and returns every stage that its matches have passed through.
func (h *host) sights(export []byte) map[sight]bool {
	sights := make(map[sight]bool)
	for line := range bytes.Lines(export) {
		var g gameJSON
		h.ok(json.Unmarshal(line, &g))
		position, err := notation.Parse(g.Position)
		h.ok(err)
		sights[sight{g.Match, position.String()}] = true
		for _, text := range g.Moves {
			move, err := notation.ParseMove(game.Position{}, text)
			h.ok(err)
			position, err = position.Play(move)
			h.ok(err)
			sights[sight{g.Match, position.String()}] = true
		}
		sights[sight{match: g.Match}] = g.Status == match.Finished
	}
	return sights
}

func (h *host) ok(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// A table plays one match after another as fast as the bot answers, and carries on after a restart.
type table struct {
	*host
	ids, moves *atomic.Int64 // shared by all tables
	people     [2]discordtest.User
	place      discordtest.Channel
	board      string
	shown      map[sight]bool
}

var shownPosition = regexp.MustCompile("Position: `(.*)`")

// look notes what the board shows, and returns it with the buttons that take its match further.
func (t *table) look() (board discordtest.Message, buttons []string) {
	board, _ = t.discord.Message(t.board)
	for _, c := range board.Components() {
		if c.Disabled {
			continue
		}
		switch id := strings.Split(c.CustomID, ":"); id[0] { // the verb, then the match
		case "move":
			t.shown[sight{id[1], shownPosition.FindStringSubmatch(board.Content)[1]}] = true
			buttons = append(buttons, c.CustomID)
		case "accept":
			buttons = append(buttons, c.CustomID)
		case "rematch":
			t.shown[sight{match: id[1]}] = true
		}
	}
	return board, buttons
}

// play returns when the bot is gone.
func (t *table) play(ctx context.Context) {
	for {
		in, err := t.act()
		if err != nil {
			return
		}
		outcome, err := in.Wait(ctx)
		switch {
		case err != nil:
			return
		case outcome.Updated:
			t.moves.Add(1)
		case outcome.Message.EphemeralFor == "":
			t.board = outcome.Message.ID
		}
	}
}

func (t *table) act() (*discordtest.Interaction, error) {
	if board, buttons := t.look(); len(buttons) > 0 {
		i := slices.IndexFunc(t.people[:], func(u discordtest.User) bool { return strings.Contains(board.Content, "<@"+u.ID+">") })
		return t.discord.As(t.people[i], t.place).Press(board, buttons[rand.N(len(buttons))])
	}
	// New people in a new channel, whom neither a limit nor a challenge cut short by a kill holds up.
	id := func() string { return strconv.FormatInt(t.ids.Add(1), 10) }
	t.people = [2]discordtest.User{{ID: id(), Name: "Ada"}, {ID: id(), Name: "Ben"}}
	t.place, t.board = discordtest.Channel{ID: id(), GuildID: channel.GuildID}, ""
	t.discord.AddUsers(t.people[1])
	const position = "5 6 7 take 1-3"
	host := t.discord.As(t.people[0], t.place)
	if rand.N(4) == 0 {
		return host.Command("nim play", discordtest.Args{"game": position})
	}
	return host.Command("nim challenge", discordtest.Args{"opponent": t.people[1].ID, "game": position})
}
