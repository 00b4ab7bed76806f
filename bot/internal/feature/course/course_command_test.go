package course_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/storage/course"
)

// answersOn lists the ways to answer a lesson's screen.
func answersOn(c Channel, who Person, m Message) (all []UserAction) {
	for _, control := range m.Components() {
		if strings.HasPrefix(control.CustomID, "answer?:") && !control.Disabled && !strings.HasPrefix(control.Label, "↩") {
			all = append(all, answersOn(c, who, c.Press(who, m, control.Label).WantUpdate())...)
		}
		if !strings.HasPrefix(control.CustomID, "answer:") || control.Disabled {
			continue
		}
		if len(control.Options) == 0 {
			all = append(all, func(a discordtest.Actor) (*discordtest.Interaction, error) { return a.Press(m, control.CustomID) })
		}
		for _, item := range control.Options {
			all = append(all, func(a discordtest.Actor) (*discordtest.Interaction, error) {
				return a.Pick(m, control.CustomID, item.Value)
			})
		}
	}
	return all
}

// study passes a lesson by trying each answer in turn, and undoing the wrong ones in the database.
func study(c Channel, who Person, lesson int) {
	c.T.Helper()
	screen := c.Run(who, "learn", Args{"lesson": strconv.Itoa(lesson)}).WantPrivate(strconv.Itoa(lesson) + ". ")
	for !strings.Contains(screen.Content, "🎓") {
		before := Must(course.New(c.Store).Lesson(c.T.Context(), who.ID, lesson))(c.T)
		if !slices.ContainsFunc(answersOn(c, who, screen), func(try UserAction) bool {
			if screen = c.Act(who, try).WantUpdate(); !strings.Contains(screen.Content, "❌") {
				return true
			}
			refuted := Must(course.New(c.Store).Lesson(c.T.Context(), who.ID, lesson))(c.T)
			Must(0, course.New(c.Store).SaveLesson(c.T.Context(), who.ID, refuted.Screen, before))(c.T)
			return false
		}) {
			c.T.Fatalf("every answer is wrong:\n%s", screen.Content)
		}
	}
}

// pupilsChannel returns a channel where today's puzzle never gets in Ada's way.
func pupilsChannel(t *testing.T) Channel {
	c := NewChannel(t)
	AwaitSteadyPuzzle()
	c.SolvePuzzle(Ada, true)
	return c
}

func TestEveryLessonIsPassedAndSurvivesRandomPresses(t *testing.T) {
	t.Parallel()
	for _, locale := range []string{"en-GB", "pl", "cs"} {
		t.Run(locale, func(t *testing.T) {
			t.Parallel()
			c, pupil, dice := pupilsChannel(t), Ada, rand.New(rand.NewPCG(1, 2))
			pupil.Locale = locale
			for lesson := 1; lesson <= 10; lesson++ {
				screen := c.Run(pupil, "learn", Args{"lesson": strconv.Itoa(lesson)}).WantPrivate()
				for i := 0; i < 10 && !strings.Contains(screen.Content, "🎓"); i++ {
					answers := answersOn(c, pupil, screen)
					screen = c.Act(pupil, answers[dice.IntN(len(answers))]).WantUpdate()
				}
				study(c, pupil, lesson)
			}
			c.Run(Ada, "stats", nil).WantPrivate("**10** lessons passed")
			c.Run(Ada, "learn", nil).WantPrivate("10 of 10")
		})
	}
}

func TestAScreenOfALessonTakesOneAnswer(t *testing.T) {
	t.Parallel()
	c := pupilsChannel(t)
	first := c.Press(Ada, c.Run(Ada, "help", nil).WantPrivate(), "Learn to win").WantUpdate("Whoever takes the last token wins")
	refuted := c.Press(Ada, first, "A −1").WantUpdate("lets me win")
	c.Restart()
	for _, old := range answersOn(c, Ada, first) {
		c.Act(Ada, old).WantUpdate(refuted.Content)
	}
	fresh := c.Press(Ada, refuted, "Try another").WantUpdate("win in one move")
	c.Press(Ada, refuted, "Try another").WantUpdate(fresh.Content)
	c.Press(Ada, c.Press(Ada, fresh, "All lessons").WantUpdate("0 of 10"), "3. Mirror").WantUpdate("Two boards")

	challenge := c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "rated": "true"}).WantPublic()
	c.Press(Ben, challenge, "Accept")
	c.Run(Ada, "learn", nil).WantPrivate("rated set")
	c.Act(Ada, answersOn(c, Ada, fresh)[0]).WantPrivate("rated set")
}

func TestPassedLessonsCountWhereThePupilLearns(t *testing.T) {
	t.Parallel()
	c := pupilsChannel(t)
	elsewhere, ctx := c.In(discordtest.Channel{ID: "92", GuildID: "82"}), t.Context()
	wantTable := func(c Channel, text string) {
		t.Helper()
		c.Run(Ben, "leaderboard", Args{"board": "course"}).WantPublic(text)
		if audit := Must(c.Bot.Archive.Verify(ctx))(t); len(audit.Faults) > 0 || audit.Matches > 0 {
			t.Fatalf("%+v", audit)
		}
	}
	study(c, Ada, 1)
	study(c, Ada, 1)
	wantTable(c, "Ada · **1** lesson")
	wantTable(elsewhere, "Nobody")
	elsewhere.Run(Ada, "learn", nil).WantPrivate("2. Won and lost")
	wantTable(elsewhere, "Ada · **1** lesson")

	Must(0, c.Bot.Tables.EndSeason(ctx, "81", 1))(t)
	wantTable(c, "Nobody")
	c.Run(Ada, "learn", nil)
	wantTable(c, "Ada · **1** lesson")

	c.Erase(Ada.ID)
	wantTable(c, "Nobody")
	if left := Must(course.New(c.Store).Lesson(ctx, Ada.ID, 2))(t); left.State != "" {
		t.Errorf("a forgotten pupil's place is kept: %+v", left)
	}
	c.Run(Ada, "learn", nil).WantPrivate("1. The last token")
	c.Exec(`DELETE FROM passes`)
	if len(Must(c.Bot.Archive.Verify(ctx))(t).Faults) == 0 {
		t.Error("standings without their passes go unnoticed")
	}
}
