package course

import (
	"math/bits"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// verdict asks whether the position is won or lost.
func verdict(s scene, shown figure, because string) question {
	q := question{figure: shown, options: []string{s.say("won", nil), s.say("lost", nil)}, refute: func(int) string { return because }}
	if !s.Win {
		q.right = 1
	}
	return q
}

// verdictByPlay is refuted by the winning move, or by the lesson's reason why there is none.
func verdictByPlay(s scene) question {
	if !s.Win {
		return verdict(s, justBoards(s), ui.Paragraphs(justBoards(s).text, s.lost(s.voice, s.Position)))
	}
	_, left := s.best()
	return verdict(s, justBoards(s), ui.Paragraphs(justBoards(s).text, s.winningMove(), s.lost(s.voice, left)))
}

// verdictByXOR is refuted by the columns.
func verdictByXOR(draw func(scene) figure) func(scene) question {
	return func(s scene) question {
		if !s.Win {
			return verdict(s, draw(s), ui.Paragraphs(s.columns(true), lostByXOR(s.voice, s.Position)))
		}
		return verdict(s, draw(s), ui.Paragraphs(s.columns(true), s.say("xor_won", nil), s.winningMove()))
	}
}

// askXOR asks for the XOR of the boards' values, which is at most most.
func askXOR(most int, draw func(scene) figure) func(scene) question {
	return func(s scene) question {
		values := words.With{"Sum": strings.Join(numbers(s.Values), " XOR "), "XOR": words.Number(s.Sum)}
		return question{figure: draw(s), values: values, options: counting(most), right: int(s.Sum), refute: func(answer int) string {
			place := int64(1) << (bits.Len64(uint64(s.Sum^int64(answer))) - 1) // the leftmost column that they got wrong
			ones := 0
			for _, value := range s.Values {
				ones += bits.OnesCount64(uint64(value & place))
			}
			values["Place"], values["Ones"], values["Digit"] = words.Number(place), words.Number(ones), words.Number(ones%2)
			return ui.Paragraphs(s.columns(true), s.say("xor_column", values))
		}}
	}
}

// askValue asks for the value of the first board, under the table of smaller sizes.
func askValue(s scene) question {
	const largest = 4 // no rule in the course has more than four takes
	left, reached := s.reach()
	values := words.With{"Size": words.Number(s.size()), "Left": list(left), "Values": list(numbers(reached)), "Value": words.Number(s.Values[0])}
	known := row{s.say("value", nil), append(numbers(s.tables[0][:s.size()]), "?")}
	because := "value_mex"
	if len(left) == 0 {
		because = "value_stuck"
	}
	return question{
		figure: figure{text: s.table(known) + "\n" + s.rule()}, values: values, options: counting(largest), right: int(s.Values[0]),
		refute: func(int) string { return ui.Paragraphs(valueTables(s).text+"\n"+s.rule(), s.say(because, values)) },
	}
}

// askValueUnaided is askValue without the table.
func askValueUnaided(s scene) question {
	q := askValue(s)
	q.figure = justBoards(s)
	return q
}

func lostByXOR(v words.Voice, _ game.Position) string { return v.Say("course.xor_lost", nil) }

// workingByXOR shows the columns, and the value that the winning move gives its board.
func workingByXOR(s scene) string {
	m, _ := s.best()
	value, key := s.Values[m.Board], "xor_target"
	if heap.Of(s.Position.Board(m.Board).Rule).Kind() != heap.Nim {
		key = "xor_target_value"
	}
	return s.columns(true) + "\n" + s.say(key, words.With{
		"Board": game.Letter(m.Board), "Value": words.Number(value), "XOR": words.Number(s.Sum), "Target": words.Number(value ^ s.Sum),
	})
}
