package fibnim

import (
	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/words"
	rules "github.com/nimbot/nimbot/strategy/games/fibnim"
)

func inColour(s face.Shown) []string {
	if s.Size > face.MostColoured {
		return nil
	}
	return append(s.PileInColour(s.Letter+" "+words.Number(s.Size), s.Size, s.Before.Size-s.Size), limit(s)...)
}

func inText(s face.Shown) []string {
	return append(face.PileInText(s.Letter+" "+words.Number(s.Size), s.Size), limit(s)...)
}

func limit(s face.Shown) []string {
	if !s.HasMove() {
		return nil
	}
	return []string{s.Letter + ": " + s.Say("game.most", words.With{"Take": words.Number(min(s.Size, s.Rule.(rules.Pile).Most))})}
}
