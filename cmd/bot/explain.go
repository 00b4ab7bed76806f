package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/terminal"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

type explainCmd struct {
	Position []string `arg:"" help:"Board sizes and their rule, such as \"3 4 5\" or \"17 18 19 take 1-4\". A lone - reads one position a line from standard input."`
	View     string   `default:"summary" help:"How to explain it."`
	Lang     string   `default:"en" help:"The language of the text and the picture."`
	PNG      string   `placeholder:"FILE" help:"Write the picture of the graph or values view to this file."`
	engineFlags
}

// Help is called by kong.
func (*explainCmd) Help() string {
	return fmt.Sprintf("Views: %s. Languages: %s.", commaList(terminal.Views()), commaList(terminal.Languages()))
}

// Validate is called by kong.
func (c *explainCmd) Validate() error {
	switch {
	case !slices.Contains(terminal.Views(), c.View):
		return fmt.Errorf("--view must be one of %s, not %q", commaList(terminal.Views()), c.View)
	case !slices.Contains(terminal.Languages(), c.Lang):
		return fmt.Errorf("--lang must be one of %s, not %q", commaList(terminal.Languages()), c.Lang)
	case c.PNG != "" && c.readsLines():
		return errors.New("--png writes one picture, so it needs one position instead of -")
	case c.PNG != "" && c.View != "graph" && c.View != "values":
		return fmt.Errorf("the %s view has no picture: --png needs --view graph or --view values", c.View)
	}
	return c.engineFlags.Validate()
}

func commaList(choices []string) string { return strings.Join(choices, ", ") }

func (c *explainCmd) Run(ctx context.Context, out streams) error {
	if c.readsLines() {
		return c.explainLines(ctx, os.Stdin, out)
	}
	if err := checkReplaceable(c.PNG); err != nil {
		return fmt.Errorf("--png: %w", err)
	}
	position, err := notation.Parse(strings.Join(c.Position, " "))
	if err != nil {
		return err
	}
	return c.explain(ctx, strategy.New(), position, out)
}

func (c *explainCmd) explain(ctx context.Context, engine *strategy.Engine, position game.Position, out streams) (err error) {
	var graph *graphJSON
	// A graph that is too large gets only a note in the text, but is an error for --json and --png.
	if c.View == "graph" && (c.JSON || c.PNG != "") {
		if graph, err = newGraphJSON(position); err != nil {
			return err
		}
	}
	var (
		analysis strategy.Analysis
		text     string
		png      []byte
	)
	err = c.solve(ctx, out.stderr, func(ctx context.Context) (err error) {
		if analysis, err = engine.Analyze(ctx, position); err != nil || c.JSON && c.PNG == "" {
			return err
		}
		text, png, err = terminal.Explain(ctx, engine, analysis, c.View, c.Lang)
		return err
	})
	if err != nil {
		return err
	}
	if c.PNG != "" {
		if err := writePicture(c.PNG, png); err != nil {
			return err
		}
	}
	if c.JSON {
		return json.NewEncoder(out.stdout).Encode(newAnalysisJSON(analysis, graph))
	}
	if _, err = fmt.Fprintln(out.stdout, text); err == nil && png != nil && c.PNG == "" && !c.readsLines() {
		_, err = fmt.Fprintln(out.stderr, "This view has a picture. To save it, add --png FILE.")
	}
	return err
}

// checkReplaceable refuses to replace a file that holds anything but a PNG picture. A slip could name the database.
func checkReplaceable(name string) error {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // nothing can be lost, and the write names any fault
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 512))
	if err == nil && http.DetectContentType(start) != "image/png" {
		err = fmt.Errorf("%s is not a PNG file, so it is not replaced. Give another name", name)
	}
	return err
}

func writePicture(file string, png []byte) error {
	if png == nil {
		return errors.New("this position has no picture in this view")
	}
	if err := os.WriteFile(file, png, 0o666); err != nil { // a picture is no secret; the umask decides
		return fmt.Errorf("cannot write the picture: %w", err)
	}
	return nil
}

type analysisJSON struct {
	Position     string      `json:"position"`
	Outcome      string      `json:"outcome"`
	Grundy       *int64      `json:"grundy"` // null if unknown, and in misère play, which the XOR alone does not decide
	Boards       []boardJSON `json:"boards"`
	WinningMoves []moveJSON  `json:"winning_moves"`
	More         bool        `json:"more"`
	Searched     bool        `json:"searched,omitempty"`
	Graph        *graphJSON  `json:"graph,omitempty"`
}

type graphJSON struct {
	Positions int       `json:"positions"`
	Moves     int       `json:"moves"`
	Kernel    [][]int64 `json:"kernel"`
	// KernelPositions is the kernel in notation, where sizes do not tell its positions apart.
	KernelPositions []string `json:"kernel_positions,omitempty"`
	Folded          bool     `json:"folded,omitempty"`
}

type boardJSON struct {
	Size   int64  `json:"size"`
	Rule   string `json:"rule"`
	Board  string `json:"board,omitempty"` // the notation of a board that is no heap
	Grundy *int64 `json:"grundy"`
}

type moveJSON struct {
	Move   string  `json:"move"`
	Leaves []int64 `json:"leaves"`
}

func newAnalysisJSON(a strategy.Analysis, graph *graphJSON) analysisJSON {
	out := analysisJSON{Position: a.Position.String(), Outcome: "loss", WinningMoves: []moveJSON{}, More: a.More, Searched: a.Searched, Graph: graph}
	if a.Win {
		out.Outcome = "win"
	}
	if !a.Position.Misere() {
		out.Grundy = known(a.Sum)
	}
	for i, board := range a.Position.Boards() {
		b := boardJSON{Size: board.Size, Rule: board.Rule.String(), Grundy: known(a.Values[i])}
		if isShape(board) {
			b.Board = board.String()
		}
		out.Boards = append(out.Boards, b)
	}
	for _, m := range a.WinningMoves {
		out.WinningMoves = append(out.WinningMoves, moveJSON{a.Position.FormatMove(m), a.Position.Leaves(m)})
	}
	return out
}

// known returns a value, or nil for an unknown one.
func known(value int64) *int64 {
	if value == game.Unknown {
		return nil
	}
	return &value
}

func isShape(b game.Board) bool { return !b.Rule.Game().Sized }

func newGraphJSON(p game.Position) (*graphJSON, error) {
	graph, err := strategy.NewGraph(p)
	if err != nil {
		return nil, err
	}
	out := &graphJSON{Positions: len(graph.Nodes), Moves: graph.Moves(), Kernel: [][]int64{}, Folded: graph.Folded}
	for _, position := range graph.Kernel() {
		var sizes []int64
		for _, board := range position.Boards() {
			sizes = append(sizes, board.Size)
		}
		out.Kernel = append(out.Kernel, sizes)
		if slices.ContainsFunc(p.Boards(), isShape) {
			out.KernelPositions = append(out.KernelPositions, position.String())
		}
	}
	return out, nil
}
