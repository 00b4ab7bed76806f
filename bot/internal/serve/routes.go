package serve

import (
	"context"
	"log/slog"
	"slices"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
)

// A Handler does what a request asks. With an error, its reply is ignored and the user is told the reason.
type Handler func(context.Context, *Request) (Reply, error)

// A Keeper adds to the message that turns a request down, whatever the reason, a way back to the text that it brought.
type Keeper func(ctx context.Context, r *Request, why error, refusal ui.Message) ui.Message

// Routes are all that a feature offers.
type Routes struct {
	Book     *words.Book // its sentences, from which its requests speak
	Commands []Command
	Controls []Control
	Cards    []live.CardKind
	Host     func(*rest.Client, *slog.Logger) live.Host // nil unless it starts matches by itself
}

// A Command is a subcommand of /nim, or of /nim-admin. Its description, and those of its
// options and choices, are in its feature's book under "command." and its name.
type Command struct {
	Name    string
	Options []Option
	Handle  Handler
	Keep    Keeper // may be nil
	Cost    Cost
	Admin   bool // it is under /nim-admin, and needs Manage Server
	// OnMember also offers it in the menu of a member, who comes as [discord.Target]. Its name there is described as its option "member".
	OnMember bool

	book *words.Book
}

// A Control is a kind of button, menu or form.
type Control struct {
	Verb    ui.Verb
	Handle  Handler
	Keep    Keeper // may be nil
	Cost    Cost
	Admin   bool // it needs Manage Server
	OnBoard bool // it is on a match's board, which is redrawn if a refusal shows it to be out of date
	OnCard  bool // it is on the card whose id is its action's Match, and a press redraws a card that is out of reach

	refuses bool
	book    *words.Book
}

// Cost says which limits a request falls under.
type Cost int

// The costs.
const (
	Free   Cost = iota // never limited, as a move must not be
	Costly             // it counts against the user's limit
	Heavy              // it is Costly, and may search or paint for a second or more
)

// Say returns a handler that answers with a notice from the feature's book.
func Say(notice string) Handler {
	return func(_ context.Context, r *Request) (Reply, error) { return r.Again(r.Voice.Notice(notice)), nil }
}

func refuse(err error) Control {
	return Control{refuses: true, Handle: func(context.Context, *Request) (Reply, error) { return Reply{}, err }}
}

// route finds how to serve a request. A command is served as a control without a verb.
func (s *Server) route(r *Request) Control {
	switch r.Kind {
	case discordgo.InteractionApplicationCommandAutocomplete:
		return Control{Handle: suggest}
	case discordgo.InteractionApplicationCommand:
		if r.Options.Unresolved() {
			return refuse(ErrUnknownUser)
		}
		for _, c := range s.Commands {
			if c.Name == r.Subcommand && c.Group() == r.Command || c.OnMember && c.book.In("en").Describe(c.Name+".member") == r.Command {
				if !c.offers(r.Options) {
					return refuse(ErrOutdated)
				}
				return Control{Handle: c.Handle, Keep: c.Keep, Cost: c.Cost, Admin: c.Admin, book: c.book}
			}
		}
	}
	for _, c := range s.Controls {
		if c.Verb == r.Action.Verb {
			return c
		}
	}
	return refuse(ErrOutdated)
}

// offers reports whether each [Choice] that was made is one of the command's. A client may still show another release's.
func (c Command) offers(given discord.Options) bool {
	for _, option := range c.Options {
		chosen := func(choice *discordgo.ApplicationCommandOptionChoice) bool {
			return choice.Value == given.String(option.Name)
		}
		if len(option.Choices) > 0 && given.Has(option.Name) && !slices.ContainsFunc(option.Choices, chosen) {
			return false
		}
	}
	return true
}

// suggest completes a [Notation] option. One named "game" also takes games to deal.
func suggest(_ context.Context, r *Request) (Reply, error) {
	return Reply{choices: position.Suggestions(r.Voice, r.Options.String(r.Focused), r.Focused == "game")}, nil
}
