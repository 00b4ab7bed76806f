package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
	"github.com/nimbot/nimbot/strategy/worksheet"
)

const (
	maxLine     = 4096   // bytes in a line of positions
	maxTogether = 1000   // lines
	tooLong     = "\x00" // stands for a longer line
)

var faults = map[worksheet.Fault]string{
	worksheet.ErrEmpty:        "it holds no position. Write one such as 3 4 5",
	worksheet.ErrNumberOrSize: `its first number may be the problem's or a board's size. Start each line with a label, like "1. " or "- "`,
	worksheet.ErrTitleOrGame:  "it may be a title or a position. Reword a title, or number a position like the others",
	worksheet.ErrRunTogether:  "it looks like several problems. Give each a line of its own",
}

func (c *explainCmd) readsLines() bool { return slices.Equal(c.Position, []string{"-"}) }

// explainLines explains each line of in, and goes on past those that fail.
func (c *explainCmd) explainLines(ctx context.Context, in io.Reader, out streams) error {
	lines := bufio.NewReader(transform.NewReader(in, encoding.BOMOverride(transform.Nop)))
	engine := strategy.New()
	positions, bad := 0, 0
	list := worksheet.List{Literal: c.JSON}
	for read, last := 0, false; !last; {
		// Lines that have come together are read together, but none is waited for.
		var texts []string
		for len(texts) == 0 || !last && lines.Buffered() > 0 && len(texts) < maxTogether {
			text, err := awaitLine(ctx, lines)
			if last = errors.Is(err, io.EOF); err != nil && !last {
				return fmt.Errorf("cannot read line %d: %w", read+1, err)
			}
			texts, read = append(texts, text), read+1
		}
		for _, line := range list.Read(texts) {
			if line.Title != "" && !line.Unclear {
				continue
			}
			positions++
			if err := c.explainLine(ctx, engine, line, out); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				bad++
				fmt.Fprintf(out.stderr, "bot: line %d: %s\n", line.Number, errorText(err))
			}
		}
	}
	switch {
	case positions == 0:
		return errors.New("standard input holds no position. Write one a line, such as 3 4 5")
	case bad > 0:
		return fmt.Errorf("%d of %d positions could not be explained", bad, positions)
	}
	return nil
}

func (c *explainCmd) explainLine(ctx context.Context, engine *strategy.Engine, line worksheet.Line, out streams) error {
	position, given := line.Setup.Position()
	switch fault, _ := errors.AsType[worksheet.Fault](line.Err); {
	case line.Text == tooLong:
		return fmt.Errorf("it is too long: a line holds at most %d bytes", maxLine)
	case line.Unclear:
		return errors.New(`this heading may state a rule. Shorten it to one like "Homework (take 1-3)", or reword it`)
	case fault == worksheet.ErrUnclear:
		return fmt.Errorf(`line %d leaves its rule in doubt. Write the whole rule there, like "Take 1-3, normal play:", or on this line`, line.Above)
	case fault != "":
		return errors.New(faults[fault])
	case line.Err != nil:
		return line.Err
	case !given:
		_, err := notation.Parse(line.Setup.String()) // names what is missing
		return err
	}
	if c.JSON {
		return c.explain(ctx, engine, position, out)
	}
	var text strings.Builder
	if err := c.explain(ctx, engine, position, streams{&text, out.stderr}); err != nil {
		return err
	}
	_, err := fmt.Fprintf(out.stdout, "[%d] %s\n%s\n", line.Number, position, &text)
	return err
}

// awaitLine lets Ctrl+C end the wait for a line, which a read by itself would not notice.
func awaitLine(ctx context.Context, in *bufio.Reader) (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = readLine(in)
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// readLine reads up to LF, CRLF or CR.
func readLine(in *bufio.Reader) (string, error) {
	var line []byte
	for {
		b, err := in.ReadByte()
		if b == '\r' {
			if next, _ := in.Peek(1); string(next) == "\n" {
				continue
			}
		}
		if err != nil || b == '\n' || b == '\r' {
			if len(line) > maxLine {
				return tooLong, err
			}
			return string(line), err
		}
		if len(line) <= maxLine {
			line = append(line, b)
		}
	}
}
