package bot_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/serve"
)

// Deals are random, so no seed fixes when the last goal is reached. A run goes on until it is, and mostSpells
// is so far beyond the usual need that only a goal which cannot be reached meets it.
const (
	pressesPerSpell = 400 // after which time passes
	leastSpells     = 3
	mostSpells      = 40
)

// A goal is what must work at least once: a command such as "/nim play", an option's
// suggestions such as "/nim play:game", a verb such as "move", or a form that was seen, such as "move form".
type goal string

// A monkey is a world in which people use whatever they are shown, one press at a time.
type monkey struct {
	*World
	dice     *rand.Rand
	commands map[goal][]discordtest.Option // as Discord has them
	goals    []goal
	tried    map[goal]int
	presses  int

	people    []Person
	known     map[string]Person // by id, with those who have made way
	newcomers int
	places    []discordtest.Channel
	who       Person // acts next
	where     discordtest.Channel

	edits     map[string]int      // by message, as it was last seen
	sightings map[goal][]sighting // by verb, oldest first
	fresh     []sighting          // what the last press brought
	forms     []openForm
	matchID   string // of the board that was seen last

	counting sync.Mutex
	reached  map[goal]int // how often its handler ran and did not refuse
}

// TestPressAtRandom takes the commands from Discord and the verbs from the routes, so it covers a new feature unasked.
func TestPressAtRandom(t *testing.T) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+*runs; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			k := newMonkey(t, seed)
			spells := 0
			for ; !t.Failed() && spells < mostSpells && (spells < leastSpells || len(k.missed()) > 0); spells++ {
				for end := k.presses + pressesPerSpell; k.presses < end && !t.Failed(); {
					k.step()
				}
				k.passTime()
				k.checkLog()
				t.Logf("after %d presses, still to reach: %q", k.presses, k.missed())
			}
			if missed := k.missed(); len(missed) > 0 && !t.Failed() {
				t.Errorf("these never worked: %q. If chance cannot lead to one, add it to the errands", missed)
			}
			k.checkEnd()
			t.Logf("presses: %d, spells: %d, goals: %d", k.presses, spells, len(k.goals))
		})
	}
}

func newMonkey(t *testing.T, seed uint64) *monkey {
	k := &monkey{
		World: NewWorldOf(t, discordtest.Options{AckWindow: LongestWait, UserInstall: true, History: 1 << 20}),
		dice:  rand.New(rand.NewPCG(seed, 0)), known: map[string]Person{}, commands: map[goal][]discordtest.Option{},
		tried: map[goal]int{}, reached: map[goal]int{}, edits: map[string]int{}, sightings: map[goal][]sighting{},
	}
	k.checkWords()
	k.Prepare = k.countReached
	k.Restart()
	for _, c := range k.Discord.Commands("") {
		if len(c.Options) > 0 { // a command in a member's menu runs one of these
			k.addCommand(goal("/"+c.Name), c.Options)
		}
	}
	for _, c := range k.Bot.Server.Controls {
		k.goals = append(k.goals, goal(c.Verb))
	}
	k.gather()
	return k
}

func (k *monkey) addCommand(name goal, options []discordtest.Option) {
	if len(options) > 0 && options[0].Type <= discordtest.SubcommandGroup {
		for _, sub := range options {
			k.addCommand(name+" "+goal(sub.Name), sub.Options)
		}
		return
	}
	k.commands[name], k.goals = options, append(k.goals, name)
	for _, o := range options {
		if o.Autocomplete {
			k.goals = append(k.goals, name+":"+goal(o.Name))
		}
	}
}

// countReached has a bot's handlers report. Most bots also lose their limit on each user, which would turn most presses away.
func (k *monkey) countReached(b *bot.Bot) {
	limited := k.presses > 0 && k.oneIn(4)
	watch := func(g goal, handle *serve.Handler, cost *serve.Cost) {
		inner := *handle
		*handle = func(ctx context.Context, r *serve.Request) (serve.Reply, error) {
			reply, err := inner(ctx, r)
			if err == nil {
				k.reach(g)
			}
			if err == nil && r.Kind == discordgo.InteractionModalSubmit {
				k.reach(g + " form")
			}
			return reply, err
		}
		if !limited {
			*cost = serve.Free
		}
	}
	for i := range b.Server.Commands {
		c := &b.Server.Commands[i]
		watch(goal("/"+c.Group()+" "+c.Name), &c.Handle, &c.Cost)
	}
	for i := range b.Server.Controls {
		c := &b.Server.Controls[i]
		watch(goal(c.Verb), &c.Handle, &c.Cost)
	}
}

func (k *monkey) reach(g goal) {
	k.counting.Lock()
	defer k.counting.Unlock()
	k.reached[g]++
}

func (k *monkey) timesReached(g goal) int {
	k.counting.Lock()
	defer k.counting.Unlock()
	return k.reached[g]
}

func (k *monkey) missed() []goal {
	return slices.DeleteFunc(slices.Clone(k.goals), func(g goal) bool { return k.timesReached(g) > 0 })
}

// rarest picks one of some goals, and favours those that have seldom worked.
func (k *monkey) rarest(among []goal) (best goal) {
	least := -1.0
	for _, g := range among {
		if wait := k.dice.ExpFloat64() * float64(1+10*k.timesReached(g)+min(k.tried[g], 2)); least < 0 || wait < least {
			best, least = g, wait
		}
	}
	return best
}

func (k *monkey) oneIn(n int) bool { return k.dice.IntN(n) == 0 }

// step does the next thing: mostly what the last answer invites, or else something that is rarely reached.
func (k *monkey) step() {
	switch roll := k.dice.IntN(100); {
	case len(k.forms) > 0 && roll < 80:
		k.submit()
	case len(k.fresh) > 0 && roll < 50:
		k.followUp()
	case roll < 95:
		k.wander()
		k.pursue(k.rarest(k.goals))
	case roll < 97:
		k.playOn()
	case roll < 98 && k.oneIn(2):
		k.holdTournament()
	case roll < 99 && len(k.fresh) > 0:
		k.Discord.DeleteMessage(k.fresh[0].ID)
	default:
		k.Discord.RemoveMember(k.places[0].GuildID, k.who.ID)
	}
}

func (k *monkey) pursue(g goal) {
	errand := errands[g]
	led := errand != nil && k.timesReached(g) == 0
	if led {
		k.who, k.where = k.newcomer(2), pick(k.dice, k.places[0], pick(k.dice, k.places...))
		errand(k)
	}
	name, option, typing := strings.Cut(string(g), ":")
	if options, isCommand := k.commands[goal(name)]; isCommand {
		if k.tried[g]++; !k.offered(name) {
			k.who = k.people[0]
		}
		if typing {
			k.suggest(name, option, k.arguments(options))
		} else {
			k.run(name, k.arguments(options))
		}
		return
	}
	switch {
	case led && k.pressFresh(g):
	case k.oneIn(3) && len(k.sightings[g]) > 0:
		k.use(pick(k.dice, k.sightings[g]...)) // most likely stale
	default:
		k.useLatest(g)
	}
}
