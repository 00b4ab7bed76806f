package learn

import (
	"log/slog"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// reviewOf has Ada and Ben play moves before a referee. If the game goes on, Ada resigns.
func reviewOf(t *testing.T, written string, moves ...string) referee.Review {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, place, plan := t.Context(), referee.Place{Guild: "81", Channel: "91"}, screentest.ChallengeTo(t, written)
	ada, ben := plan.Players[match.Host], plan.Players[match.Guest]
	store, err := abilities.Open(ctx, filepath.Join(t.TempDir(), "nimbot.db"), nil)
	check(err)
	defer store.Close()
	r := referee.New(store, strategy.New(), slog.New(slog.DiscardHandler))
	m, err := r.Challenge(ctx, ada, ben, place, plan.Terms)
	check(err)
	m, err = r.Accept(ctx, m.ID, ben)
	check(err)
	for _, text := range moves {
		move, err := notation.ParseMove(game.Position{}, text)
		check(err)
		m, err = r.Move(ctx, m.ID, m.Players[m.Game().ToMove()].ID, m.Turn(), m.Game().Position.FormatMove(move))
		check(err)
	}
	if !m.Over() {
		_, err = r.Resign(ctx, m.ID, ada.ID, 1)
		check(err)
	}
	review, err := r.Review(ctx, m.ID, ada.ID, place)
	check(err)
	review.Match.ID = plan.ID // the referee's is random
	return review
}

func TestReviewTranscripts(t *testing.T) {
	reviews := []referee.Review{
		reviewOf(t, "3 2 2", "B2", "A3", "C2"),
		reviewOf(t, "2 2", "A1", "B1", "A1", "B1"),
		reviewOf(t, "1 2 misere", "B2", "A1"),
		reviewOf(t, "3 2 2"),
		reviewOf(t, "5 kayles", "A2/1", "B1", "A1", "B1"),
	}
	for _, language := range words.Languages() {
		var messages []ui.Message
		for _, review := range reviews {
			messages = append(messages, reviewScreen(book.In(language), review, match.Turn{}, 0, "71", false))
		}
		wantTranscripts(t, language, "review", messages)
	}
}

func TestEveryPageOfALongReviewFitsDiscord(t *testing.T) {
	// B outweighs the other boards, so every move on A throws the win away.
	written := "150 700 " + strings.Repeat("10 ", 10) + "take 1-999 misere"
	review := reviewOf(t, written, strings.Fields(strings.Repeat("A1 ", 110))...)
	for _, name := range []string{screentest.LongestName(), strings.Repeat("😀", 32)} {
		review.Match.Players[match.Host].Name, review.Match.Players[match.Guest].Name = name, name
		screentest.InEachLanguage(t, book, func(t *testing.T, v words.Voice) {
			for move := range 112 {
				screentest.WantWithinLimits(t, reviewScreen(v, review, match.Turn{Game: 1, Move: move}, move, "71", false))
			}
		})
	}
}
