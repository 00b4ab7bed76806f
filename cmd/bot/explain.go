package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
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

type explainCmd struct {
	Position []string `arg:"" help:"Board sizes and their rule, such as \"3 4 5\" or \"17 18 19 take 1-4\"."`
	engineFlags
}

func (c *explainCmd) Run(ctx context.Context, out streams) error {
	position, err := game.Parse(strings.Join(c.Position, " "))
	if err != nil {
		return err
	}
	engine := strategy.New()
	var analysis strategy.Analysis
	err = c.solve(ctx, out.stderr, func(ctx context.Context) (err error) {
		analysis, err = engine.Analyze(ctx, position)
		return err
	})
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(out.stdout).Encode(newAnalysisJSON(analysis))
	}
	_, err = fmt.Fprintln(out.stdout, present.Plain(present.In("en").Summary(analysis)))
	return err
}

type analysisJSON struct {
	Position     string      `json:"position"`
	Outcome      string      `json:"outcome"`
	Grundy       *int64      `json:"grundy"` // null in misère play, which the XOR alone does not decide
	Boards       []boardJSON `json:"boards"`
	WinningMoves []moveJSON  `json:"winning_moves"`
	More         bool        `json:"more"`
}

type boardJSON struct {
	Size   int64  `json:"size"`
	Rule   string `json:"rule"`
	Grundy int64  `json:"grundy"`
}

type moveJSON struct {
	Move   string  `json:"move"`
	Leaves []int64 `json:"leaves"`
}

func newAnalysisJSON(a strategy.Analysis) analysisJSON {
	out := analysisJSON{Position: a.Position.String(), Outcome: "loss", WinningMoves: []moveJSON{}, More: a.More}
	if a.Win {
		out.Outcome = "win"
	}
	if !a.Position.Misere() {
		out.Grundy = &a.Sum
	}
	for i, board := range a.Position.Boards() {
		out.Boards = append(out.Boards, boardJSON{board.Size, board.Rule.String(), a.Values[i]})
	}
	for _, m := range a.WinningMoves {
		out.WinningMoves = append(out.WinningMoves, moveJSON{m.String(), a.Position.Leaves(m)})
	}
	return out
}
