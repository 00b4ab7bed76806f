package main

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestProgress(t *testing.T) {
	const line = "\rWorking: 7 values so far. Ctrl+C stops."
	wipe := "\r" + strings.Repeat(" ", len(line)-1) + "\r"
	for _, c := range []struct {
		name   string
		needs  time.Duration // without a break
		want   string
		solved bool
	}{
		{"quick work shows nothing", progressEvery / 2, "", true},
		{"work that cannot resume still ends", progressEvery * 3 / 2, line + line + wipe, true},
		{"the timeout holds", time.Hour, line + line + line + wipe, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), 5*progressEvery)
				defer cancel()
				var terminal strings.Builder
				err := withProgress(ctx, &terminal, func(ctx context.Context) error {
					select {
					case <-time.After(c.needs):
						return nil
					case <-ctx.Done():
						return &strategy.LimitError{Limit: strategy.LimitTime, Rule: notation.Setup{}.Rule(), Reached: 7}
					}
				})
				if terminal.String() != c.want || (err == nil) != c.solved {
					t.Errorf("showed %q with error %v, want %q", &terminal, err, c.want)
				}
			})
		})
	}
}
