package course

import (
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// This file has the questions on a board's value.

// askValue asks for the value of the first board, under the table of smaller sizes.
func askValue(s scene) question {
	left, reached := s.reach()
	values := words.With{"Size": words.Number(s.size()), "Left": list(left), "Values": face.Join(reached, ", "), "Value": words.Number(s.Values[0])}
	known := row{s.say("value", nil), append(numbers(s.tables[0][:s.size()]), "?")}
	because := "value_mex"
	if len(left) == 0 {
		because = "value_stuck"
	}
	return question{
		figure: figure{text: s.table(known) + "\n" + s.rule()}, values: values, options: counting(highest), right: int(s.Values[0]),
		refute: func(int) string { return ui.Paragraphs(valueTables(s).text+"\n"+s.rule(), s.say(because, values)) },
	}
}

// askValueUnaided is askValue without the table.
func askValueUnaided(s scene) question {
	q := askValue(s)
	q.figure = justBoards(s)
	return q
}

// askMex asks for the mex of a bare list: that of the values which a board's moves reach.
func askMex(s scene) question {
	q := askValue(s)
	q.figure = figure{}
	q.refute = func(answer int) string {
		q.values["Answer"] = q.options[answer]
		if _, reached := s.reach(); slices.Contains(reached, int64(answer)) {
			return s.say("mex.present", q.values)
		}
		return s.say("mex.smaller", q.values)
	}
	return q
}

func lostByValue(v words.Voice, p game.Position) string {
	return v.Say("course.mex.lost", words.With{"Size": games.Sizes(p)})
}

// highest is the largest take under the rule of the lesson on sums. No rule in the course has more takes, and so a larger value.
const highest = 4

// askToUndo raises the value of board A in a lost position, and asks for the take that brings it back.
func askToUndo(s scene) question {
	table, old := s.tables[0], s.Values[0]
	raised := s.size() - 1
	for table[raised] != highest {
		raised--
	}
	back := raised - 1
	for table[back] != old {
		back--
	}
	line := func(label string, values []int64) string {
		return fmt.Sprintf("%-8s %d XOR %d XOR %d = %d", s.say(label, nil), values[0], values[1], values[2], values[0]^values[1]^values[2])
	}
	shown := ui.Block([]string{line("sums.was", s.Values), line("sums.is", slices.Concat(table[raised:raised+1], s.Values[1:]))}) + "\n" + s.rule()
	values := words.With{
		"Size": words.Number(s.size()), "Raised": words.Number(raised), "Back": words.Number(back),
		"Value": words.Number(old), "Higher": words.Number(table[raised]),
	}
	return question{
		figure: figure{text: shown}, values: values, options: counting(highest)[1:], right: int(raised-back) - 1,
		refute: func(int) string { return ui.Paragraphs(shown, s.say("sums.undone", values)) },
	}
}

// reach returns, for each move on the first board, the sizes that it leaves and their value.
func (s scene) reach() (left []string, values []int64) {
	for m := range s.Position.Board(0).Moves() {
		var value int64
		for _, part := range s.Position.Leaves(m) {
			value ^= s.tables[0][part]
		}
		left, values = append(left, face.LeftBy(s.Position.Board(0), m)), append(values, value)
	}
	return left, values
}
