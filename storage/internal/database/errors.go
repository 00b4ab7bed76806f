package database

import (
	"errors"
	"fmt"
)

// Errors that package storage passes on, and explains there.
var (
	ErrNotFound   = Refuse("no such record")
	ErrUnwritable = errors.New("the database cannot be written")
	ErrForeign    = errors.New("not a nimbot database")
	ErrNewer      = errors.New("written by a newer release of nimbot")
	ErrOlder      = errors.New("written by an older release of nimbot")
	ErrInUse      = errors.New("a bot or another program has it open")
	ErrMissing    = errors.New("there is no database yet")
)

// ErrMalformed marks a value of the wrong type, which SQLite lets a column hold.
var ErrMalformed = errors.New("a stored value has the wrong type")

type refusal struct{ error }

// Refuse returns an error that a healthy database may answer with, such as a conflict.
func Refuse(text string) error { return refusal{errors.New(text)} }

// Unwritable marks an error as a failure of the database, unless it is nil or comes from [Refuse].
func Unwritable(err error) error {
	if _, refused := errors.AsType[refusal](err); err == nil || refused || errors.Is(err, ErrUnwritable) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnwritable, err)
}
