package bot_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/ui"
)

// seatClub adds a channel in which three people hold one tournament after another.
func (s *simulation) seatClub() {
	s.club = &table{sim: s, dice: rand.New(rand.NewPCG(s.seed, 100)), place: discordtest.Channel{ID: "4000", GuildID: "81"}}
	for i := range 3 {
		s.club.people = append(s.club.people, Person{ID: strconv.Itoa(1200 + i), Name: "Member" + strconv.Itoa(i)})
	}
	s.Discord.AddUsers(s.club.people...)
}

// rooms returns the club's own table, and one for each of its threads.
func (t *table) rooms() []*table {
	rooms := []*table{t}
	for _, thread := range t.sim.Discord.Threads(t.place.ID) {
		rooms = append(rooms, &table{sim: t.sim, dice: t.dice, place: thread.Channel, people: t.people})
	}
	return rooms
}

func verbIs(verb ui.Verb) func(ui.Verb) bool {
	return func(v ui.Verb) bool { return v == verb }
}

// organise opens, joins, starts and plays tournaments. Once the last call has come, it only plays.
func (t *table) organise(ctx context.Context) {
	for host := t.people[0]; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		for _, room := range t.rooms() {
			for _, m := range room.as(Eve).Messages() {
				room.press(pick(t.dice, t.people...), m, verbIs("decide"))
			}
			if board, found := room.board(); found {
				room.await(ctx, host, room.press(room.mover(board, host), board, advances))
			}
		}
		messages := t.as(Eve).Messages()
		card := slices.IndexFunc(messages, func(m Message) bool { return len(controls(m, verbIs("t-cancel"))) > 0 })
		switch {
		case t.sim.lastCall.Load():
		case card < 0:
			options := Args{"format": pick(t.dice, "round-robin", "swiss", "knockout"), "clock": pick(t.dice, "2m", "10m")}
			t.await(ctx, host, t.sent(t.as(host).Command("nim tournament", options)))
		case strings.Contains(messages[card].Content, "Players: 3"):
			t.press(host, messages[card], verbIs("t-start"))
			t.await(ctx, host, t.press(host, messages[card], verbIs("t-start")))
		default:
			who := pick(t.dice, t.people...)
			t.await(ctx, who, t.press(who, messages[card], verbIs("t-join")))
		}
	}
}

// skipBreaks spares the tournaments and races their wait between rounds.
func (s *simulation) skipBreaks() {
	s.Exec(`UPDATE cards SET deadline = 1 WHERE id IN (SELECT id FROM contests WHERE stage = 'showing')`)
	s.Exec(`UPDATE tournaments SET next_at = 1 WHERE status = 'running' AND paused = '' AND next_at > 1`)
	s.Exec(`UPDATE cards SET deadline = 1, drawn_at = 0 WHERE id IN (SELECT id FROM tournaments WHERE next_at = 1)`)
}

// finishTournaments lets the club play on in peace, until it has had a tournament and none is running.
func (s *simulation) finishTournaments() {
	ctx, cancel := context.WithCancel(s.T.Context())
	done := make(chan struct{})
	go func() { defer close(done); s.club.organise(ctx) }()
	defer func() { cancel(); <-done }()

	held := make(map[string]bool)
	for over, seen := false, int64(-1); !over; {
		seen = s.drawings.Load()
		s.Eventually("the tournament goes on", func() bool {
			s.skipBreaks()
			time.Sleep(20 * time.Millisecond)
			s.look()
			for _, m := range s.matches() {
				if m.Tournament != "" {
					s.lastCall.Store(true)
					held[m.Tournament] = true
				}
			}
			over = len(held) > 0
			for id := range held {
				over = over && Must(s.Bot.Tournaments.Tournament(ctx, id))(s.T).Over()
			}
			return over || s.drawings.Load() > seen
		})
	}
	s.settles(func() string {
		results := slices.DeleteFunc(s.club.as(Eve).Messages(), func(m Message) bool { return len(m.Files) != 2 })
		if len(results) != len(held) {
			return strconv.Itoa(len(held)) + " tournaments have ended, with " + strconv.Itoa(len(results)) + " results posted"
		}
		return ""
	})
}
