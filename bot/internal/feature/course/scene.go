package course

import (
	"cmp"
	"context"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

// lastNoviceLesson is the last in which the marks on a board are explained.
const lastNoviceLesson = 3

// A scene is a position with all that the engine says of it, from which a question is made.
type scene struct {
	teacher
	strategy.Analysis
	tables [][]int64 // for each board, its rule's values up to the largest size
}

func (t teacher) scene(ctx context.Context, at place) (s scene, err error) {
	s.teacher = t
	p, err := notation.Parse(at.Position)
	if err != nil {
		return s, err
	}
	if s.Analysis, err = t.engine.Analyze(ctx, p); err != nil {
		return s, err
	}
	largest := slices.MaxFunc(p.Boards(), func(a, b game.Board) int { return cmp.Compare(a.Size, b.Size) })
	for _, b := range p.Boards() {
		table, err := t.engine.Values(ctx, b.Rule, int(largest.Size))
		if err != nil {
			return s, err
		}
		s.tables = append(s.tables, table)
	}
	return s, nil
}

func (t teacher) say(key string, values words.With) string { return t.voice.Say("course."+key, values) }

// size is that of the first board.
func (s scene) size() int64 { return s.Position.Board(0).Size }

// best returns the winning move that takes most, which is the plainest, and what it leaves. The position must be won.
func (s scene) best() (game.Move, game.Position) {
	m := slices.MaxFunc(s.WinningMoves, func(a, b game.Move) int { return cmp.Compare(heap.MoveOf(a).Take, heap.MoveOf(b).Take) })
	return m, must(s.Position.Play(m))
}

// winningMove names the best move.
func (s scene) winningMove() string {
	m, _ := s.best()
	return s.say("winning", words.With{"Move": games.MoveIn(s.voice, s.Position, m)})
}
