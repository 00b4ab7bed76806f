package storage

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"strings"
	"time"
)

// A pool is a set of connections to a database.
type pool struct {
	*sql.DB
	patience time.Duration // how long a server may take; 0 for no limit
}

func (p pool) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	if p.patience == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, p.patience)
}

// within runs work under the pool's limit. A server that fails a read could not store
// the action that the read is for, so any failure of one is ErrUnwritable.
func (p pool) within(ctx context.Context, work func(context.Context) error) error {
	bounded, cancel := p.bound(ctx)
	defer cancel()
	err := work(bounded)
	if p.patience == 0 || errors.Is(ctx.Err(), context.Canceled) {
		return err
	}
	return unwritable(withoutCause(err))
}

// withoutCause keeps a server's silence from passing for the end of the caller's own time.
func withoutCause(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("no answer in time: " + err.Error())
	}
	return err
}

// convert turns an argument into a value that both databases store alike.
func convert(v *driver.NamedValue) (err error) {
	v.Value, err = driver.DefaultParameterConverter.ConvertValue(v.Value)
	if text, ok := v.Value.(string); ok {
		v.Value = storable(text)
	}
	return err
}

// storable replaces what PostgreSQL refuses in text: NUL, and bytes that are not UTF-8.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}
