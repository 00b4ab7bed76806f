package class

import (
	"context"
	"errors"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/class"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func (f feature) sheet(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	set, err := f.classes.Sheet(ctx, r.Action.Match, r.Player, r.Place)
	if err != nil {
		return serve.Reply{}, err
	}
	return f.showSheet(ctx, r, set, "")
}

func (f feature) answer(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	number, answer := r.Action.Turn.Move, new(r.Chosen())
	if *answer == position.NoWinningMove && r.Kind != discordgo.InteractionModalSubmit {
		answer = nil
	}
	set, err := f.classes.Answer(ctx, r.Action.Match, number, r.Player, r.Place, answer)
	if err == nil {
		given := set.Pupils[0].Answers[number-1]
		saved := words.With{"Number": words.Number(number), "Answer": ownMove(r.Voice, given)}
		return f.showSheet(ctx, r, set, r.Voice.Say("class.saved", saved))
	}
	// The sheet is drawn again with the reason, since it may be out of date.
	reason, known := serve.Reason(r.Voice, err)
	if !known {
		return serve.Reply{}, err
	}
	set, again := f.classes.Sheet(ctx, r.Action.Match, r.Player, r.Place)
	if again != nil || number < 1 || number > len(set.Problems) {
		return serve.Reply{}, err
	}
	if _, unread := errors.AsType[*game.SyntaxError](err); unread {
		asked, _ := set.Pupils[0].Answers[number-1].Setup.Position()
		reason = games.Unreadable(r.Voice, asked, r.Chosen())
	}
	if _, refused := errors.AsType[referee.Refusal](err); !refused {
		reason = ui.Clip(reason, 300) + "\n" + r.Voice.Say("class.not_used", nil)
	}
	return f.showSheet(ctx, r, set, "⚠️ "+reason)
}

func (f feature) askMove(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	set, err := f.classes.Sheet(ctx, r.Action.Match, r.Player, r.Place)
	if err != nil {
		return serve.Reply{}, err
	}
	number := r.Action.Turn.Move
	if set.Closed || nextProblem(set, number) != number {
		return f.showSheet(ctx, r, set, "")
	}
	asked, _ := set.Pupils[0].Answers[number-1].Setup.Position()
	form := position.MoveForm(r.Voice, asked, on(set, doAnswer, number))
	form.Late = "form_late"
	return serve.Form(form), nil
}

// showSheet shows the next problem to answer, from the pressed one on, or else all the answers. A note goes above.
func (f feature) showSheet(ctx context.Context, r *serve.Request, set class.Set, note string) (serve.Reply, error) {
	if number := nextProblem(set, r.Action.Turn.Move); number > 0 && !set.Closed {
		plain, err := r.WantsPlain(ctx)
		look := face.Look{Plain: plain, Labelled: true, Pick: doPick}
		if number == r.Action.Turn.Move {
			look.Picked = r.Picked(doPick)
		}
		return r.Again(question(r.Voice, set, number, note, look)), err
	}
	message := ui.Message{Text: answers(r.Voice, set, note)}
	var err error
	if own := set.Pupils[0].Answers; set.Closed {
		message.Rows, err = f.workingRows(ctx, r.Voice, len(own), func(i int) notation.Setup { return own[i].Setup })
	}
	return r.Again(message), err
}

// nextProblem returns the first unanswered problem from a number on, going round. It returns 0 if there is none.
func nextProblem(set class.Set, from int) int {
	all := set.Pupils[0].Answers
	for step := range all {
		if i := (max(from, 1) - 1 + step) % len(all); all[i].At.IsZero() {
			return i + 1
		}
	}
	return 0
}

func question(v words.Voice, set class.Set, number int, note string, look face.Look) ui.Message {
	a := set.Pupils[0].Answers[number-1]
	asked, _ := a.Setup.Position()
	title := v.Say("class.problem", words.With{"Number": words.Number(number), "Of": words.Number(len(set.Problems))})
	terms := v.Say("class.one_attempt", nil)
	if a.Helped {
		terms += " " + v.Say("class.helped_note", nil)
	}
	var later []ui.Button
	if next := nextProblem(set, number+1); next != number {
		later = append(later, v.Button("skip_problem", ui.Quiet, on(set, ui.Sheet, next)))
	}
	above := ui.Paragraphs(note, title)
	message := position.Question{Above: above, Note: terms, Answer: on(set, doAnswer, number), AskMove: doAskMove, Others: later}.Ask(v, asked, look)
	if ui.Length(message.Text) > ui.MaxText {
		message.Text = fit(func(room int) string {
			return ui.Lines(above, ui.Small(terms), games.Excerpt(asked.String(), room), games.Goal(v, asked.Misere()), v.Say("shared.which_wins", nil))
		})
	}
	return message
}

// answers lists what a pupil has answered and, after the close, their marks.
func answers(v words.Voice, set class.Set, note string) string {
	own := set.Pupils[0].Answers
	return fit(func(room int) string {
		lines := []string{heading(v, set), v.Say("class.handed_in", nil)}
		if set.Closed {
			lines[1] = v.Say("class.score", words.With{"Right": words.Number(score(own)), "Of": words.Number(len(own))})
		}
		for i, a := range own {
			answer := ownMove(v, a)
			if !set.Closed {
				lines = append(lines, numbered(i+1, a.Setup, room)+" · "+answer)
				continue
			}
			if answer = v.Say("class.yours", words.With{"Answer": answer}); a.At.IsZero() {
				answer = v.Say("class.unanswered", nil)
			}
			answer = mark(a) + " " + answer + helped(a)
			if _, given := a.Setup.Position(); given && !a.Right {
				answer += "\n" + v.Say("class.right_answer", words.With{"Answer": winningMoves(v, a.Setup, a.Winning, room)})
			}
			lines = append(lines, numbered(i+1, a.Setup, room), answer)
		}
		return ui.Paragraphs(note, strings.Join(lines, "\n"), closing(v, set))
	})
}

func score(all []class.Answer) (right int) {
	for _, a := range all {
		if a.Right {
			right++
		}
	}
	return right
}

func helped(a class.Answer) string {
	if a.Helped {
		return " 💡"
	}
	return ""
}

func mark(a class.Answer) string {
	switch {
	case a.At.IsZero():
		return "➖"
	case a.Right:
		return "✅"
	}
	return "❌"
}

// ownMove words a pupil's move unless it is a plain take, since whoever tapped its pieces has not seen its notation.
func ownMove(v words.Voice, a class.Answer) string {
	p, _ := a.Setup.Position()
	m, err := notation.ParseMove(p, a.Move)
	if err != nil || !p.Has(m.Board) || len(a.Move) > longestLabelled || p.Board(m.Board).Rule.Game().Sized && !face.Splits(p.Board(m.Board), m) {
		return moveText(v, a.Setup, a.Move)
	}
	return ui.Clip(games.MoveIn(v, p, m), face.MaxLabel)
}

func moveText(v words.Voice, setup notation.Setup, move string) string {
	if move == "" {
		return v.Say("button.no_winning_move", nil)
	}
	return ui.Code(label(setup, move))
}

// A longer move is typed rather than pressed, and its label could overfill a page.
const longestLabelled = 12

// label names a move as its button does. Pupils press "A −2", and may never have seen "A2".
func label(setup notation.Setup, move string) string {
	p, _ := setup.Position()
	m, err := notation.ParseMove(p, move)
	if err != nil || !p.Has(m.Board) || len(move) > longestLabelled {
		return move
	}
	return position.MoveLabel(p, m)
}
