package table

import (
	"context"

	"github.com/nimbot/nimbot/strategy/games/heap/internal/octal"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

// A Code is an octal game, or Grundy's game.
type Code octal.Rule

func (c Code) Start() grundy.Sequence { return coded{octal.New(octal.Rule(c))} }

// OfOctal returns a table that covers the sizes up to hi.
func OfOctal(ctx context.Context, ts *grundy.Tables, code Code, hi int64) (*octal.Table, error) {
	if code.Unequal && hi >= octal.MaxLen { // no period will come to help
		return nil, &grundy.FullError{Max: octal.MaxLen - 1}
	}
	c, err := grundy.Cover[coded](ctx, ts, code, hi)
	return c.Table, err
}

// coded is what is known of a Code's values.
type coded struct{ *octal.Table }

func (c coded) Length() int64 { return c.Len() }
func (c coded) Bytes() int    { return c.Table.Bytes() + chunk }

func (c coded) Extended(ctx context.Context, n int64) grundy.Sequence { return coded{c.Extend(ctx, n)} }
