package bot_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee"
)

// dmPrefix and a person's id make the id of their DM with the bot.
const dmPrefix = "5"

var otherBot = Person{ID: "79", Name: "Robot", Bot: true}

// gather makes the people and places. The first place is the busiest, and the first person an admin.
func (k *monkey) gather() {
	k.Discord.AddUsers(otherBot)
	for seat := range 6 {
		k.people = append(k.people, k.newcomer(seat))
	}
	k.places = []discordtest.Channel{
		{ID: "91", GuildID: "81"},
		{ID: "92", GuildID: "81", Denied: discordtest.AttachFiles | discordtest.CreatePublicThreads},
		{ID: "93", GuildID: "81", Thread: true, ParentID: "91"},
		{ID: "94", GuildID: "81", Thread: true, ParentID: "91", Private: true},
		{ID: "95", GuildID: "82", GuildLocale: pick(k.dice, "pl", "cs")},
		{ID: "96", GuildID: "83", NoBot: true},
		{ID: "97", GuildID: "84", UserInstall: true},
		{ID: "98", GuildID: "84", UserInstall: true, ForcePrivate: true},
		{ID: "99", Friends: true},
	}
	for _, place := range k.places {
		k.In(place)
	}
	k.who, k.where = k.people[0], k.places[0]
}

// newcomer returns someone who has done nothing yet. Their seat among the people decides their language and rights.
func (k *monkey) newcomer(seat int) Person {
	k.newcomers++
	p := Person{
		ID: strconv.Itoa(1000 + k.newcomers), Name: "user" + strconv.Itoa(k.newcomers), NoApp: seat == 5,
		Locale: []string{"en-US", "pl", "cs", "ja"}[(seat+k.newcomers/6)%4],
		Nick:   pick(k.dice, "", "Ada", "Ada", strings.Repeat("W_", 16), strings.Repeat("😀", 32), pick(k.dice, junk...)),
	}
	if seat < 2 {
		p.Permissions = discordtest.ManageGuild
	}
	k.Discord.AddUsers(p)
	k.known[p.ID] = p
	return p
}

// wander may hand over to another person, or go to another place.
func (k *monkey) wander() {
	if k.oneIn(2) {
		return
	}
	k.who = pick(k.dice, k.people...)
	switch roll := k.dice.IntN(10); {
	case roll < 4:
		k.where = k.places[0]
	case roll < 9:
		k.where = pick(k.dice, k.places...)
	default:
		k.where = k.place(dmPrefix + k.who.ID)
	}
}

func (k *monkey) place(id string) discordtest.Channel {
	if i := slices.IndexFunc(k.places, func(c discordtest.Channel) bool { return c.ID == id }); i >= 0 {
		return k.places[i]
	}
	return discordtest.Channel{ID: id} // a DM
}

// passTime brings some deadlines to now, and may restart the bot. One person makes way for a newcomer,
// since some things can be done only once.
func (k *monkey) passTime() {
	restarts := k.oneIn(2) || k.presses < 2*pressesPerSpell
	if restarts && k.oneIn(2) {
		k.Stop()
	}
	if k.oneIn(3) {
		k.Discord.ExpireTokens()
	}
	k.Exec(fmt.Sprintf(`BEGIN IMMEDIATE;
		UPDATE matches SET deadline = %[1]d - 60000, version = version + 1 WHERE deadline IS NOT NULL AND rowid %% 2 = %[2]d;
		UPDATE tournaments SET next_at = %[1]d WHERE next_at > %[1]d AND (status = 'running' OR rowid %% 2 = %[2]d);
		UPDATE dailies SET day = day - 1, hour = 0;
		UPDATE cards SET deadline = %[1]d WHERE deadline > %[1]d AND COALESCE((SELECT next_at <= %[1]d FROM tournaments t WHERE t.id = cards.id), rowid %% 2 = %[2]d);
		COMMIT`, time.Now().UnixMilli(), k.dice.IntN(2)))
	if restarts {
		k.Restart()
	}
	k.catchUp()
	seat := k.dice.IntN(len(k.people))
	k.people[seat] = k.newcomer(seat)
}

// catchUp waits for what the bot does unprompted, and looks at it.
func (k *monkey) catchUp() {
	ctx, shard := k.T.Context(), referee.Shard{Count: 1}
	k.Exec(`UPDATE cards SET drawn_at = 0`) // spares the pause between two drawings
	if err := k.Bot.Referee.Timekeeper(shard).Sweep(ctx); err != nil {
		k.T.Fatal(err)
	}
	k.Eventually("the boards and cards are drawn", func() bool {
		time.Sleep(Tick / 10)
		return len(Must(k.Store.Stale(ctx, shard))(k.T))+len(Must(k.Store.StaleCards(ctx, shard, 5*Tick))(k.T)) == 0
	})
	for _, place := range k.places {
		for _, thread := range k.Discord.Threads(place.ID) {
			if k.place(thread.ID).GuildID == "" {
				k.places = append(k.places, thread.Channel)
			}
		}
	}
	for _, place := range k.places {
		k.look(k.Discord.As(k.people[0], place))
	}
}
