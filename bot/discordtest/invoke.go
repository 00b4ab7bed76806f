package discordtest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Args are a command's options by name, as text: "12" for a number, "true" for
// a boolean, the value of a choice, the id of a user whom the server knows.
type Args map[string]string

type commandData struct {
	ID       string     `json:"id"`
	Name     string     `json:"name"`
	Type     int        `json:"type"`
	GuildID  string     `json:"guild_id,omitempty"`
	Options  []argument `json:"options,omitempty"`
	TargetID string     `json:"target_id,omitempty"`
	Resolved struct {
		Users   map[string]wireUser   `json:"users"`
		Members map[string]wireMember `json:"members,omitempty"`
	} `json:"resolved,omitzero"`
}

type argument struct {
	Name    string     `json:"name"`
	Type    OptionType `json:"type"`
	Value   any        `json:"value,omitzero"`
	Focused bool       `json:"focused,omitzero"`
	Options []argument `json:"options,omitempty"`
}

// Command runs a slash command by its full, untranslated name, such as
// "shop buy", or a command in the menu of args["member"]. It must fit what the bot registered.
func (a Actor) Command(name string, args Args) (*Interaction, error) {
	return a.invoke(CommandInteraction, name, "", args)
}

// Autocomplete asks for choices while args[focused] is being typed.
func (a Actor) Autocomplete(name, focused string, args Args) (*Interaction, error) {
	return a.invoke(AutocompleteInteraction, name, focused, args)
}

// Commands lists the slash commands that the actor may run in the channel.
func (a Actor) Commands() []Command {
	a.server.mu.Lock()
	defer a.server.mu.Unlock()
	return slices.DeleteFunc(a.commands(), func(c Command) bool { return c.Type != slashCommand })
}

func (a Actor) commands() []Command {
	s := a.server
	ch := s.channels[a.channelID]
	all := slices.Clone(s.commands[""])
	if ch.GuildID != "" {
		all = slices.Concat(s.commands[ch.GuildID], all)
	}
	return slices.DeleteFunc(all, func(c Command) bool {
		if c.GuildID == "" && c.Contexts != nil && !slices.Contains(c.Contexts, ch.context()) {
			return true
		}
		if ch.userInstallOnly() && (a.user.NoApp || c.GuildID != "" || !c.forUserInstall()) {
			return true
		}
		// No permission at all reserves a command for administrators.
		need := c.DefaultMemberPermissions
		return ch.GuildID != "" && need != nil && !a.user.Permissions.has(cmp.Or(*need, Administrator))
	})
}

func (a Actor) invoke(kind InteractionType, name, focused string, args Args) (*Interaction, error) {
	name = strings.TrimPrefix(name, "/")
	v := invocation{actor: a, args: args, focused: focused, partial: kind == AutocompleteInteraction}
	a.server.mu.Lock()
	v.command(name)
	a.server.mu.Unlock()
	if v.err != nil {
		return nil, fmt.Errorf("/%s: %w", name, v.err)
	}
	return a.send(kind, name, "", v.data)
}

// An invocation turns what a person typed into the data of an interaction.
type invocation struct {
	checker
	actor   Actor
	args    Args
	focused string
	partial bool // the person is still typing
	data    commandData
}

func (v *invocation) command(name string) {
	root, path, _ := strings.Cut(name, " ")
	for _, c := range v.actor.commands() {
		v.data = commandData{ID: c.ID, Name: c.Name, Type: c.Type, GuildID: c.GuildID}
		if c.Type == memberCommand && c.Name == name {
			v.data.TargetID = fmt.Sprint(v.value(Option{Type: UserOption}, v.args["member"]))
			return
		}
		if c.Name == root {
			v.data.Options = v.descend(c.Options, strings.Fields(path))
			return
		}
	}
	v.require(false, "no such command is offered to %s here", v.actor.user.Name)
}

func (v *invocation) descend(options []Option, path []string) []argument {
	if len(path) == 0 {
		v.require(len(options) == 0 || !options[0].Type.nests(), "a subcommand is needed")
		return v.arguments(options)
	}
	o := findOption(options, path[0])
	v.require(o.Type.nests(), "there is no subcommand %q", path[0])
	return []argument{{Name: o.Name, Type: o.Type, Options: v.descend(o.Options, path[1:])}}
}

func findOption(options []Option, name string) Option {
	if i := slices.IndexFunc(options, func(o Option) bool { return o.Name == name }); i >= 0 {
		return options[i]
	}
	return Option{}
}

func (v *invocation) arguments(options []Option) (arguments []argument) {
	for name := range v.args {
		v.require(findOption(options, name).Type != 0, "there is no option %q", name)
	}
	v.require(!v.partial || findOption(options, v.focused).Autocomplete, "option %q has no autocomplete", v.focused)
	for _, o := range options {
		switch text, given := v.args[o.Name]; {
		case o.Name == v.focused:
			// What is being typed arrives as a string, even for a number.
			arguments = append(arguments, argument{Name: o.Name, Type: o.Type, Value: text, Focused: true})
		case given:
			arguments = append(arguments, argument{Name: o.Name, Type: o.Type, Value: v.value(o, text)})
		default:
			v.require(v.partial || !o.Required, "option %q is required", o.Name)
		}
	}
	return arguments
}

func (v *invocation) value(o Option, text string) any {
	offered := slices.ContainsFunc(o.Choices, func(c Choice) bool { return c.Value == text })
	v.require(offered || len(o.Choices) == 0, "%q is not a choice of option %q", text, o.Name)
	switch o.Type {
	case IntegerOption:
		n, err := strconv.ParseFloat(text, 64)
		v.require(err == nil, "option %q takes a number, not %q", o.Name, text)
		v.require(n == math.Trunc(n), "option %q takes a whole number, not %q", o.Name, text)
		least, most := o.bounds()
		v.require(least <= n && n <= most, "option %q is %s, outside %g to %g", o.Name, text, least, most)
		return n
	case BooleanOption:
		b, err := strconv.ParseBool(text)
		v.require(err == nil, "option %q takes true or false, not %q", o.Name, text)
		return b
	case UserOption:
		v.resolve(text)
	default:
		v.text("option "+o.Name, text, max(o.MinLength, 1), valueOr(o.MaxLength, maxStringOption))
	}
	return text
}

func (v *invocation) resolve(userID string) {
	s, resolved := v.actor.server, &v.data.Resolved
	u, known := s.users[userID]
	v.require(known, "user %q is unknown", userID)
	if v.actor.unresolved {
		return
	}
	if resolved.Users == nil {
		resolved.Users, resolved.Members = map[string]wireUser{}, map[string]wireMember{}
	}
	resolved.Users[userID] = u.wire()
	if s.channels[v.actor.channelID].GuildID != "" {
		resolved.Members[userID] = wireMember{Nick: nullIfEmpty(u.Nick), Permissions: u.Permissions} // without its user
	}
}
