package course

import (
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// A lesson is a list of steps. The last one passes it, and starts over after a mistake.
type lesson struct {
	name  string // its sentences are under "course." + name
	steps []step
	// lost says why a position is lost, in terms that the pupil has met.
	lost func(words.Voice, game.Position) string
	// working, if set, shows how the winning move was to be found.
	working func(scene) string
}

// A step is one idea, and rounds of practice in it.
type step struct {
	name   string // of its text
	rounds int
	named  []string                     // the positions of the first rounds; after a mistake, that round is dealt
	deal   func(dice) string            // a position's notation
	keep   func(strategy.Analysis) bool // if set, only deals that it accepts are used
	// balanced makes won and lost deals equally likely, so that neither is a good guess.
	balanced bool
	// chained steps fill in one table or picture, a round for each entry. In practice a mistake is corrected and passed by.
	chained bool

	// ask makes the question. Without it, the task is a winning move.
	ask func(scene) question
	// aid, if set, is shown under the boards while the pupil looks for that move.
	aid func(scene) figure
	// playOut has the perfect level reply, until the game is over. After the first move, the lesson's "playing" is the text.
	playOut bool
}

// A question has a few answers to choose from.
type question struct {
	figure
	values  words.With // for the step's text
	options []string   // an answer is an index into them
	right   int
	refute  func(answer int) string
}

// A figure is what stands under a text.
type figure struct {
	text     string
	picture  *ui.Picture
	hasSizes bool // so a task needs no tokens beside it
}

// must is for what only a mistake in a lesson's own data can make fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
