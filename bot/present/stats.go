package present

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// Stats prints a player's figures, leaving out what they have not tried.
func (v Voice) Stats(stats referee.Stats, player, reader match.Player) Message {
	s := stats.Standing
	title := "### " + v.name(player)
	if stats.Season > 1 {
		title += " · " + v.say("table.season", with{"Season": number(stats.Season)})
	}
	lines := []string{title}
	add := func(shown bool, key string, values with) {
		if shown {
			lines = append(lines, v.say("stats."+key, values))
		}
	}
	add(s == referee.Standing{}, "none", nil)
	add(s.Wins+s.Losses > 0, "people", with{"Won": number(s.Wins), "Lost": number(s.Losses)})
	add(s.UnaidedWins < s.Wins, "unaided", with{"Unaided": number(s.UnaidedWins)})
	add(s.Sets() > 0, "rating", with{
		"Rating": rating(stats.Rating), "Deviation": number(stats.Rating.Deviation),
		"Won": number(s.SetsWon), "Drawn": number(s.SetsDrawn), "Lost": number(s.SetsLost),
	})
	add(s.BotWins+s.BotLosses > 0, "bot", with{"Won": number(s.BotWins), "Lost": number(s.BotLosses), "Best": v.bestLevel(s)})
	if s.Choices > 0 {
		accuracy := referee.Accuracy{Found: s.Found, Choices: s.Choices}
		add(true, "accuracy", with{"Percent": percent(accuracy), "Found": number(s.Found), "Choices": number(s.Choices)})
	}
	add(s.Puzzles > 0, "puzzles", with{
		"Solved": number(s.Solved), "Puzzles": number(s.Puzzles), "Streak": number(stats.Streak), "Best": number(s.BestStreak),
	})
	add(player.ID != reader.ID, "head_to_head", with{
		"Player": v.name(player), "Reader": v.name(reader), "Won": number(stats.WonAgainstReader), "Lost": number(stats.LostToReader),
	})
	if s.Sets() > 0 && stats.Rating.Provisional {
		lines = append(lines, v.provisionalNote())
	}
	message := Message{Text: strings.Join(lines, "\n")}
	if len(stats.History) > 1 {
		message.Picture = v.ratingChart(stats.History)
	}
	return message
}

// ratingChart draws a rating set by set, with the first, last, lowest and highest values written out.
func (v Voice) ratingChart(history []referee.Rating) *Picture {
	const left, right, top, bottom, height = 130.0, pictureWidth - 150.0, 100.0, 290.0, 330
	values := make([]int, len(history))
	for i, r := range history {
		values[i] = r.Value
	}
	low, high, last := slices.Min(values), slices.Max(values), len(values)-1
	x := func(i int) float64 { return left + (right-left)*float64(i)/float64(last) }
	y := func(value int) float64 { return bottom - (bottom-top)*float64(value-low)/float64(max(high-low, 1)) }

	c := newCanvas(height)
	title := v.count("stats.chart", int64(last), nil)
	c.fitType(boldType, 38, title, pictureWidth-60)
	c.write(title, 30, 42, 0, ink)
	c.setType(regularType, legibleSize)
	c.SetLineWidth(2)
	for _, level := range []int{low, high} {
		c.write(number(level), left-24, y(level), 1, softInk)
		c.SetColor(faintInk)
		c.DrawLine(left, y(level), right, y(level))
		c.Stroke()
	}
	c.SetColor(lostBlue)
	c.SetLineWidth(6)
	for i, value := range values {
		c.LineTo(x(i), y(value))
	}
	c.Stroke()
	for i, value := range values {
		c.DrawCircle(x(i), y(value), 7)
		c.Fill()
	}
	c.setType(boldType, 38)
	c.write(number(values[last]), right+24, y(values[last]), 0, markOrange)
	return c.picture(title + ". " + v.say("stats.chart_alt", with{
		"First": number(values[0]), "Last": number(values[last]), "Low": number(low), "High": number(high),
	}))
}
