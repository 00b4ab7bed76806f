package explain

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// A detail says how much of the working is shown.
type detail struct {
	lessons int // rules whose values are derived
	tables  int // of those, how many come with a table
	targets int // boards whose target is worked out
	moves   int // winning moves that are derived on each of those
	listed  int // room for the list of winning moves
}

// details are tried in order until the text fits.
var details = []detail{
	{maxLessons, maxLessons, 6, 4, 500},
	{maxLessons, 2, 4, 3, face.MaxListedMoves},
	{maxLessons, 1, 3, 2, face.MaxListedMoves},
	{2, 1, 2, 2, face.MaxListedMoves},
	{1, 1, 2, 1, face.MaxListedMoves},
	{1, 0, 1, 1, 100},
	{0, 0, 1, 1, 100},
}

// workingView teaches how to find the winning moves: the values, their XOR, and the move that
// the XOR asks for. Its text is at most [MaxLength] long, in any language.
func workingView(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis) (ui.Message, error) {
	switch index, alone := loneShape(a.Position); {
	case a.Position.Over():
		return ui.Message{Text: verdictOn(v, a)}, nil
	case a.Searched:
		return searchView(ctx, v, engine, a)
	case alone:
		return ideaView(ctx, v, engine, a, index), nil
	case a.Sum == game.Unknown:
		return ui.Message{Text: ui.Paragraphs(verdictAndMove(v, a), worthInSums(v, a.Sum))}, nil
	}
	lastStep, err := refute(ctx, v, engine, a)
	if err != nil {
		return ui.Message{}, err
	}
	groups := lessonGroups(a.Position)
	lessons := make([]lesson, min(len(groups), maxLessons))
	for i := range lessons {
		if lessons[i], err = lessonOn(ctx, v, engine, a, groups[i]); err != nil {
			return ui.Message{}, err
		}
	}

	verdict, reason := verdictAndMove(v, a), xorReason(v, a)
	xorStep := v.Say("working.step-xor", placeValues(slices.Max(a.Values))) + "\n"
	for _, d := range details {
		if a.Win {
			if lastStep, err = moveStep(ctx, v, engine, a, d); err != nil {
				return ui.Message{}, err
			}
		}
		text := ui.Paragraphs(verdict, valueStep(v, a, lessons, d), xorStep+valueTable(v, a)+"\n"+reason, lastStep)
		if ui.Length(text) <= MaxLength {
			return ui.Message{Text: text}, nil
		}
	}
	// Only the table of boards is left to drop, and the summary has that.
	return ui.Message{Text: ui.Paragraphs(verdict, valueStep(v, a, nil, detail{}), xorStep+reason, lastStep)}, nil
}

// placeValues spells out a value in binary, or else 5 if that value would make a poor example.
func placeValues(value int64) words.With {
	if value > 63 || bits.OnesCount64(uint64(value)) < 2 {
		value = 5
	}
	places := slices.DeleteFunc([]int64{32, 16, 8, 4, 2, 1}, func(place int64) bool { return value&place == 0 })
	return words.With{"Value": words.Number(value), "Places": face.Join(places, " + "), "Binary": fmt.Sprintf("%b", value)}
}

// valueStep says what a value is, and derives it for some of a position's rules.
func valueStep(v words.Voice, a strategy.Analysis, lessons []lesson, d detail) string {
	parts := []string{v.Say("working.step-values", nil)}
	if anySplits(a.Position) {
		parts[0] += " " + v.Say("working.split", nil)
	}
	lessons = lessons[:min(len(lessons), d.lessons)]
	for i, l := range lessons {
		if i < d.tables && l.table != "" {
			l.heading += "\n" + l.table
		}
		parts = append(parts, l.heading+"\n"+l.reasoning)
	}
	if len(lessons) > 0 && len(lessons) < len(lessonGroups(a.Position)) {
		parts = append(parts, v.Say("working.other-rules", nil))
	}
	return ui.Paragraphs(parts...)
}

// anySplits reports whether the rule of some board allows a split.
func anySplits(p game.Position) bool {
	return slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return game.Splits(b.Rule) })
}

// maxAnswered is how many moves of a lost position are shown with their answers.
const maxAnswered = 10

// searchView is the working where values do not decide. It shows the top of the search:
// a lost position, the present one or the one to move to, and an answer to each move in it.
func searchView(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis) (ui.Message, error) {
	parts := []string{verdictAndMove(v, a), games.Glossary(v, a.Position), v.Say("summary.searched", nil), v.Say("search.method", nil)}
	lost, heading := a.Position, v.Say("search.lost", nil)
	if a.Win {
		parts = append(parts, movesHeading(v, a)+" "+moveNames(a.Position, a.WinningMoves, face.MaxListedMoves))
		m := a.WinningMoves[0]
		if !hasLetters(lost, m) {
			return ui.Message{Text: ui.Paragraphs(parts...)}, nil
		}
		lost, _ = lost.Play(m) // a winning move is legal
		heading = v.Say("search.won", words.With{"Move": a.Position.FormatMove(m), "Sizes": ui.Code(games.Sizes(lost))})
		if !face.AllSized(lost) {
			heading = v.Say("shape.search-won", words.With{"Move": games.Notation(a.Position, m)})
		}
	}
	text := ui.Paragraphs(append(parts, heading)...)
	for i, m := range face.FirstMoves(lost, maxAnswered+1) {
		line, err := answer(ctx, v, engine, lost, m)
		if err != nil {
			return ui.Message{}, err
		}
		if i == maxAnswered || line == "" || ui.Length(text+"\n"+line+"\n- …") > MaxLength {
			return ui.Message{Text: text + "\n- …"}, nil
		}
		text += "\n" + line
	}
	return ui.Message{Text: text}, nil
}

// answer gives the winning reply to a move in a lost position, or "" if the boards would run out of letters.
// Of heaps alone it also names what lies between.
func answer(ctx context.Context, v words.Voice, engine *strategy.Engine, lost game.Position, m game.Move) (string, error) {
	if !hasLetters(lost, m) {
		return "", nil
	}
	after, err := engine.AnalyzeAfter(ctx, lost, m)
	if err != nil {
		return "", err
	}
	kind, facts := "shape", words.With{"Move": games.Notation(lost, m)}
	if face.AllSized(lost) {
		kind, facts["Sizes"] = "search", ui.Code(games.Sizes(after.Position))
	}
	if len(after.WinningMoves) == 0 {
		return v.Say(kind+".last", facts), nil
	}
	reply, board := after.WinningMoves[0], lost.Board(m.Board)
	if taught := games.Of(board.Rule).Working.Reply; taught != nil && slices.Contains(after.WinningMoves, taught(board, m)) {
		reply = taught(board, m)
	}
	facts["Reply"] = games.Notation(after.Position, reply)
	return v.Say(kind+".answer", facts), nil
}
