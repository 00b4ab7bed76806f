package class

import (
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/class"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/notation"
)

// on returns an action on a set's problem, or with 0 on the whole set.
func on(set class.Set, verb ui.Verb, number int) ui.Action {
	return ui.Action{Verb: verb, Match: set.ID, Turn: match.Turn{Move: number}}
}

func (f feature) drawCard(ctx context.Context, v words.Voice, c referee.Card) (face live.Face, err error) {
	v = book.For(v)
	set, err := f.classes.Set(ctx, c.ID)
	if err != nil {
		return face, err
	}
	row := ui.Buttons(v.Button("answer", ui.Main, on(set, ui.Sheet, 0)), v.Button("class_results", ui.Quiet, on(set, doResults, 0)))
	if set.Closed {
		row.Buttons[0].Label = v.Say("button.own_marks", nil)
		face.Rows, err = f.workingRows(ctx, v, len(set.Problems), func(i int) notation.Setup { return set.Problems[i].Setup })
	} else {
		row.Buttons = append(row.Buttons, v.Button("reveal", ui.Quiet, on(set, doAskReveal, 0)))
	}
	face.Text, face.Rows = cardText(v, set), append(face.Rows, row)
	set.Title = ""
	face.Nameless = cardText(v, set)
	return face, err
}

func cardText(v words.Voice, set class.Set) string {
	return fit(func(room int) string {
		lines := []string{heading(v, set)}
		if !set.Closed {
			lines = append(lines, v.Say("class.task", nil))
		}
		someMisere := slices.ContainsFunc(set.Problems, func(p class.Problem) bool { return p.Setup.Misere() })
		if !someMisere {
			lines = append(lines, games.Goal(v, false))
		}
		for i, p := range set.Problems {
			line := numbered(i+1, p.Setup, room) + " · " + ui.Clip(ruleInWords(v, p.Setup), 2*room)
			if p.Setup.Misere() {
				line += " · " + v.Say("class.ending_misere", nil)
			} else if someMisere {
				line += " · " + v.Say("class.ending_normal", nil)
			}
			_, given := p.Setup.Position()
			switch found := v.Say("class.found", tally(p)); {
			case set.Closed && given:
				line += "\n" + v.Say("class.right_answer", words.With{"Answer": winningMoves(v, p.Setup, p.Winning, room)}) + " · " + found
			case set.Closed:
				line += "\n" + v.Say("class.dealt", nil) + " · " + found
			case !given:
				line += " · " + v.Say("class.dealt", nil)
			}
			lines = append(lines, line)
		}
		lines = append(lines, "", count(v, set), closing(v, set))
		return strings.Join(lines, "\n")
	})
}

// ruleInWords says how one moves in a problem, so that its author sees how a line was read.
func ruleInWords(v words.Voice, setup notation.Setup) string {
	p, given := setup.Position()
	switch {
	case setup.Surprise():
		return v.Say("class.rule_surprise", nil)
	case setup.Mixed():
		return v.Say("class.rule_mixed", nil)
	case !given:
		return games.Rule(v, setup.Rule())
	}
	if rule, shared := games.SharedRule(p); shared {
		return games.Rule(v, rule)
	}
	var rules []string
	for _, group := range games.GroupByRule(p) {
		rules = append(rules, strings.Join(group.Letters(), ", ")+": "+games.Rule(v, p.Board(group[0]).Rule))
	}
	return strings.Join(rules, "; ")
}

func heading(v words.Voice, set class.Set) string {
	if set.Title == "" {
		return "📝 **" + v.Say("class.untitled", nil) + "**"
	}
	return "📝 **" + ui.Isolate(ui.Escape(set.Title)) + "**"
}

// numbered is in bold because Discord would renumber and indent a plain "1.".
func numbered(number int, setup notation.Setup, room int) string {
	return "**" + words.Number(number) + ".** " + games.Excerpt(setup.String(), room)
}

func tally(p class.Problem) words.With {
	return words.With{"Right": words.Number(p.Right), "Answered": words.Number(p.Answered)}
}

func count(v words.Voice, set class.Set) string {
	return v.Say("class.count", words.With{"People": words.Number(set.People), "Answers": words.Number(set.Answers)})
}

func closing(v words.Voice, set class.Set) string {
	when := words.With{"When": ui.Relative(set.Closes), "Time": ui.DateAndTime(set.Closes)}
	if set.Closed {
		return v.Say("class.closed", when)
	}
	return v.Say("class.closes", when)
}

// winningMoves lists the first, and the next few if there is room.
func winningMoves(v words.Voice, setup notation.Setup, winning []string, room int) string {
	if len(winning) == 0 {
		return v.Say("button.no_winning_move", nil)
	}
	moves := moveText(v, setup, winning[0])
	for i, move := range winning[1:] {
		if i == 4 || len(moves)+len(move) > room/2 {
			moves += " …"
			break
		}
		moves += " " + moveText(v, setup, move)
	}
	return moves
}

// workingRows has a button for each problem that is a position.
func (f feature) workingRows(ctx context.Context, v words.Voice, problems int, setupOf func(int) notation.Setup) (rows []ui.Row, err error) {
	var buttons []ui.Button
	for i := range problems {
		setup := setupOf(i)
		if _, given := setup.Position(); !given {
			continue
		}
		bookmark, err := f.referee.Bookmark(ctx, setup)
		if err != nil {
			return nil, err
		}
		// The number keeps the ids apart if a position is posed twice.
		action := ui.Action{Verb: ui.Explain, Turn: match.Turn{Move: i + 1}, Arg: string(ui.ViewWorking) + ":" + bookmark}
		buttons = append(buttons, ui.Button{Label: v.Say("button.problem_working", words.With{"Number": words.Number(i + 1)}), Action: action})
	}
	const across = 3 // on a phone
	for row := range slices.Chunk(buttons, across) {
		rows = append(rows, ui.Buttons(row...))
	}
	return rows, nil
}
