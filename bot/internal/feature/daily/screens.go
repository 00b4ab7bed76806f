package daily

import (
	"fmt"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/strategy"
)

// mostSolvers is how many of the longest names fit a card.
const mostSolvers = 12

// cardScreen shows nothing of today's puzzle but its level.
func cardScreen(v words.Voice, today puzzle.ID, yesterday puzzle.Recap) ui.Message {
	title := v.Say("daily.title", words.With{
		"Date": today.Day().Format(time.DateOnly), "Level": words.Number(today.Level()), "Levels": words.Number(puzzle.Levels),
	})
	return ui.Message{
		Text: ui.Paragraphs(title+"\n"+v.Say("daily.invitation", nil), answer(v, yesterday.Analysis), solvers(v, yesterday)),
		Rows: []ui.Row{ui.Buttons(v.Button("play_puzzle", ui.Main, ui.Action{Verb: ui.Puzzle}))},
	}
}

func answer(v words.Voice, a *strategy.Analysis) string {
	if a == nil {
		return ""
	}
	values := words.With{"Position": ui.Code(a.Position.String())}
	if !a.Win {
		return v.Say("daily.no_move_won", values)
	}
	move := a.WinningMoves[0]
	values["Move"] = games.MoveIn(v, a.Position, move)
	return v.Say("daily.move_won", values)
}

func solvers(v words.Voice, recap puzzle.Recap) string {
	if recap.Solved == 0 {
		return ""
	}
	var names []string
	for _, player := range recap.Solvers {
		names = append(names, v.Name(player))
	}
	if len(names) > 0 && len(names) < recap.Solved {
		names = append(names, "…")
	}
	return strings.TrimSpace(v.Say("daily.solved", words.With{"Count": words.Number(recap.Solved)}) + "\n" + strings.Join(names, ", "))
}

// stateScreen tells an admin whether the card is on, and what went wrong if anything did.
func stateScreen(v words.Voice, d puzzle.Daily) ui.Message {
	values := words.With{"Channel": ui.Channel(d.Channel)}
	switch {
	case d.Failure == referee.CardGone:
		return ui.Message{Text: v.Say("daily.stopped_gone", nil)}
	case d.Failure == referee.CardForbidden:
		return ui.Message{Text: v.Say("daily.stopped_forbidden", values)}
	case d.Next.IsZero():
		return v.Notice("daily_off")
	case d.Failure != "":
		return ui.Message{Text: schedule(v, d) + "\n" + v.Say("daily.missed", words.With{"Date": d.Puzzle.Day().Format(time.DateOnly)})}
	}
	return ui.Message{Text: schedule(v, d)}
}

func startedScreen(v words.Voice, d puzzle.Daily, posting bool) ui.Message {
	if d.Next.IsZero() { // its first post has failed already
		return stateScreen(v, d)
	}
	today := "daily.posted_already"
	if posting {
		today = "daily.on_its_way"
	}
	return ui.Message{Text: schedule(v, d) + "\n" + v.Say(today, nil)}
}

func schedule(v words.Voice, d puzzle.Daily) string {
	return v.Say("daily.schedule", words.With{
		"Channel": ui.Channel(d.Channel), "Hour": fmt.Sprintf("%d:00", d.Hour), "Date": ui.Date(d.Next), "Time": ui.TimeOfDay(d.Next),
	})
}
