package position

import (
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	wythoffgame "github.com/nimbot/nimbot/strategy/games/wythoff"
)

// Wythoff's piles are numbered under the board's letter, like the steps of a staircase.
type wythoff struct{}

func (wythoff) label(s shown, pile int) string {
	piles := s.Board.Rule.(wythoffgame.Piles).Both()
	return fmt.Sprintf("%d: %*d", pile+1, len(words.Number(slices.Max(piles))), piles[pile])
}

func (w wythoff) inColour(s shown) []string {
	if slices.Max(s.Board.Rule.(wythoffgame.Piles).Both()) > mostColoured {
		return nil
	}
	lines := []string{fixed(s.letter) + " " + s.Say("kind.wythoff.key", nil)}
	for i, tokens := range s.Board.Rule.(wythoffgame.Piles).Both() {
		lines = append(lines, s.pileInColour(w.label(s, i), tokens, s.before.Rule.(wythoffgame.Piles).Both()[i]-tokens)...)
	}
	return lines
}

func (w wythoff) inText(s shown) []string {
	lines := []string{s.letter + " " + s.Say("kind.wythoff.key", nil)}
	for i, tokens := range s.Board.Rule.(wythoffgame.Piles).Both() {
		lines = append(lines, pileInText(w.label(s, i), tokens)...)
	}
	return lines
}

// wythoffOrder ranks moves as the board is drawn: the first pile, the second, then both.
func wythoffOrder(m game.Move) int {
	switch {
	case wythoffgame.MoveOf(m).FromSecond == 0:
		return 0
	case wythoffgame.MoveOf(m).FromFirst == 0:
		return 1
	}
	return 2
}
