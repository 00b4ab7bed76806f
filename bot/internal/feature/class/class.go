// Package class is /nim pose: someone puts up to ten positions to everyone in a channel, on one card.
//
// Each pupil answers on a private sheet, once for each position, and learns their marks only at the close.
// The author sees the results by name, with a spreadsheet. The card counts answers, and names nobody.
package class

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/class"
	"github.com/nimbot/nimbot/referee/match"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

// But for the first three, these have a set as their Match and any problem's number as their move.
const (
	doPose      ui.Verb = "pose"   // the Arg is when it closes
	doCorrect   ui.Verb = "repose" // the same, and the Match is the key of a kept list
	doCard      ui.Verb = "card"   // the choice is a set
	doAnswer    ui.Verb = "pupil"
	doPick      ui.Verb = "piece" // a tap that does not yet end the answer
	doAskMove   ui.Verb = "pupil?"
	doResults   ui.Verb = "results" // the move is how many pupils to skip
	doAskReveal ui.Verb = "reveal"
	doReveal    ui.Verb = "reveal!"

	errPrivateCard serve.Refusal = "private_card"
)

type feature struct {
	referee *referee.Referee
	classes *class.Rules
	unsaved *lru.Cache[string, string] // refused lists that the database does not have, by key
}

// Routes returns the feature's command, controls and card.
func Routes(ref *referee.Referee, classes *class.Rules) serve.Routes {
	unsaved, _ := lru.New[string, string](mostUnsaved) // fails only if the size is not positive
	f := feature{ref, classes, unsaved}
	return serve.Routes{
		Book: book,
		Commands: []serve.Command{{Name: "pose", Handle: f.command, Keep: f.keep, Cost: serve.Heavy, Options: []serve.Option{
			serve.Text("positions", ui.MaxForm), serve.Choice("closes", closingTimes()...), serve.YesOrNo("card"),
		}}},
		Controls: []serve.Control{
			{Verb: doPose, Handle: f.pose, Keep: f.keep, Cost: serve.Heavy},
			{Verb: doCorrect, Handle: f.correct, Cost: serve.Costly},
			{Verb: doCard, Handle: f.postAgain, Cost: serve.Costly},
			{Verb: ui.Sheet, Handle: f.sheet, Cost: serve.Costly, OnCard: true},
			{Verb: doAnswer, Handle: f.answer},
			{Verb: doPick, Handle: f.sheet},
			{Verb: doAskMove, Handle: f.askMove},
			{Verb: doResults, Handle: f.results, Cost: serve.Heavy, OnCard: true},
			{Verb: doAskReveal, Handle: f.askReveal, Cost: serve.Costly, OnCard: true},
			{Verb: doReveal, Handle: f.reveal, Cost: serve.Costly},
		},
		Cards: []live.CardKind{{Kind: class.CardKind, Draw: f.drawCard}},
	}
}

func (f feature) command(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	switch list, closes := typed(r); {
	case list != "":
		return f.pose(ctx, r)
	case !r.Place.HasCompany():
		return serve.Reply{}, class.ErrNobodyToAsk
	case r.Options.Bool("card"):
		return f.postAgain(ctx, r)
	default:
		return serve.Form(listForm(r.Voice, "", closes)), nil
	}
}

// typed returns the list that came with the command or its form, and when it is to close.
func typed(r *serve.Request) (list, closes string) {
	if r.Kind == discordgo.InteractionModalSubmit {
		return r.FormValue, r.Action.Arg
	}
	return strings.ReplaceAll(r.Options.String("positions"), "|", "\n"), r.Option("closes", "1d")
}

func closingTimes() []string { return []string{"5m", "1h", "1d", "7d"} }

// pose posts a list's card.
func (f feature) pose(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	list, closes := typed(r)
	switch {
	case !slices.Contains(closingTimes(), closes): // a form brings it back in its id
		return serve.Reply{}, serve.ErrOutdated
	case r.ForcedPrivate:
		return serve.Reply{}, errPrivateCard
	}
	card, err := f.classes.Pose(ctx, r.Player.ID, r.Place, list, serve.Duration(closes))
	if bad, ok := errors.AsType[*class.ListError](err); ok {
		return r.Again(f.keep(ctx, r, err, ui.Message{Text: badLines(r.Voice, bad.Lines)})), nil
	}
	return serve.NewCard(card), err
}

// postAgain lists the sets that someone has posed here, and posts the card of the one that they pick.
func (f feature) postAgain(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	if r.ForcedPrivate {
		return serve.Reply{}, errPrivateCard
	}
	sets, err := f.classes.PosedBy(ctx, r.Player.ID, r.Place)
	if len(sets) == 0 {
		return r.Again(r.Voice.Notice("no_sets")), err
	}
	m := ui.Message{Text: r.Voice.Say("class.which_card", nil)}
	for i, set := range sets[:min(len(sets), 5*ui.MaxItems)] { // a message has five rows
		if set.ID == r.Chosen() {
			return serve.NewCard(set.ID), nil
		}
		if i%ui.MaxItems == 0 {
			m.Rows = append(m.Rows, ui.Row{Menu: &ui.Menu{Placeholder: r.Voice.Say("class.untitled", nil), Action: ui.Action{Verb: doCard, Turn: match.Turn{Move: i}}}})
		}
		menu, posed := m.Rows[i/ui.MaxItems].Menu, time.UnixMilli(set.Posed).UTC().Format("2006-01-02 15:04 UTC")
		menu.Items = append(menu.Items, ui.Item{Label: ui.Clip(cmp.Or(set.Title, menu.Placeholder), 80), Description: posed, Value: set.ID})
	}
	return r.Again(m), nil
}

func (f feature) askReveal(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	set, err := f.classes.Results(ctx, r.Action.Match, r.Player.ID, r.Place)
	if err != nil || set.Closed {
		return serve.SameCard(r.Action.Match), err
	}
	unfinished := slices.DeleteFunc(set.Pupils, func(p class.Pupil) bool {
		return !slices.ContainsFunc(p.Answers, func(a class.Answer) bool { return a.At.IsZero() })
	})
	question := r.Voice.Say("class.ask_reveal", words.With{"When": ui.Relative(set.Closes), "People": words.Number(set.People), "Unfinished": words.Number(len(unfinished))})
	return serve.Private(r.Voice.Confirm(heading(r.Voice, set)+"\n"+question, "reveal", on(set, doReveal, 0))), nil
}

func (f feature) reveal(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	return r.Again(r.Voice.Notice("revealed")), f.classes.Reveal(ctx, r.Action.Match, r.Player.ID)
}

func listForm(v words.Voice, list, closes string) ui.Form {
	return ui.Form{
		Title: v.Say("form.title_list", nil), Label: v.Say("form.label_list", nil), Placeholder: "3 4 5\n17 18 19 take 1-4\ntake 1-3",
		Action: ui.Action{Verb: doPose, Arg: closes}, Long: true, Text: ui.Clip(list, ui.MaxForm), Late: "form_late",
	}
}

// badLines names every bad line with its cause. Lines in a row that have the same cause share it.
func badLines(v words.Voice, bad []class.BadLine) string {
	causes := make([]string, len(bad)+1)
	for i, line := range bad {
		causes[i], _ = serve.Reason(v, line.Cause)
	}
	return fit(func(room int) string {
		lines := []string{v.Say("class.not_posted", nil)}
		for i, line := range bad {
			lines = append(lines, v.Say("class.line", words.With{"Number": words.Number(line.Number), "Text": games.Excerpt(line.Text, min(room, 40))}))
			if causes[i] != causes[i+1] {
				lines = append(lines, ui.Clip(causes[i], 4*room))
			}
		}
		return strings.Join(append(lines, ui.Small(v.Say("class.list_hint", nil))), "\n")
	})
}

// fit draws a text with ever less room for each position in it, until it fits a message.
func fit(draw func(room int) string) string {
	for room := 1000; ; room = room * 4 / 5 {
		if text := draw(room); ui.Length(text) <= ui.MaxText-footnote || room < 10 {
			return ui.Clip(text, ui.MaxText-footnote)
		}
	}
}

// footnote is left free for a line about a file that Discord did not take.
const footnote = 120
