package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/nimbot/nimbot/bot/terminal"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
)

type valuesCmd struct {
	Rule  []string `arg:"" help:"A rule, such as \"take 1,3,4\", \"take squares\", \"kayles\" or \"octal 0.07\"."`
	To    int      `default:"50" help:"The largest board size to list."`
	Prove bool     `help:"Go on until a period is proved or the time is up."`
	engineFlags
}

// Validate is called by kong.
func (c *valuesCmd) Validate() error {
	if c.To < 0 {
		return fmt.Errorf("--to must be a board size, 0 or more, not %d", c.To)
	}
	return c.engineFlags.Validate()
}

type valuesJSON struct {
	Rule      string  `json:"rule"`
	Values    []int64 `json:"values"`
	Preperiod *int64  `json:"preperiod"` // both are null unless proved
	Period    *int64  `json:"period"`
}

// heapRule reads a rule whose boards are told by their size. For any other game it points to the view that has its values.
func heapRule(text string) (game.Rule, error) {
	rule, err := notation.ParseRule(text)
	if err == nil && rule.Game().Sized {
		return rule, nil
	}
	for _, example := range append([]string{text}, games.Examples()...) {
		p, unreadable := notation.Parse(example)
		if unreadable == nil && isShape(p.Board(0)) && (example == text || err == nil && p.Board(0).Rule.Game() == rule.Game()) {
			return rule, fmt.Errorf("a size alone makes no board of %s, so it has no values by size. For those of one board, run: bot explain %q --view values", p.Board(0).Rule, p)
		}
	}
	return rule, err
}

func (c *valuesCmd) Run(ctx context.Context, out streams) error {
	rule, err := heapRule(strings.Join(c.Rule, " "))
	if err != nil {
		return err
	}
	var (
		engine = strategy.New()
		values []int64
		period strategy.Period
		proved bool
	)
	err = c.solve(ctx, out.stderr, func(ctx context.Context) (err error) {
		if values, err = engine.Values(ctx, rule, c.To); err != nil {
			return err
		}
		if c.Prove {
			period, err = engine.Prove(ctx, rule)
			proved = err == nil
		} else {
			period, proved, err = engine.Period(ctx, rule, terminal.ProofValues)
		}
		return err
	})
	if err != nil {
		return err
	}
	if c.JSON {
		result := valuesJSON{Rule: rule.String(), Values: values}
		if proved {
			result.Preperiod, result.Period = &period.Preperiod, &period.Length
		}
		return json.NewEncoder(out.stdout).Encode(result)
	}
	_, err = fmt.Fprintln(out.stdout, terminal.Values(rule, values, period, proved))
	return err
}
