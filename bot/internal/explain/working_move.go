package explain

import (
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// maxBinaryDigits is the longest binary number that a target is worked out in.
const maxBinaryDigits = 8

// moveStep leads from the XOR to the winning moves.
func moveStep(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, d detail) (string, error) {
	lines, derived := []string{v.Say("working.step-move"+ending(a.Position), words.With{"Sum": words.Number(a.Sum)})}, 0
	for _, board := range boardsToTry(a, d.targets) {
		moves := winningMovesOn(a, board)
		moves = moves[:min(len(moves), d.moves)]
		line, err := tryBoard(ctx, v, engine, a, board, moves)
		if err != nil {
			return "", err
		}
		lines, derived = append(lines, line), derived+len(moves)
	}
	all := movesHeading(v, a) + " " + moveNames(a.Position, a.WinningMoves, d.listed)
	if derived < len(a.WinningMoves) {
		all = v.Say("working.other-moves", nil) + " " + all
	}
	return ui.Paragraphs(strings.Join(lines, "\n"), all), nil
}

// boardsToTry picks at most limit boards, those with a winning move before those without.
func boardsToTry(a strategy.Analysis, limit int) []int {
	var winning, others []int
	for i, board := range a.Position.Boards() {
		switch {
		case len(winningMovesOn(a, i)) > 0:
			winning = append(winning, i)
		case board.Size > 0 && !a.More: // a list that was cut short proves no board hopeless
			others = append(others, i)
		}
	}
	boards := slices.Concat(winning, others)
	return slices.Sorted(slices.Values(boards[:min(len(boards), limit)]))
}

func winningMovesOn(a strategy.Analysis, board int) []game.Move {
	return slices.DeleteFunc(slices.Clone(a.WinningMoves), func(m game.Move) bool { return m.Board != board })
}

// tryBoard works out a board's target, and shows that the given moves reach it.
func tryBoard(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis, index int, moves []game.Move) (string, error) {
	board, target := a.Position.Board(index), targetValue(a, index)
	key, terms := "working.target", []int64{a.Values[index], a.Sum}
	if aimsAtOne(a, index) {
		key, terms = "working.target-flipped", append(terms, 1)
	}
	sum := face.XorOf(terms, target, 0)
	if digits := binaryDigits(a); digits > 1 && digits <= maxBinaryDigits {
		sum += " (" + ui.Code(face.XorOf(terms, target, digits)) + ")"
	}
	sentences := []string{v.Say(key, words.With{"Board": game.Letter(index), "Sum": sum})}
	switch {
	case len(moves) == 0:
		sentences = append(sentences, v.Say("working.unreached", nil))
	case target > a.Values[index]:
		sentences = append(sentences, v.Say("working.upwards", nil))
	}
	for _, m := range moves {
		if !board.Rule.Game().Sized {
			sentences = append(sentences, v.Say("shape.reached", words.With{"Move": games.Notation(a.Position, m), "MoveInWords": games.MoveIn(v, a.Position, m)}))
			continue
		}
		left, err := face.XorOfParts(ctx, engine, board, m)
		if err != nil {
			return "", err
		}
		suffix, facts := face.TakeInWords(board, m)
		facts["Target"] = left
		sentences = append(sentences, v.Say("working.reached"+suffix, facts))
	}
	return strings.Join(sentences, " "), nil
}

// refute plays a move in a lost position, and the reply to it. A won position has none.
func refute(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis) (string, error) {
	if a.Win {
		return "", nil
	}
	opening, attempt := v.Say("working.step-lost", nil), face.FirstMoves(a.Position, 1)[0]
	if !hasLetters(a.Position, attempt) {
		return opening, nil
	}
	after, err := engine.AnalyzeAfter(ctx, a.Position, attempt)
	if err != nil || after.Sum == game.Unknown {
		return opening, err
	}
	// line tells a move that changes the XOR to sum.
	line := func(key string, before strategy.Analysis, m game.Move, sum int64) string {
		_, facts := face.TakeInWords(before.Position.Board(m.Board), m)
		value := before.Values[m.Board]
		facts["Change"], facts["Sum"] = change(v, before.Position, m, value, value^before.Sum^sum), words.Number(sum)
		if !before.Position.Board(m.Board).Rule.Game().Sized {
			facts["Move"] = games.Notation(before.Position, m)
			return "\n" + v.Say("shape."+key, facts)
		}
		return "\n" + v.Say("working."+key, facts)
	}
	opening += " " + v.Say("working.example", nil) + line("attempt", a, attempt, after.Sum)
	if after.Position.Over() {
		return opening + "\n" + v.Say("working.no-reply", nil), nil
	}
	reply := after.WinningMoves[0]
	return opening + line("reply", after, reply, after.Sum^after.Values[reply.Board]^targetValue(after, reply.Board)), nil
}

// hasLetters reports whether there is a letter for each board that a move leaves.
func hasLetters(p game.Position, m game.Move) bool {
	return !face.Splits(p.Board(m.Board), m) || p.Len() < game.MaxBoards
}

// HintReason says why a hint's move is a good one, from the analyses before and after it.
func HintReason(v words.Voice, before, after strategy.Analysis) string {
	v = book.For(v)
	switch {
	case after.Position.Over() && before.Win:
		return v.Say("hint.why_last", nil)
	case after.Position.Over():
		return v.Say("hint.why_forced", nil)
	case !before.Win && after.More:
		return v.Say("hint.trap_wide", nil)
	case !before.Win:
		return v.Count("hint.trap", int64(len(after.WinningMoves)), nil)
	case before.Searched:
		return v.Say("hint.why_searched", nil)
	}
	if index, ok := loneShape(before.Position); ok {
		g := games.Of(before.Position.Board(index).Rule)
		return g.Working.Lost(g.Voice(v), after.Position.Board(index))
	}
	if before.Sum == game.Unknown {
		return worthInSums(v, before.Sum)
	}
	values := words.With{"Before": face.XorOf(before.Values, before.Sum, 0), "After": face.XorOf(after.Values, after.Sum, 0)}
	switch {
	case after.Sum != 0:
		return v.Say("hint.why_misere", values)
	case after.Position.Misere():
		return v.Say("hint.why_misere_large", values)
	case len(after.Values) == 1:
		return v.Say("hint.why_single", nil)
	}
	return v.Say("hint.why", values)
}
