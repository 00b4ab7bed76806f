package main

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

var kills = flag.Int("kills", 3, "how often TestKillsLoseNothing kills the bot")

func TestKillsLoseNothing(t *testing.T) {
	h := newHost(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute+time.Duration(*kills)*10*time.Second)
	defer cancel()
	h.ctx = ctx
	var ids, moves atomic.Int64
	tables := make([]*table, 16)
	for i := range tables {
		tables[i] = &table{host: h, ids: &ids, moves: &moves, shown: map[sight]bool{}}
	}

	for kill := 1; kill <= *kills && !t.Failed(); kill++ {
		bot := h.start()
		playing, stop := context.WithCancel(ctx)
		var players sync.WaitGroup
		before := moves.Load()
		for _, table := range tables {
			players.Go(func() { table.play(playing) })
		}
		for moves.Load() == before && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(rand.N(150 * time.Millisecond))
		bot.stop(os.Kill)
		stop()
		players.Wait()

		h.output("verify")
		stored := h.storedSights()
		for _, table := range tables {
			table.look() // an answer may have landed as the bot died
			for s := range table.shown {
				if !stored[s] {
					t.Errorf("kill %d lost what a board had shown: %+v", kill, s)
				}
			}
		}
	}
	t.Logf("%d presses were answered. %s", moves.Load(), h.output("verify"))
}

// A sight is a stage of a match: a position, or its end if that is empty.
type sight struct{ match, position string }

// storedSights replays the export, and returns every stage that its matches have passed through.
func (h *host) storedSights() map[sight]bool {
	sights := make(map[sight]bool)
	for line := range bytes.Lines(h.output("export")) {
		var g gameJSON
		h.ok(json.Unmarshal(line, &g))
		position, err := game.Parse(g.Position)
		h.ok(err)
		sights[sight{g.Match, position.String()}] = true
		for _, text := range g.Moves {
			move, err := game.ParseMove(text)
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
		switch action, _ := present.ParseAction(c.CustomID); action.Verb {
		case present.DoMove:
			t.shown[sight{action.Match, shownPosition.FindStringSubmatch(board.Content)[1]}] = true
			buttons = append(buttons, c.CustomID)
		case present.DoAccept:
			buttons = append(buttons, c.CustomID)
		case present.DoRematch:
			t.shown[sight{match: action.Match}] = true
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
