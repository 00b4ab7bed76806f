package compete

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/strategy"
	rules "github.com/nimbot/nimbot/strategy/games"
)

// Stats prints a player's figures, leaving out what they have not tried.
func Stats(v words.Voice, stats tables.Stats, player, reader match.Player) ui.Message {
	s := stats.Standing
	title := "### " + v.Name(player)
	if stats.Season > 1 {
		title += " · " + v.Say("table.season", words.With{"Season": words.Number(stats.Season)})
	}
	lines := []string{title}
	add := func(shown bool, key string, values words.With) {
		if shown {
			lines = append(lines, v.Say("stats."+key, values))
		}
	}
	add(s == tables.Standing{} && stats.Titles == 0, "none", nil)
	if stats.Excluded {
		lines = append(lines, ui.Small(v.Say("exclusion.reader", words.With{"Player": v.Name(player)})))
	}
	add(stats.Titles > 0, "titles", words.With{"Titles": words.Number(stats.Titles)})
	add(s.Wins+s.Losses > 0, "people", words.With{"Won": words.Number(s.Wins), "Lost": words.Number(s.Losses)})
	add(s.UnaidedWins < s.Wins, "unaided", words.With{"Unaided": words.Number(s.UnaidedWins)})
	add(s.Sets() > 0, "rating", words.With{
		"Rating": words.Rating(stats.Rating), "Deviation": words.Number(stats.Rating.Deviation),
		"Won": words.Number(s.SetsWon), "Drawn": words.Number(s.SetsDrawn), "Lost": words.Number(s.SetsLost),
	})
	add(s.BotWins+s.BotLosses > 0, "bot", words.With{"Won": words.Number(s.BotWins), "Lost": words.Number(s.BotLosses), "Best": bestLevel(v, s)})
	add(s.Stars != "", "stars", words.With{"Stars": words.Number(tables.AllStars(s)), "Most": words.Number(len(rules.Deals()) * int(strategy.Perfect))})
	for _, deal := range rules.Deals() {
		if name, _ := games.Offer(v, deal); tables.Stars(s, deal) > 0 {
			lines = append(lines, games.Stars(tables.Stars(s, deal))+" "+name)
		}
	}
	if s.Choices > 0 {
		accuracy := review.Accuracy{Found: s.Found, Choices: s.Choices}
		add(true, "accuracy", words.With{"Percent": words.Percent(accuracy), "Found": words.Number(s.Found), "Choices": words.Number(s.Choices)})
	}
	add(s.Puzzles > 0, "puzzles", words.With{
		"Solved": words.Number(s.Solved), "Puzzles": words.Number(s.Puzzles), "Streak": words.Number(stats.Streak), "Best": words.Number(s.BestStreak),
	})
	add(s.Lessons > 0, "course", words.With{"Lessons": v.Count("table.course.figure", int64(s.Lessons), nil)})
	add(player.ID != reader.ID, "head_to_head", words.With{
		"Player": v.Name(player), "Reader": v.Name(reader), "Won": words.Number(stats.WonAgainstReader), "Lost": words.Number(stats.LostToReader),
	})
	if s.Sets() > 0 && stats.Rating.Provisional {
		lines = append(lines, v.ProvisionalNote())
	}
	message := ui.Message{Text: strings.Join(lines, "\n")}
	if len(stats.History) > 1 {
		message.Picture = ratingChart(v, stats.History)
	}
	return message
}

// ratingChart draws a rating set by set.
func ratingChart(v words.Voice, history []rating.Rating) *ui.Picture {
	values := make([]int, len(history))
	for i, r := range history {
		values[i] = r.Value
	}
	last := len(values) - 1
	title := v.Count("stats.chart", int64(last), nil)
	alt := v.Say("stats.chart_alt", words.With{
		"First": words.Number(values[0]), "Last": words.Number(values[last]), "Low": words.Number(slices.Min(values)), "High": words.Number(slices.Max(values)),
	})
	return &ui.Picture{PNG: picture.Rating{Title: title, Values: values}.PNG(), Alt: title + ". " + alt}
}
