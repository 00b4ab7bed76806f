package course

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// This file has the questions on binary numbers, and on winning by their XOR.

func askToRead(s scene) question {
	n := s.Values[0]
	values := words.With{"Number": words.Number(n), "Digits": digits(n, 3), "Parts": face.Join([]int64{n & 4, n & 2, n & 1}, " + ")}
	shown := ui.Block([]string{"4 2 1", "-----", strings.Join(strings.Split(digits(n, 3), ""), " ")})
	return question{
		figure: figure{text: shown}, values: values, options: counting(7), right: int(n),
		refute: func(int) string { return ui.Paragraphs(shown, s.say("binary.parts", values)) },
	}
}

func askToWrite(s scene) question {
	q := askToRead(s)
	q.figure = figure{}
	for n := range q.options {
		q.options[n] = digits(int64(n), 3)
	}
	return q
}

// askXOR asks for the XOR of the boards' values, which is at most most.
func askXOR(most int, draw func(scene) figure) func(scene) question {
	return func(s scene) question {
		values := words.With{"Sum": face.Join(s.Values, " XOR "), "XOR": words.Number(s.Sum), "Parts": strings.ReplaceAll(games.Sizes(s.Position), " ", " + ")}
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

// verdictByXOR is refuted by the columns.
func verdictByXOR(draw func(scene) figure) func(scene) question {
	return func(s scene) question {
		if !s.Win {
			return verdict(s, draw(s), s.columns(true), lostByXOR(s.voice, s.Position))
		}
		return verdict(s, draw(s), s.columns(true), s.say("xor_won", nil), s.winningMove())
	}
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

// askBoard asks where the only winning move is.
func askBoard(s scene) question {
	q := question{figure: summedColumns(s), right: s.WinningMoves[0].Board}
	for i := range s.Position.Len() {
		q.options = append(q.options, game.Letter(i))
	}
	q.refute = func(answer int) string {
		return ui.Paragraphs(s.columns(true), s.say("nim.grows", words.With{
			"Board": q.options[answer], "Size": words.Number(s.Values[answer]), "Target": words.Number(s.Values[answer] ^ s.Sum),
			"Right": q.options[q.right], "Place": words.Number(1 << (bits.Len64(uint64(s.Sum)) - 1)),
		}))
	}
	return q
}

// askFlip asks for the size of board A that would make the XOR 0, be it smaller or larger.
func askFlip(s scene) question {
	return question{figure: summedColumns(s), options: counting(7), right: int(s.Values[0] ^ s.Sum), refute: func(int) string {
		return ui.Paragraphs(s.columns(true), ui.Block(flips(s)[:1]), s.say("nim.flipped", words.With{"Digits": digits(s.Sum, 3)}))
	}}
}

// askWhichShrinks is askBoard with every board's flip worked out.
func askWhichShrinks(s scene) question {
	q := askBoard(s)
	q.text = ui.Block(append([]string{"XOR    " + digits(s.Sum, 3)}, flips(s)...))
	return q
}

// flips has a line for each board: its size, and the size that would make the XOR 0.
func flips(s scene) (lines []string) {
	for i, size := range s.Values {
		lines = append(lines, fmt.Sprintf("%s  %d = %s → %s = %d", game.Letter(i), size, digits(size, 3), digits(size^s.Sum, 3), size^s.Sum))
	}
	return lines
}

// bigBoards counts those with more than one token.
func bigBoards(p game.Position) int {
	return len(slices.DeleteFunc(p.Boards(), func(b game.Board) bool { return b.Size < 2 }))
}

func lostInMisere(v words.Voice, p game.Position) string {
	if bigBoards(p) > 0 {
		return v.Say("course.misere.still_xor", nil)
	}
	return v.Say("course.misere.odd", words.With{"Singles": words.Number(p.Tokens())})
}

func misereWorking(s scene) string {
	if bigBoards(s.Position) > 1 {
		return workingByXOR(s)
	}
	return s.say("misere.switch", nil)
}

// askPlan asks whether the winning move is the usual one.
func askPlan(s scene) question {
	q := question{figure: justBoards(s), options: []string{s.say("misere.plan_xor", nil), s.say("misere.plan_odd", nil)}}
	m, _ := s.best()
	because := "misere.stay"
	if s.Sum^s.Values[m.Board]^(s.Values[m.Board]-heap.MoveOf(m).Take) != 0 { // the XOR that it leaves
		q.right, because = 1, "misere.switch"
	}
	q.refute = func(int) string { return ui.Paragraphs(justBoards(s).text, s.say(because, nil), s.winningMove()) }
	return q
}
