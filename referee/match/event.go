package match

import (
	"fmt"
	"time"

	"github.com/nimbot/nimbot/strategy/notation"
)

// Kind says what an event is. Its values are stored.
type Kind string

// The kinds of event, with what their Seat and Data hold.
const (
	Accept  Kind = "accept"  // Guest; nothing. It is not logged: Players says who accepted, and a log names nobody
	Await   Kind = "await"   // Guest; nothing. They have accepted, and the deal waits until the host is ready
	Start   Kind = "start"   // the first mover; the position
	Redeal  Kind = "redeal"  // the same, in place of the game under way
	Move    Kind = "move"    // the mover; the move
	Hint    Kind = "hint"    // who took the next hint of their turn
	Explain Kind = "explain" // who had the position explained, on either turn
	Resign  Kind = "resign"  // who gave up the game; [Left] if they left its tournament
	Timeout Kind = "timeout" // whose time ran out
	Stop    Kind = "stop"    // Host; nothing. It finishes a set between its games, or its decider
	Warn    Kind = "warn"    // Host; the question of a decider, which is not shown yet
	Ask     Kind = "ask"     // Host; nothing. The decider is shown
	Answer  Kind = "answer"  // who pressed; [AnswerData]
	Cancel  Kind = "cancel"  // who cancelled, or Nobody; the Cause
)

// Left is the Data of a [Resign] by someone who has left the tournament.
const Left = "left"

// An Event is something that happened in a match.
type Event struct {
	Kind   Kind
	Seat   Seat
	Data   string
	At     time.Time
	Player Player // who accepts; zero in other kinds
}

// A Refusal is why the state of a match does not allow an event.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals of a match. An illegal move is a [game.MoveError].
const (
	ErrNotYourMatch Refusal = "not_your_match"
	ErrNotYourTurn  Refusal = "not_your_turn"
	ErrNotStarted   Refusal = "not_started"
	ErrStarted      Refusal = "started"
	ErrOver         Refusal = "over"
	ErrDeciding     Refusal = "deciding" // the games are over, and only the decider is left
	ErrAnswered     Refusal = "decider_answered"
)

// Apply adds an event to the match. After an error the match is unchanged.
func (m *Match) Apply(e Event) error {
	if err := m.apply(e); err != nil || e.Kind == Accept {
		return err
	}
	m.Log = append(m.Log, e)
	if m.BetweenGames() {
		m.Game().Ended = e.At
		if len(m.Games) == m.Terms.Games() {
			m.Status = Finished
		}
	}
	switch {
	case m.Over():
		m.Deadline = time.Time{}
	case e.Kind == Await, e.Kind == Start, e.Kind == Redeal, e.Kind == Move, m.Deciding():
		m.Deadline = e.At.Add(m.Allowance())
	}
	return nil
}

func (m *Match) apply(e Event) error {
	switch {
	case e.Kind != Cancel && e.Seat != Host && e.Seat != Guest:
		return ErrNotYourMatch
	case e.Kind == Warn:
		return m.warn(e)
	case m.Over():
		return ErrOver
	case e.Kind == Cancel:
		m.Status, m.Cause = Cancelled, Cause(e.Data)
		return nil
	case m.Deciding():
		return m.decide(e)
	case e.Kind == Accept:
		return m.accept(e.Player)
	case e.Kind == Await && m.Status == Pending:
		return nil
	case e.Kind == Start && m.Status == Live && !m.BetweenGames():
		return ErrStarted
	case e.Kind == Start && m.BetweenGames() && e.Seat == m.Game().First:
		return ErrNotYourTurn
	case e.Kind == Start:
		return m.start(m.Games, e)
	case e.Kind == Stop && m.BetweenGames():
		m.Status = Finished
		return nil
	case m.Status == Pending, m.BetweenGames():
		return ErrNotStarted
	case e.Kind == Redeal:
		turns, moved := m.Turn().Move, [2]bool{m.Game().HasMoved(Host), m.Game().HasMoved(Guest)}
		if err := m.start(m.Games[:len(m.Games)-1], e); err != nil {
			return err
		}
		m.Game().pastTurns, m.Game().pastMoved = turns, moved
		return nil
	}
	return m.Game().apply(e)
}

func (m *Match) accept(guest Player) error {
	switch invited := m.Players[Guest].ID; {
	case m.Status != Pending, m.AwaitsHost():
		return ErrStarted
	case guest.ID == m.Players[Host].ID, invited != "" && guest.ID != invited:
		return ErrNotYourMatch
	}
	m.Players[Guest] = guest
	return nil
}

// start begins the game that follows the earlier ones.
func (m *Match) start(earlier []Game, e Event) error {
	position, err := notation.Parse(e.Data)
	if err != nil {
		return err
	}
	if position.Over() {
		return fmt.Errorf("start position %q has no move", e.Data)
	}
	m.Status = Live
	m.Games = append(earlier, Game{Start: position, Position: position, First: e.Seat, Winner: Nobody}) //nolint:gocritic // a redeal drops the last
	return nil
}

func (g *Game) apply(e Event) error {
	if e.Seat != g.ToMove() && e.Kind != Resign && e.Kind != Explain {
		return ErrNotYourTurn
	}
	switch e.Kind {
	case Move:
		move, err := notation.ParseMove(g.Position, e.Data)
		if err != nil {
			return err
		}
		return g.play(move)
	case Hint:
		g.Hints[e.Seat]++
		g.HintStep = min(g.HintStep+1, HintSteps)
	case Explain:
		g.Hints[e.Seat]++
	case Resign:
		g.Winner, g.Reason, g.Left = e.Seat.Other(), Resigned, e.Data == Left
	case Timeout:
		g.Winner, g.Reason = e.Seat.Other(), TimedOut
	default:
		return fmt.Errorf("unknown event %q", e.Kind)
	}
	return nil
}

// OnDeadline returns the event that follows when the deadline has passed.
func (m *Match) OnDeadline(at time.Time) Event {
	switch {
	case m.Status == Pending:
		return Event{Kind: Cancel, Seat: Nobody, Data: string(Expired), At: at}
	case m.Deciding() && m.Decider.Shown:
		return Event{Kind: Stop, Seat: Host, At: at}
	case m.Deciding():
		return Event{Kind: Ask, Seat: Host, At: at}
	case !m.LostByDeadline():
		return Event{Kind: Cancel, Seat: Nobody, Data: string(Abandoned), At: at}
	}
	return Event{Kind: Timeout, Seat: m.Game().ToMove(), At: at}
}
