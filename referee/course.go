package referee

import (
	"context"
	"crypto/rand"

	"github.com/nimbot/nimbot/referee/internal/standings"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/course"
	"github.com/nimbot/nimbot/strategy/game"
)

// A Lesson is where a pupil stands in the lesson with a Number: the Screen that they were last shown,
// and a State that only the course reads. Its games are no matches, so they count on no table.
type Lesson = course.Lesson

// Lesson returns where a player stands in a lesson. The course is help, so during a rated set it returns ErrInSet.
func (r *Referee) Lesson(ctx context.Context, player string, number int) (Lesson, error) {
	if err := r.CheckHelp(ctx, player); err != nil {
		return Lesson{}, err
	}
	return r.lessons.Lesson(ctx, player, number)
}

// SaveLesson stores a lesson's new State under a new Screen, and returns it with that.
// It returns ErrStale if the player has left l.Screen, so each screen takes one answer.
func (r *Referee) SaveLesson(ctx context.Context, player string, l Lesson) (Lesson, error) {
	next := onNewScreen(l)
	return next, staleOnConflict(r.lessons.SaveLesson(ctx, player, l.Screen, next))
}

// PassLesson is [Referee.SaveLesson] for a lesson that the player has passed, which then counts in a server.
func (r *Referee) PassLesson(ctx context.Context, player match.Player, guild string, l Lesson) (Lesson, error) {
	next := onNewScreen(l)
	err := r.lessons.PassLesson(ctx, storage.Member{Guild: guild, Player: player.ID}, l.Screen, next, standings.CourseTally(player))
	if err == nil {
		err = r.storeNames(ctx, guild, player)
	}
	return next, staleOnConflict(err)
}

func onNewScreen(l Lesson) Lesson {
	l.Screen = rand.Text()[:12]
	return l
}

// EnterCourse returns the numbers of the lessons that a player has passed, anywhere. They now count in this server too.
func (r *Referee) EnterCourse(ctx context.Context, player match.Player, guild string) (passed []int, err error) {
	if err := r.CheckHelp(ctx, player.ID); err != nil {
		return nil, err
	}
	if passed, err = r.lessons.PassedLessons(ctx, player.ID); err != nil {
		return nil, err
	}
	entrant, standing, err := standings.Of(ctx, r.store, guild, player.ID)
	if err != nil || standing.Lessons == len(passed) {
		return passed, err
	}
	if err := r.lessons.CountLessons(ctx, entrant.Member, standings.CourseTally(player)); err != nil {
		return nil, err
	}
	return passed, r.storeNames(ctx, guild, player)
}

// CheckExercise returns a [SpoilerError] if setting a player this position would give today's puzzle away.
func (r *Referee) CheckExercise(ctx context.Context, player string, position game.Position) error {
	return r.checkSpoiler(ctx, player, asked, position)
}

// CheckPlayout returns a [SpoilerError] if play in a lesson has run into today's puzzle.
func (r *Referee) CheckPlayout(ctx context.Context, player string, positions ...game.Position) error {
	return r.checkSpoiler(ctx, player, dealt, positions...)
}
