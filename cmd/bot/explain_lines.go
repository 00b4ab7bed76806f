package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
	"github.com/nimbot/nimbot/strategy/worksheet"
)

// maxLine is the most bytes in a line of positions.
const maxLine = 4096

func (c *explainCmd) readsLines() bool { return slices.Equal(c.Position, []string{"-"}) }

// explainLines explains each line of in, and goes on past those that fail.
func (c *explainCmd) explainLines(ctx context.Context, in io.Reader, out streams) error {
	lines := bufio.NewReader(transform.NewReader(in, encoding.BOMOverride(transform.Nop)))
	engine := strategy.New()
	positions, bad := 0, 0
	var heading worksheet.Heading
	for number, last := 1, false; !last; number++ {
		line, err := awaitLine(ctx, lines)
		if last = errors.Is(err, io.EOF); err != nil && !last {
			return fmt.Errorf("cannot read line %d: %w", number, err)
		}
		if len(line) <= maxLine && strings.TrimSpace(line) == "" {
			continue
		}
		if h, ok := headingIn(line, positions == 0); ok {
			if heading = h; h.Understood || h.Titled && !h.Unclear() {
				continue
			}
		}
		positions++
		if err := c.explainLine(ctx, engine, heading, number, line, out); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			bad++
			fmt.Fprintf(out.stderr, "bot: line %d: %s\n", number, errorText(err))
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

// headingIn reports whether a line heads those below it. Otherwise it is a position, good or bad.
func headingIn(line string, first bool) (worksheet.Heading, bool) {
	line = strings.TrimSpace(line)
	label, body := notation.CutLabel(line)
	setApart := strings.HasPrefix(line, "# ") || strings.HasSuffix(line, ":")
	_, err := notation.Parse(line)
	if err == nil || len(line) > maxLine || !strings.ContainsFunc(line, unicode.IsLetter) || !setApart && (label.Text != "" || unicode.IsDigit([]rune(line)[0])) {
		return worksheet.Heading{}, false
	}
	h := worksheet.ReadHeading(cmp.Or(body, line))
	_, notADeal := notation.ParseSetup(line)
	switch {
	case setApart:
		return h, true
	case strings.ContainsFunc(line, unicode.IsDigit) && !h.Understood && !h.Unclear(): // "Homework: 3 4 5" may hold a position
		return h, false
	case h.Understood:
		return h, first || notADeal != nil // further down, a bare "kayles" has rather lost its sizes
	}
	// A slip in a position, as in "chomp 0x5" or "kayls 12", says nothing about other lines.
	e, _ := errors.AsType[*game.SyntaxError](err)
	prose := e.Problem == game.UnknownWord && e.Suggestion == "" || e.Problem == game.GameName || !strings.ContainsFunc(line, unicode.IsDigit) &&
		slices.Contains([]game.Problem{game.UnknownWord, game.Unexpected, game.OtherGame, game.SeveralBoards, heap.BrokenRange, heap.NoTakes}, e.Problem)
	return h, h.Titled || prose && h.Unclear()
}

func (c *explainCmd) explainLine(ctx context.Context, engine *strategy.Engine, heading worksheet.Heading, number int, line string, out streams) error {
	if len(line) > maxLine {
		return fmt.Errorf("it is too long: a line holds at most %d bytes", maxLine)
	}
	setup, err := heading.Parse(line)
	if errors.Is(err, worksheet.ErrUnclear) {
		return errors.New("the heading above may state its rule. Shorten that to one like \"Homework (take 1-3)\", or give each line its own rule")
	} else if err != nil {
		return err
	}
	position, given := setup.Position()
	if !given {
		_, err = notation.Parse(setup.String()) // names what is missing
		return err
	}
	if c.JSON {
		return c.explain(ctx, engine, position, out)
	}
	var text strings.Builder
	if err := c.explain(ctx, engine, position, streams{&text, out.stderr}); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out.stdout, "[%d] %s\n%s\n", number, position, &text)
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

// readLine reads up to LF, CRLF or CR. Of a line that is too long it keeps one byte more than maxLine.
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
			return string(line), err
		}
		if len(line) <= maxLine {
			line = append(line, b)
		}
	}
}
