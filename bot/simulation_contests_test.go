package bot_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee/contest"
)

// seatContests adds a channel that holds one race after another, and one whose sets all go to a decider.
func (s *simulation) seatContests() {
	var people []Person
	for i := range 11 {
		people = append(people, Person{ID: strconv.Itoa(1300 + i), Name: "Racer" + strconv.Itoa(i)})
	}
	s.Discord.AddUsers(people...)
	s.track = &table{sim: s, dice: rand.New(rand.NewPCG(s.seed, 101)), place: discordtest.Channel{ID: "4100", GuildID: "81"}, people: people[:3]}
	s.duel = &table{sim: s, dice: rand.New(rand.NewPCG(s.seed, 102)), place: discordtest.Channel{ID: "4101", GuildID: "81"}, people: people[3:]}
}

// race presses whatever the newest card offers, often twice.
func (t *table) race(ctx context.Context) {
	for host := t.people[0]; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		cards, who := t.as(Eve).Messages(), pick(t.dice, t.people...)
		if len(cards) == 0 || len(controls(cards[len(cards)-1], verbIs("race"))) > 0 {
			t.await(ctx, host, t.sent(t.as(host).Command("nim race", Args{"rounds": "3"})))
			continue
		}
		t.press(host, cards[len(cards)-1], verbIs("go"))
		t.press(who, cards[len(cards)-1], verbIs("buzz"))
		t.await(ctx, who, t.press(who, cards[len(cards)-1], verbIs("buzz")))
	}
}

// level plays rated sets, in which whoever has won a game resigns the other. Both then press on the decider at once.
func (t *table) level(ctx context.Context) {
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		messages := t.as(Eve).Messages()
		live := slices.IndexFunc(messages, func(m Message) bool { return len(controls(m, verbIs("decide"))) > 0 })
		board, found := t.board()
		switch who := t.mover(board, pick(t.dice, t.people...)); {
		case live >= 0:
			for _, who := range t.people {
				t.press(who, messages[live], verbIs("decide"))
			}
			t.await(ctx, who, nil)
		case !found:
			t.await(ctx, who, t.sent(t.as(who).Command("nim challenge", Args{"rated": "true"})))
		case strings.Contains(Visible(board.Content), "Game 1: "+who.Name+" won"):
			t.await(ctx, who, t.press(who, board, verbIs("resign?")))
		default:
			t.await(ctx, who, t.press(who, board, advances))
		}
	}
}

// finishContests goes on in peace until a race has scored and a decider is settled. No round may have counted twice.
func (s *simulation) finishContests() {
	ctx, cancel := context.WithCancel(s.T.Context())
	var crowd sync.WaitGroup
	defer func() { cancel(); crowd.Wait() }()
	crowd.Go(func() { s.track.race(ctx) })
	crowd.Go(func() { s.duel.level(ctx) })
	var scored, decided bool
	s.Eventually("a race has scored and a decider is settled", func() bool {
		s.skipBreaks()
		time.Sleep(100 * time.Millisecond)
		for _, m := range s.matches() {
			decided = decided || m.Decided() >= 0
		}
		for _, card := range s.track.as(Eve).Messages() {
			for _, button := range controls(card, verbIs("buzz")) {
				race := Must(s.Bot.Contests.Contest(ctx, strings.Split(button.CustomID, ":")[1]))(s.T)
				for _, p := range race.Players {
					if scored = scored || p.Round > 0 && race.Stage == contest.Asking; p.Points > 200*p.Round || p.Points > 0 && p.Points < 100 || p.Round > race.Round {
						s.T.Fatalf("in round %d a racer has %+v", race.Round, p)
					}
				}
			}
		}
		return scored && decided
	})
}
