package bot_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/ui"
)

// A table is a channel whose people act on what they see there, and know nothing of the database.
type table struct {
	sim    *simulation
	dice   *rand.Rand
	place  discordtest.Channel
	people []Person
	seen   []Message // boards as they once were
	missed int       // answers in a row that did not come in time
}

// seatCrowd fills the tables. Neighbours share a person, who may thus be in two matches at once.
func (s *simulation) seatCrowd() {
	const tables = 8
	var crowd []Person
	for i := range 2*tables + 1 {
		crowd = append(crowd, Person{ID: strconv.Itoa(1000 + i), Name: "Player" + strconv.Itoa(i)})
	}
	s.Discord.AddUsers(crowd...)
	for i := range tables {
		s.tables = append(s.tables, &table{
			sim: s, dice: rand.New(rand.NewPCG(s.seed, uint64(1+i))),
			place: discordtest.Channel{ID: strconv.Itoa(2000 + i), GuildID: "81"}, people: crowd[2*i : 2*i+3],
		})
	}
	// Where the bot is no member, only the first person has the app.
	for i, place := range []discordtest.Channel{{ID: "3000", Friends: true}, {ID: "3001", GuildID: "82", UserInstall: true}} {
		id := strconv.Itoa(1100 + i)
		friend := Person{ID: id, Name: "Friend" + id, NoApp: true}
		s.Discord.AddUsers(friend)
		s.tables = append(s.tables, &table{
			sim: s, dice: rand.New(rand.NewPCG(s.seed, uint64(1+tables+i))), place: place, people: []Person{crowd[i], friend},
		})
	}
}

func (t *table) tokensOnly() bool { return t.place.Friends || t.place.UserInstall }

func (t *table) as(who Person) discordtest.Actor { return t.sim.Discord.As(who, t.place) }

func (t *table) play(ctx context.Context) {
	for ctx.Err() == nil {
		anyone := pick(t.dice, t.people...)
		board, found := t.board()
		if !found {
			t.await(ctx, t.typist(anyone), t.offer(t.typist(anyone)))
			continue
		}
		t.seen = append(t.seen, board)
		who := t.mover(board, anyone)
		switch roll := t.dice.IntN(100); {
		case roll < 50:
			t.await(ctx, who, t.press(who, board, advances))
		case roll < 65: // presses that race: both sides, twice, and the button of a moment ago
			t.press(who, board, advances)
			t.press(anyone, board, anything)
			t.press(who, t.seen[max(0, len(t.seen)-2)], advances)
			t.await(ctx, who, t.press(who, board, advances))
		case roll < 75:
			t.await(ctx, anyone, t.press(anyone, t.seen[max(0, len(t.seen)-1-t.dice.IntN(12))], advances))
		case roll < 84:
			t.await(ctx, anyone, t.press(anyone, board, anything))
		case roll < 92: // often illegal
			who = t.typist(who)
			move := pick(t.dice, "A", "B", "C") + pick(t.dice, "1", "1", "2", "1/1", "9")
			t.sim.record.ask(wish{player: who.ID, move: move})
			t.await(ctx, who, t.sent(t.as(who).Command("nim move", Args{"move": move})))
		case roll < 98:
			who = t.typist(who)
			t.await(ctx, who, t.sent(t.as(who).Command(pick(t.dice, "nim hint", "nim board", "nim resign"), nil)))
		default:
			t.await(ctx, t.typist(anyone), t.offer(t.typist(anyone)))
		}
	}
}

// mover returns whom a board asks to move.
func (t *table) mover(board Message, otherwise Person) Person {
	if i := slices.IndexFunc(t.people, func(p Person) bool { return strings.Contains(timeless(board.Content), "<@"+p.ID+">") }); i >= 0 {
		return t.people[i]
	}
	return otherwise
}

// typist returns who runs a command that someone wants.
func (t *table) typist(who Person) Person {
	if who.NoApp {
		return t.people[0]
	}
	return who
}

// board returns the newest message on which a match can go on.
func (t *table) board() (Message, bool) {
	for _, m := range slices.Backward(t.as(Eve).Messages()) {
		if len(controls(m, advances)) > 0 {
			return m, true
		}
	}
	return Message{}, false
}

func (t *table) offer(host Person) *discordtest.Interaction {
	game := pick(t.dice, "3 4 5", "2 3 4 misere", "9 take 1-3", "7 kayles", "9 grundy", "5 6 take 1,2")
	guest, clock := pick(t.dice, t.people...), pick(t.dice, "2m", "10m", "1d")
	switch t.dice.IntN(4) {
	case 0:
		return t.sent(t.as(host).Command("nim play", Args{"game": game, "level": pick(t.dice, "easy", "perfect"), "first": "random"}))
	case 1:
		return t.sent(t.as(host).Command("nim challenge", Args{"game": game, "clock": clock}))
	case 2:
		return t.sent(t.as(host).Command("nim challenge", Args{"opponent": guest.ID, "rated": "true"}))
	}
	return t.sent(t.as(host).Command("nim challenge", Args{"opponent": guest.ID, "game": game, "clock": clock}))
}

func advances(verb ui.Verb) bool { return verb == "square" || verb == "move" || verb == "accept" }

func anything(ui.Verb) bool { return true }

func controls(m Message, wanted func(ui.Verb) bool) []discordtest.Component {
	return slices.DeleteFunc(m.Components(), func(c discordtest.Component) bool {
		action, _ := ui.ParseAction(c.CustomID)
		return c.Disabled || !wanted(action.Verb)
	})
}

// press uses one of a message's wanted controls, if it has any.
func (t *table) press(who Person, m Message, wanted func(ui.Verb) bool) *discordtest.Interaction {
	choices := controls(m, wanted)
	if len(choices) == 0 {
		return nil
	}
	control := pick(t.dice, choices...)
	action, _ := ui.ParseAction(control.CustomID)
	if control.Type == discordtest.Menu {
		action.Arg = pick(t.dice, control.Options...).Value
	}
	if action.Verb == "move" {
		t.sim.record.ask(wish{player: who.ID, move: action.Arg, match: action.Match, turn: action.Turn})
	}
	use := func() (*discordtest.Interaction, error) { return t.as(who).Press(m, control.CustomID) }
	if control.Type == discordtest.Menu {
		use = func() (*discordtest.Interaction, error) { return t.as(who).Pick(m, control.CustomID, action.Arg) }
	}
	in, err := use()
	if _, exists := t.sim.Discord.Message(m.ID); err != nil && !exists {
		return nil // a slow game's board has made way for the next
	}
	return t.sent(in, err)
}

// sent returns nil if the bot is offline. Now and then it has Discord deliver the interaction twice.
func (t *table) sent(in *discordtest.Interaction, err error) *discordtest.Interaction {
	if err == nil && t.dice.IntN(20) == 0 {
		err = in.Redeliver()
	}
	if err != nil && !errors.Is(err, discordtest.ErrOffline) {
		t.sim.T.Errorf("Discord refused an act: %v", err)
	}
	return in
}

// await waits a little for an answer, and may follow a private one up. Patience grows with each
// answer that does not come, or the crowd would bury a bot on a slow machine.
func (t *table) await(ctx context.Context, who Person, in *discordtest.Interaction) {
	waiting, cancel := context.WithTimeout(ctx, 50*time.Millisecond<<min(t.missed, 6))
	defer cancel()
	if in == nil {
		<-waiting.Done()
		return
	}
	outcome, err := in.Wait(waiting)
	if t.missed++; err == nil {
		t.missed = 0
	}
	if outcome.Message.EphemeralFor != "" {
		t.press(who, outcome.Message, anything)
	}
}
