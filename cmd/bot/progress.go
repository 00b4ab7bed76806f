package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-isatty"

	"github.com/nimbot/nimbot/strategy"
)

// engineFlags are shared by the commands that ask the engine a question.
type engineFlags struct {
	JSON    bool          `help:"Print one line of JSON instead of text."`
	Timeout time.Duration `default:"60s" help:"Give up after this long, such as 30s or 5m."`
}

// Validate is called by kong.
func (f engineFlags) Validate() error {
	if f.Timeout <= 0 {
		return fmt.Errorf("--timeout must be more than zero, such as 30s, not %s", f.Timeout)
	}
	return nil
}

const progressEvery = time.Second

// solve gives work the time that --timeout allows, and shows how far it is if stderr is a terminal.
func (f engineFlags) solve(ctx context.Context, stderr io.Writer, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	if file, ok := stderr.(*os.File); ok && isatty.IsTerminal(file.Fd()) {
		return withProgress(ctx, stderr, work)
	}
	return work(ctx)
}

// withProgress interrupts work now and then to learn how far it is, which costs little because the
// engine goes on where it stopped. It redraws one line, and wipes it at the end.
func withProgress(ctx context.Context, terminal io.Writer, work func(context.Context) error) error {
	var line string
	width := 0
	defer func() {
		if width > 0 {
			fmt.Fprintf(terminal, "\r%s\r", strings.Repeat(" ", width))
		}
	}()
	for interval := progressEvery; ; {
		attemptCtx, cancel := context.WithTimeout(ctx, interval)
		err := work(attemptCtx)
		cancel()
		limit, ok := errors.AsType[*strategy.LimitError](err)
		if !ok || limit.Limit != strategy.LimitTime && limit.Limit != strategy.LimitSearchTime || ctx.Err() != nil {
			return err
		}
		last := line
		line = fmt.Sprintf("Working: %d values so far. Ctrl+C stops.", limit.Reached)
		if limit.Limit == strategy.LimitSearchTime || !limit.Rule.Game().Sized {
			line = "Searching. Ctrl+C stops."
		}
		if line == last {
			interval *= 2 // a step that cannot be resumed must get enough time in the end
		}
		width = max(width, len(line))
		fmt.Fprintf(terminal, "\r%-*s", width, line)
	}
}
