package contest

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/internal/explain"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/contest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/notation"
)

// rush starts one. Again draws it in place of the last.
func (f feature) rush(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	setup, err := f.game(ctx, r, "")
	if err != nil {
		return serve.Reply{}, err
	}
	card, err := f.contests.Rush(ctx, r.Player, r.Place, r.Locale, setup)
	return serve.SameCard(card), err
}

// answerRush answers a late or repeated press by showing where the rush stands.
func (f feature) answerRush(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	err := f.contests.AnswerRush(ctx, answerOf(r))
	if errors.Is(err, contest.ErrClosed) {
		text, _ := serve.Reason(r.Voice, err)
		return serve.SameCard(r.Action.Match).Aside(ui.Message{Text: text, Fleeting: true}), nil
	}
	return serve.SameCard(r.Action.Match), err
}

func (f feature) drawRush(ctx context.Context, _ words.Voice, card referee.Card) (shown live.Face, err error) {
	c, err := f.contests.Contest(ctx, card.ID)
	if err != nil {
		return shown, err
	}
	v, player := book.In(c.Locale), c.Players[0]
	if c.Stage == contest.Over {
		shown.Message, err = f.rushEnd(ctx, v, c)
		return shown, err
	}
	facts := words.With{
		"Score": words.Number(player.Points), "Lives": strings.Repeat("❤️", contest.Mistakes-len(c.Missed)) + strings.Repeat("✕", len(c.Missed)),
		"When": ui.Relative(time.Now().Add(c.Left())),
	}
	last := "rush.first"
	if player.Round > 0 {
		last = []string{"rush.wrong", "rush.right"}[player.Gain]
	}
	shown.Message = ask(v, c, doAnswerRush, ui.Lines(v.Say("rush.state", facts), v.Say(last, nil)), "")
	return shown, nil
}

// rushEnd works out each question that was missed. A phone shows the end of a long message, so the score comes last.
func (f feature) rushEnd(ctx context.Context, v words.Voice, c contest.Contest) (m ui.Message, err error) {
	var workings []ui.Button
	for i, q := range c.Missed {
		why, errWhy := explain.Why(ctx, v, f.engine, q)
		bookmark, errMark := f.referee.Bookmark(ctx, notation.Given(q.Position))
		if err := errors.Join(errWhy, errMark); err != nil {
			return m, err
		}
		facts := words.With{"Number": words.Number(i + 1), "Position": ui.Code(ui.Clip(q.Position.String(), 200))}
		m.Text = ui.Paragraphs(m.Text, ui.Lines(v.Say("rush.missed", facts), position.RightAnswer(v, q), ui.Small(why)))
		action := ui.Action{Verb: ui.Explain, Turn: match.Turn{Game: ui.Beside, Move: i + 1}, Arg: string(ui.ViewWorking) + ":" + bookmark}
		workings = append(workings, ui.Button{Label: v.Say("button.working_of", facts), Action: action})
	}
	if workings != nil {
		m.Rows = append(m.Rows, ui.Buttons(workings...))
	}
	key, score := "rush.time_up", c.Players[0].Points
	if len(c.Missed) == contest.Mistakes {
		key = "rush.out"
	}
	m.Text = ui.Paragraphs(m.Text, v.Say(key, nil)+"\n"+v.Say("rush.score", words.With{"Score": words.Number(score), "Best": words.Number(c.Best), "Game": gameName(c)}))
	bookmark, err := f.referee.Bookmark(ctx, c.Setup)
	m.Rows = append(m.Rows, ui.Buttons(v.Button("again", ui.Main, ui.Action{Verb: doRush, Arg: bookmark}), v.Button("share", ui.Quiet, ui.Action{Verb: doShare, Match: c.Card.ID})))
	return m, err
}

func (f feature) share(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	c, err := f.contests.Contest(ctx, r.Action.Match)
	if err != nil || !c.IsRush() || c.Host != r.Player.ID || c.Stage != contest.Over {
		return serve.Reply{}, cmp.Or[error](err, contest.ErrNotYours)
	}
	author := r.Player
	v, errVoice := r.AuthorVoice(ctx)
	bookmark, errMark := f.referee.Bookmark(ctx, c.Setup)
	if err := errors.Join(errVoice, errMark, f.referee.People.TellApart(ctx, r.Place.TableOwner(), &author)); err != nil {
		return serve.Reply{}, err
	}
	text := v.Say("rush.shared", words.With{"Player": v.Name(author), "Score": words.Number(c.Players[0].Points), "Game": gameName(c)})
	return r.Share(ctx, ui.Message{Text: text, Rows: []ui.Row{ui.Buttons(v.Button("try_rush", ui.Main, ui.Action{Verb: doRush, Arg: bookmark}))}}, time.Hour)
}
