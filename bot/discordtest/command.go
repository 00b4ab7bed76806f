package discordtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Command is a registered slash command, or one in a member's menu.
type Command struct {
	ID      string `json:"id,omitempty"`
	GuildID string `json:"guild_id,omitempty"`
	Type    int    `json:"type,omitempty"`
	Wording
	Options                  []Option     `json:"options,omitempty"`
	Contexts                 []int        `json:"contexts,omitempty"`
	IntegrationTypes         []int        `json:"integration_types,omitempty"`
	DefaultMemberPermissions *Permissions `json:"default_member_permissions,string,omitempty"`
	Handler                  int          `json:"handler,omitempty"` // of an entry point
}

func (cmd Command) forUserInstall() bool {
	const userInstall = 1
	return slices.Contains(cmd.IntegrationTypes, userInstall)
}

// Wording names and describes a command or an option. The maps go by locale.
type Wording struct {
	Name                     string            `json:"name"`
	NameLocalizations        map[string]string `json:"name_localizations,omitempty"`
	Description              string            `json:"description"`
	DescriptionLocalizations map[string]string `json:"description_localizations,omitempty"`
}

// OptionType tells the kinds of Option apart.
type OptionType int

// The options that the server accepts.
const (
	Subcommand      OptionType = 1
	SubcommandGroup OptionType = 2
	StringOption    OptionType = 3
	IntegerOption   OptionType = 4
	BooleanOption   OptionType = 5
	UserOption      OptionType = 6
)

func (t OptionType) nests() bool { return t == Subcommand || t == SubcommandGroup }

// An Option is a subcommand, a group of them or a parameter.
type Option struct {
	Type OptionType `json:"type"`
	Wording
	Required     bool     `json:"required,omitempty"`
	Autocomplete bool     `json:"autocomplete,omitempty"`
	Choices      []Choice `json:"choices,omitempty"`
	Options      []Option `json:"options,omitempty"`
	ChannelTypes []int    `json:"channel_types,omitempty"` // without effect, but discordgo always sends it
	MinValue     *float64 `json:"min_value,omitempty"`
	MaxValue     *float64 `json:"max_value,omitempty"`
	MinLength    int      `json:"min_length,omitempty"`
	MaxLength    *int     `json:"max_length,omitempty"`
}

// A Choice is a value offered for an option, at registration or by autocomplete.
type Choice struct {
	Name              string            `json:"name"`
	NameLocalizations map[string]string `json:"name_localizations,omitempty"`
	Value             string            `json:"value"`
}

// Commands lists the slash commands that are registered for one guild or, given "", globally.
func (s *Server) Commands(guildID string) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.commands[guildID]), isEntryPoint)
}

func (s *Server) getCommands(r *request) (any, *refusal) {
	if r.PathValue("app") != AppID || s.removedFrom(r.PathValue("guild")) {
		return nil, missingAccess()
	}
	commands := append([]Command{}, s.commands[r.PathValue("guild")]...)
	if r.URL.Query().Get("with_localizations") != "true" {
		for i := range commands {
			commands[i].NameLocalizations, commands[i].DescriptionLocalizations = nil, nil
		}
	}
	return commands, nil
}

func (s *Server) putCommands(r *request) (any, *refusal) {
	if r.PathValue("app") != AppID {
		return nil, missingAccess().because("the application id is not the bot's")
	}
	var bodies []json.RawMessage
	if err := json.Unmarshal(r.body, &bodies); err != nil || bodies == nil {
		return nil, invalid(errors.New("the commands are not a JSON array"))
	}
	var c checker
	c.within("number of commands", len(bodies), 0, 100)
	guildID, names := r.PathValue("guild"), map[string]bool{}
	commands := make([]Command, len(bodies))
	for i, body := range bodies {
		if refused := parse(s, r.route, body, &commands[i]); refused != nil {
			return nil, refused
		}
		if !isEntryPoint(commands[i]) {
			c.unique("command", commands[i].Name, names)
		}
		c.require(s.opts.UserInstall || !commands[i].forUserInstall(), "the application does not allow user installs")
	}
	if c.err != nil {
		return nil, invalid(c.err)
	}
	s.mu.Lock()
	defer s.unlock()
	if s.removedFrom(guildID) {
		return nil, missingAccess()
	}
	old := s.commands[guildID]
	switch had, has := len(entryPoints(old)), len(entryPoints(commands)); {
	case has < had:
		return nil, refuse(http.StatusBadRequest, 50240, "You cannot remove this app's Entry Point command in a bulk update operation").
			because("the entry point is missing from the commands")
	case has > had:
		return nil, invalid(errors.New("an entry point needs Activities, and there is only one, which is global"))
	}
	for i := range commands {
		command := &commands[i]
		command.ID, command.GuildID, command.Type = s.newID(), guildID, cmp.Or(command.Type, slashCommand)
		if j := slices.IndexFunc(old, func(o Command) bool { return o.Name == command.Name && o.Type == command.Type }); j >= 0 {
			command.ID = old[j].ID
		}
	}
	s.commands[guildID] = commands
	s.registered = s.registered || len(commands) > 0
	return commands, nil
}

const (
	slashCommand      = 1
	memberCommand     = 2
	entryPointCommand = 4
	maxStringOption   = 6000
	maxSafeInteger    = 1<<53 - 1
	locales           = "bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW"
)

var commandName = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]+$`) // {1,32} would compile to a megabyte

func (Command) schema(Route) string { return "ApplicationCommandUpdateRequest" }

func (cmd Command) check(c *checker) {
	c.require(cmd.Type == 0 || cmd.Type == slashCommand || cmd.Type == memberCommand || isEntryPoint(cmd), "command type %d is not served", cmd.Type)
	c.require(isEntryPoint(cmd) == (cmd.Handler != 0), "an entry point has a handler, and no other command does")
	for _, context := range cmd.Contexts {
		c.within("context", context, 0, 2)
	}
	for _, kind := range cmd.IntegrationTypes {
		c.within("integration type", kind, 0, 1)
	}
	if cmd.Type == memberCommand {
		c.within("length of name", c.translated("name", cmd.Name, cmd.NameLocalizations), 1, 32)
		c.require(cmd.Description == "" && len(cmd.Options) == 0, "a member's command has no description and no options")
		return
	}
	c.within("length of command "+cmd.Name, c.wording(cmd.Wording)+c.options(cmd.Options, 0), 0, 8000)
}

// translated checks a text of 1 to 100 characters with its translations, and
// returns the length of the longest.
func (c *checker) translated(what, text string, translations map[string]string) int {
	longest := c.text(what, text, 1, 100)
	for locale, t := range translations {
		c.require(slices.Contains(strings.Fields(locales), locale), "locale %q is unknown", locale)
		longest = max(longest, c.text(what+" in "+locale, t, 1, 100))
	}
	return longest
}

func (c *checker) name(name string) {
	c.require(commandName.MatchString(name) && utf8.RuneCountInString(name) <= 32 && name == strings.ToLower(name),
		"name %q is not 1 to 32 lower-case letters, digits, dashes or underscores", name)
}

func (c *checker) wording(w Wording) int {
	c.name(w.Name)
	for _, name := range w.NameLocalizations {
		c.name(name)
	}
	return c.translated("name", w.Name, w.NameLocalizations) +
		c.translated("description of "+w.Name, w.Description, w.DescriptionLocalizations)
}

// options checks the options under a parent, which is 0 for a command, and
// returns what they add to the command's length.
func (c *checker) options(options []Option, parent OptionType) (total int) {
	c.within("number of options", len(options), 0, 25)
	names := map[string]bool{}
	for i, o := range options {
		c.unique("option name", o.Name, names)
		c.require(i == 0 || !o.Required || options[i-1].Required, "required option %q follows an optional one", o.Name)
		fits := o.Type.nests() == options[0].Type.nests()
		switch parent {
		case SubcommandGroup:
			fits = o.Type == Subcommand
		case Subcommand:
			fits = !o.Type.nests()
		}
		c.require(fits && (o.Type.nests() || len(o.Options) == 0), "option %q is wrongly nested", o.Name)
		for locale, name := range o.NameLocalizations {
			for j, other := range options {
				clash := i != j && (name == other.Name || name == other.NameLocalizations[locale])
				c.require(!clash, "option %q in %s clashes with option %q", o.Name, locale, other.Name)
			}
		}
		total += c.wording(o.Wording) + c.parameter(o) + c.options(o.Options, o.Type)
	}
	return total
}

func (c *checker) parameter(o Option) int {
	free := o.Type == StringOption || o.Type == IntegerOption
	c.require(free || o.Type.nests() || o.Type == BooleanOption || o.Type == UserOption, "option type %d is not served", o.Type)
	c.require(!o.Type.nests() || !o.Required, "subcommand %q cannot be required", o.Name)
	c.require(free || !o.Autocomplete, "option %q cannot offer values", o.Name)
	c.require(!o.Autocomplete || len(o.Choices) == 0, "option %q has both choices and autocomplete", o.Name)
	least, most := o.bounds()
	c.require(-maxSafeInteger <= least && least <= most && most <= maxSafeInteger, "option %q has impossible bounds", o.Name)
	c.within("max_length", valueOr(o.MaxLength, 1), 1, maxStringOption)
	c.within("min_length", o.MinLength, 0, valueOr(o.MaxLength, maxStringOption))
	c.require(o.Type == StringOption || len(o.Choices) == 0, "the choices of option %q have the wrong type", o.Name)
	return c.choices(o.Choices)
}

func (o Option) bounds() (least, most float64) {
	return valueOr(o.MinValue, -maxSafeInteger), valueOr(o.MaxValue, maxSafeInteger)
}

func isEntryPoint(c Command) bool { return c.Type == entryPointCommand }

func entryPoints(commands []Command) []Command {
	return slices.DeleteFunc(slices.Clone(commands), func(c Command) bool { return !isEntryPoint(c) })
}

// EnableActivities switches Activities on, as in the portal. That makes a global command of its own
// type, the entry point, which every later list of global commands must hold.
func (s *Server) EnableActivities() {
	const launchedByDiscord = 2
	s.mu.Lock()
	defer s.unlock()
	s.commands[""] = append(s.commands[""], Command{
		ID: s.newID(), Type: entryPointCommand, Handler: launchedByDiscord, Contexts: []int{0, 1, 2}, IntegrationTypes: []int{0},
		Wording: Wording{Name: "launch", NameLocalizations: map[string]string{"pl": "uruchom"}, Description: "Launch an activity"},
	})
}

// EntryPoint returns the command that starts the app's Activity. Call [Server.EnableActivities] first.
func (s *Server) EntryPoint() Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return entryPoints(s.commands[""])[0]
}
