package class

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/spreadsheet"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/class"
)

func (f feature) results(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	set, err := f.classes.Results(ctx, r.Action.Match, r.Player.ID, r.Place)
	if err != nil {
		return serve.Reply{}, err
	}
	message := resultsPage(r.Voice, set, r.Action.Turn.Move)
	if r.Place.InServer() && !r.AppPermissions.Has(discord.AttachFiles) {
		message.Text += "\n" + ui.Small(r.Voice.Say("refusal.cannot_attach", nil))
	} else if len(set.Pupils) > 0 {
		message.CSV, message.CSVName = gradebook(r.Voice, set), ui.Clip(cmp.Or(set.Title, "problems"), 40)+set.Posed.UTC().Format(" 2006-01-02 ")+set.ID[:4]
	}
	return r.Again(message), nil
}

// resultsPage lists as many pupils as fit, from an index on. The first page starts with how each problem went.
func resultsPage(v words.Voice, set class.Set, from int) ui.Message {
	from = min(max(from, 0), len(set.Pupils))
	lines := []string{heading(v, set), count(v, set)}
	if from == 0 {
		for i, p := range set.Problems {
			line := numbered(i+1, p.Setup, 24) + " · " + v.Say("class.found", tally(p))
			if move, times := commonestWrong(set, i); times > 0 {
				line += "\n" + ui.Small(v.Say("class.commonest", words.With{"Answer": moveText(v, p.Setup, move), "Times": words.Number(times)}))
			}
			lines = append(lines, line)
		}
	}
	text, legend := strings.Join(lines, "\n")+"\n", "\n"+ui.Small(v.Say("class.legend", nil))
	next := from
	for ; next < len(set.Pupils); next++ {
		line := "\n" + pupilLine(v, set.Pupils[next])
		if page := text + line + legend; (ui.Length(page) > ui.MaxText-footnote || ui.Emoji(page) > ui.MaxEmoji) && next > from {
			break
		}
		text += line
	}
	message := ui.Message{Text: ui.Clip(text+legend, ui.MaxText-footnote)}
	var row ui.Row
	if from > 0 {
		row.Buttons = append(row.Buttons, v.Button("first_pupils", ui.Quiet, on(set, doResults, 0)))
	}
	if left := len(set.Pupils) - next; left > 0 {
		row.Buttons = append(row.Buttons, ui.Button{Label: v.Say("button.more_pupils", words.With{"Left": words.Number(left)}), Action: on(set, doResults, next)})
	}
	if row.Buttons != nil {
		message.Rows = []ui.Row{row}
	}
	return message
}

// pupilLine starts with the marks, so that they stand in columns, and has the moves in small print below.
func pupilLine(v words.Voice, p class.Pupil) string {
	var marks, moves []string
	for _, a := range p.Answers {
		move := "–"
		if !a.At.IsZero() {
			move = games.Excerpt(cmp.Or(label(a.Setup, a.Move), "∅"), 14)
		}
		marks, moves = append(marks, mark(a)), append(moves, move+helped(a))
	}
	total := words.Number(score(p.Answers)) + "/" + words.Number(len(p.Answers))
	return strings.Join(marks, "") + " " + total + " **" + v.Name(p.Player) + "**\n" + ui.Small(strings.Join(moves, " "))
}

// commonestWrong returns the wrong answer to a problem that was given most often. Where positions are dealt, there is none.
func commonestWrong(set class.Set, problem int) (move string, times int) {
	if _, given := set.Problems[problem].Setup.Position(); !given {
		return "", 0
	}
	counts := make(map[string]int)
	for _, p := range set.Pupils {
		if a := p.Answers[problem]; !a.At.IsZero() && !a.Right {
			if counts[a.Move]++; counts[a.Move] > times {
				move, times = a.Move, counts[a.Move]
			}
		}
	}
	return move, times
}

// longestCell keeps the gradebook of a full class within what Discord takes.
const longestCell = 1000

// gradebook has a row for each pupil and position. An unanswered one has no move, mark or time.
func gradebook(v words.Voice, set class.Set) []byte {
	file := spreadsheet.NewPlain("name", "id", "position", "move", "right", "helped", "time")
	for _, p := range set.Pupils {
		id := p.ID
		if p.IsForgotten() {
			id = ""
		}
		for _, a := range p.Answers {
			var move, right, at string
			if !a.At.IsZero() {
				move, right, at = cmp.Or(a.Move, "none"), strconv.FormatBool(a.Right), a.At.UTC().Format(time.DateTime)
			}
			file.Add(spreadsheet.Text(v.FullName(p.Player)), spreadsheet.Text(id), spreadsheet.Text(ui.Clip(a.Setup.String(), longestCell)),
				spreadsheet.Text(move), right, strconv.FormatBool(a.Helped), at)
		}
	}
	return file.Close().CSV
}
