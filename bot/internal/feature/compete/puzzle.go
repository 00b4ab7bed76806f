package compete

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/nimbot/nimbot/bot/internal/face"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee/puzzle"
)

func (f feature) puzzle(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	today, err := f.today(ctx, r)
	if err != nil {
		return serve.Reply{}, err
	}
	return f.show(ctx, r, today.resume(), today)
}

func (f feature) round(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	today, err := f.pressedDay(ctx, r)
	if err != nil {
		return serve.Reply{}, err
	}
	n, err := strconv.Atoi(r.Action.Arg)
	if err != nil || n < 1 || n > len(today) {
		return serve.Reply{}, serve.ErrOutdated
	}
	return f.show(ctx, r, today[n-1], today)
}

func (f feature) today(ctx context.Context, r *serve.Request) (rounds, error) {
	return f.puzzles.Today(ctx, r.Player, r.Place.TableOwner())
}

// pressedDay returns today's rounds for a control that is shown once the first is answered.
func (f feature) pressedDay(ctx context.Context, r *serve.Request) (rounds, error) {
	today, err := f.today(ctx, r)
	if err != nil {
		return nil, err
	}
	if id, _ := r.Action.Puzzle(); id != today[0].ID || today[0].Attempt == nil {
		return nil, puzzle.ErrOver
	}
	return today, nil
}

func (f feature) practice(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	p, err := f.puzzles.Practice(ctx, r.Player.ID)
	if err != nil {
		return serve.Reply{}, err
	}
	return f.show(ctx, r, p, nil)
}

func (f feature) solve(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	id, ok := r.Action.Puzzle()
	if !ok {
		return serve.Reply{}, serve.ErrOutdated
	}
	var answer *string
	if text := r.Chosen(); text != NoWinningMove {
		answer = &text
	}
	p, err := f.puzzles.Solve(ctx, id, r.Player, r.Place.TableOwner(), answer)
	if err != nil {
		return serve.Reply{}, err
	}
	if !id.Daily() {
		return f.show(ctx, r, p, nil)
	}
	today, err := f.today(ctx, r)
	if err != nil {
		return serve.Reply{}, err
	}
	if !today[0].ID.Day().Equal(id.Day()) { // midnight has just passed
		today = nil
	}
	return f.show(ctx, r, p, today)
}

func (f feature) pick(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	id, ok := r.Action.Puzzle()
	if !ok {
		return serve.Reply{}, serve.ErrOutdated
	}
	if !id.Daily() {
		p, err := f.puzzles.Practising(ctx, id, r.Player.ID)
		if err != nil {
			return serve.Reply{}, err
		}
		return f.show(ctx, r, p, nil)
	}
	today, err := f.today(ctx, r)
	if err != nil {
		return serve.Reply{}, err
	}
	i := slices.IndexFunc(today, func(p puzzle.Puzzle) bool { return p.ID == id })
	if i < 0 || i > 0 && today[0].Attempt == nil {
		return serve.Reply{}, puzzle.ErrOver
	}
	return f.show(ctx, r, today[i], today)
}

// show answers with a puzzle, among the rounds of its day if it has any.
func (f feature) show(ctx context.Context, r *serve.Request, p puzzle.Puzzle, day rounds) (serve.Reply, error) {
	plain, err := r.WantsPlain(ctx)
	if err != nil {
		return serve.Reply{}, err
	}
	view := ui.ViewWorking
	if day != nil && r.Action.Verb != doWorking {
		view = ui.ViewSummary // the working fills several screens, so it waits to be asked for
	}
	message, err := day.screen(ctx, r.Voice, f.engine, p, face.Look{Plain: plain, Pick: doPick, Picked: r.Picked(doPick)}, view)
	return r.Again(message), err
}

func (f feature) sharePuzzle(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	today, err := f.pressedDay(ctx, r)
	if err != nil {
		return serve.Reply{}, err
	}
	author := r.Player
	if err := f.referee.People.TellApart(ctx, r.Place.TableOwner(), &author); err != nil {
		return serve.Reply{}, err
	}
	voice, err := r.AuthorVoice(ctx)
	if err != nil {
		return serve.Reply{}, err
	}
	return r.Share(ctx, today.shared(voice, author), 24*time.Hour)
}
