package bot_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/ui"
)

// A sighting is a message as someone once saw it, with a control of some verb.
type sighting struct {
	Message
	verb goal
}

// An openForm waits for the person who opened it.
type openForm struct {
	discordtest.Form
	who   Person
	where discordtest.Channel
}

func actionOf(customID string) ui.Action {
	action, _ := ui.ParseAction(customID)
	return action
}

func (k *monkey) actor() discordtest.Actor { return k.Discord.As(k.who, k.where) }

// run runs a command, if Discord offers it to this person here.
func (k *monkey) run(command string, options Args) {
	if k.offered(command) {
		in, err := k.actor().Command(command, options)
		k.answered(fmt.Sprintf("%s %.200q", command, options), in, err)
	}
}

func (k *monkey) suggest(command, option string, options Args) {
	if !k.offered(command) {
		return
	}
	typed := []rune(k.game())
	options[option] = string(typed[:k.dice.IntN(len(typed)+1)])
	in, err := k.actor().Autocomplete(command, option, options)
	if len(k.answered(fmt.Sprintf("typing %s in %s %.200q", option, command, options), in, err).Choices) > 0 {
		k.reach(goal(command + ":" + option))
	}
}

func (k *monkey) offered(command string) bool {
	return slices.ContainsFunc(k.actor().Commands(), func(c discordtest.Command) bool { return "/"+c.Name == strings.Fields(command)[0] })
}

// followUp uses a control that the last press brought.
func (k *monkey) followUp() {
	var verbs []goal
	for _, s := range k.fresh {
		verbs = append(verbs, s.verb)
	}
	if k.oneIn(2) {
		k.use(k.fresh[slices.Index(verbs, k.rarest(verbs))])
	} else {
		k.use(pick(k.dice, k.fresh...)) // a verb with many buttons, such as a move, is likelier
	}
}

func (k *monkey) useLatest(verb goal) {
	if seen := k.sightings[verb]; len(seen) > 0 {
		k.use(seen[len(seen)-1])
	}
}

// use has someone press who can see the message. Mostly it is whom the message asks.
func (k *monkey) use(s sighting) {
	k.where = k.place(s.ChannelID)
	_, mention, _ := strings.Cut(s.Content, "<@")
	mention, _, _ = strings.Cut(mention, ">")
	asked, isAsked := k.known[mention]
	switch {
	case s.EphemeralFor != "":
		k.who = k.known[s.EphemeralFor]
	case k.where.GuildID == "" && !k.where.Friends:
		k.who = k.known[strings.TrimPrefix(s.ChannelID, dmPrefix)]
	case k.oneIn(5):
		k.who = pick(k.dice, k.people...)
	case isAsked && !k.oneIn(4):
		k.who = asked
	case s.Invoker.ID != "" && k.oneIn(2):
		k.who = s.Invoker
	}
	if k.oneIn(20) {
		k.who.Permissions ^= discordtest.ManageGuild // rights change
	}
	k.press(s)
}

// press uses one of a message's controls that have the sighting's verb.
func (k *monkey) press(s sighting) {
	k.tried[s.verb]++
	control := pick(k.dice, slices.DeleteFunc(s.Components(), func(c discordtest.Component) bool {
		return c.Disabled || goal(actionOf(c.CustomID).Verb) != s.verb
	})...)
	var in *discordtest.Interaction
	var err error
	var value string
	if control.Type == discordtest.Menu {
		value = pick(k.dice, control.Options...).Value
		in, err = k.actor().Pick(s.Message, control.CustomID, value)
	} else {
		in, err = k.actor().Press(s.Message, control.CustomID)
	}
	if k.fresh = nil; err == nil || k.exists(s.ID) {
		k.answered(fmt.Sprintf("%s %s on:\n%s", control.CustomID, value, s.Content), in, err)
	}
}

// brought returns the index of a verb among what the last press brought, or -1.
func (k *monkey) brought(verb goal) int {
	return slices.IndexFunc(k.fresh, func(s sighting) bool { return s.verb == verb })
}

// pressFresh has the same person press a verb that the last press brought, and reports whether there was one.
func (k *monkey) pressFresh(verb goal) bool {
	i := k.brought(verb)
	if i >= 0 {
		k.press(k.fresh[i])
	}
	return i >= 0
}

// submit sends the newest of the open forms. It may be from before a restart.
func (k *monkey) submit() {
	form := k.forms[len(k.forms)-1]
	k.forms, k.who, k.where = k.forms[:len(k.forms)-1], form.who, k.place(form.where.ID)
	values := make(map[string]string)
	for _, input := range form.Inputs {
		name := "move"
		if input.Style == paragraph {
			name = "positions"
		}
		values[input.CustomID] = k.text(name, input.MaxLength, "\n")
	}
	if in, err := k.actor().Submit(form.Form, values); err == nil || k.exists(form.MessageID) {
		k.answered(fmt.Sprintf("the form %s %.200q", form.CustomID, values), in, err)
	}
}

// paragraph is the style of an input that takes many lines.
const paragraph = 2

func (k *monkey) exists(messageID string) bool {
	_, exists := k.Discord.Message(messageID)
	return exists || messageID == ""
}

// answered waits until the bot has dealt with a press, and looks at what it has brought.
func (k *monkey) answered(what string, in *discordtest.Interaction, err error) discordtest.Outcome {
	k.presses++
	defer func() {
		if k.T.Failed() {
			k.T.Fatalf("press %d, by %+v in %+v, was %s", k.presses, k.who, k.where, what)
		}
	}()
	callback := Must(Must(in, err)(k.T).Acknowledged(k.T.Context()))(k.T)
	k.Bot.Server.Gate.Drain()
	patience := LongestWait
	if callback == discordtest.CallbackDeferUpdate { // that is a whole answer, so no more need come
		patience = 10 * time.Millisecond
	}
	ctx, cancel := context.WithTimeout(k.T.Context(), patience)
	defer cancel()
	outcome, err := in.Wait(ctx)
	if err != nil && callback != discordtest.CallbackDeferUpdate {
		k.T.Errorf("the bot said that it was thinking, and no more: %v", err)
	}
	for _, violation := range k.Discord.Violations() {
		k.T.Errorf("Discord did not accept the answer: %v", violation)
	}
	if form := outcome.Form; form != nil {
		k.forms = append(k.forms, openForm{*form, k.who, k.where})
		if g := goal(actionOf(form.CustomID).Verb + " form"); !slices.Contains(k.goals, g) {
			k.goals = append(k.goals, g)
		}
	}
	k.fresh = k.look(k.actor())
	return outcome
}

// look notes the controls of the messages that are new or changed in a channel, and returns them.
func (k *monkey) look(actor discordtest.Actor) (fresh []sighting) {
	for _, m := range actor.Messages() {
		if edits, known := k.edits[m.ID]; known && edits == m.Edits {
			continue
		}
		k.edits[m.ID] = m.Edits
		k.checkMessage(m)
		for _, control := range m.Components() {
			action := actionOf(control.CustomID)
			s := sighting{m, goal(action.Verb)}
			if control.Disabled {
				continue
			}
			if !slices.Contains(k.goals, s.verb) {
				k.T.Errorf("no route takes the control %q on:\n%s", control.CustomID, m.Content)
			}
			if s.verb == "resign?" {
				k.matchID = action.Match
			}
			if !slices.ContainsFunc(fresh, func(old sighting) bool { return old.ID == m.ID && old.verb == s.verb }) {
				k.sightings[s.verb] = append(k.sightings[s.verb], s)
			}
			fresh = append(fresh, s)
		}
	}
	return fresh
}
