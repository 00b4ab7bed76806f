package match

import (
	"fmt"
	"time"

	"github.com/nimbot/nimbot/referee/question"
)

// A Decider is the question that settles a set which stands 1–1. The first of the two to press wins if right, and loses if wrong.
type Decider struct {
	Question question.Question
	Shown    bool // the warning is over
	First    Seat // who pressed first, or Nobody
	Choice   int  // theirs
	Winner   Seat // Nobody until the set is over, and if nobody pressed
	Resigned bool // the loser gave it up

	pressed int64 // when, by Discord's clock
	turn    int   // tells it from one that an admin has had dealt again
}

// The times of a decider. The sweep acts three seconds after any deadline, for presses that are on their way.
// That makes the warning five seconds, and is all that a press must wait for an earlier one.
const (
	deciderWarning = 2 * time.Second
	DeciderTime    = time.Minute
	deciderWait    = time.Millisecond
)

// AnswerData is the Data of an [Answer].
func AnswerData(choice int, pressed time.Time) string {
	return fmt.Sprint(choice, " ", pressed.UnixMilli())
}

// Deciding reports whether the set waits for its decider.
func (m *Match) Deciding() bool { return m.Status == Live && m.Decider != nil }

// Level reports whether a set has just ended 1–1 between two who were both there, so that a decider may follow.
func (m *Match) Level() bool {
	points, _ := m.Points()
	return m.Status == Finished && m.Decider == nil && points == [2]int{1, 1}
}

// warn takes a set that has ended 1–1 up again. Those of earlier releases have no such event, and so stay drawn.
func (m *Match) warn(e Event) error {
	if !m.Level() && !m.Deciding() {
		return ErrOver
	}
	q, err := question.Parse(e.Data)
	if err == nil {
		m.Status, m.Decider = Live, &Decider{Question: q, First: Nobody, Winner: Nobody, turn: len(m.Log)}
	}
	return err
}

func (m *Match) decide(e Event) error {
	d := *m.Decider // clones share the old one
	over := e.Kind == Stop
	switch {
	case e.Kind == Ask && !d.Shown:
		d.Shown = true
	case e.Kind == Resign:
		d.Winner, d.Resigned, over = e.Seat.Other(), true, true
	case e.Kind == Answer && e.Seat == d.First:
		return ErrAnswered
	case e.Kind == Answer && d.Shown:
		var choice int
		var pressed int64
		if _, err := fmt.Sscan(e.Data, &choice, &pressed); err != nil || !d.Question.Offers(choice) {
			return ErrDeciding
		}
		if over = d.First != Nobody; !over || pressed < d.pressed {
			d.First, d.Choice, d.pressed = e.Seat, choice, pressed
		}
	case !over || !d.Shown:
		return ErrDeciding
	}
	if over && d.First != Nobody && d.Winner != d.First.Other() { // also if the other resigns in the moment after a wrong press
		if d.Winner, d.Resigned = d.First, false; d.Choice != d.Question.Right {
			d.Winner = d.First.Other()
		}
	}
	if m.Decider = &d; over {
		m.Status = Finished
	}
	return nil
}

func (d *Decider) allowance() time.Duration {
	switch {
	case !d.Shown:
		return deciderWarning
	case d.First == Nobody:
		return DeciderTime
	}
	return deciderWait
}

// Decided returns who has won the set by its decider, or Nobody.
func (m *Match) Decided() Seat {
	if m.Decider == nil {
		return Nobody
	}
	return m.Decider.Winner
}
