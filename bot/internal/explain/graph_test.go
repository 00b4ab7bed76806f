package explain

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

const unfoldable = "1 nim; 1 take 1; 1 take 1-2; 1 take 1-3; 1 take 1-4; 1 take 1-5"

var graphCases = map[string][]string{
	"2 2":                    {"9 positions and 18 moves", "(0,0), (1,1), (2,2)", "start is in the kernel"},
	"3 2 2":                  {"36 positions and 126 moves", "folds them into 16", "**A3** → (0,2,2) drawn as 2,2,0", "**C1**"},
	"21 take 1-3":            {"0, 4, 8, 12, 16, 20", "**A1** → 20"},
	"2 2 misere":             {": (0,1), (1,0), (2,2)", "in misère play that is a win"},
	"63":                     {"2016 moves", "draws only"},
	"1 1 take 2,5,7":         {"1 position and 0 moves", "game is over"},
	"3 4 5":                  {"After folding, its game graph has 48 positions", "sorted", "**A2** → (1,4,5)"},
	"7 grundy":               {"After folding", "start is in the kernel"},
	"6 kayles misere":        {"Empty boards are left out"},
	"3 kayles; 2 nim":        {"A bar separates", "(1,1|0)"},
	"0 misere":               {"is empty"},
	"0 3 0 1":                {"tokens on B, D", "left out", "**B2** → (1,1)"},
	"630000 take 10000":      {"64 positions", "20000, 40000"},
	unfoldable:               {"64 positions and 192 moves"},
	strings.Repeat("1 ", 26): {"27 positions", "After folding", "five boards"},
}

func TestGraphViewExplainsTheKernel(t *testing.T) {
	for position, wants := range graphCases {
		m := graphView(book.In("en"), screentest.Analysis(t, position))
		for _, want := range append(wants, "every move leads out") {
			if !strings.Contains(m.Text, want) {
				t.Errorf("%s: no %q in\n%s", position, want, m.Text)
			}
		}
		if ui.Length(m.Text) > MaxLength || strings.Contains(m.Text, "XOR") {
			t.Errorf("%s: too long, or relies on XOR:\n%s", position, m.Text)
		}
		if n := ui.Length(m.Picture.Alt); n == 0 || n > ui.MaxAlt {
			t.Errorf("%s: alt text of length %d", position, n)
		}
		if size, err := png.DecodeConfig(bytes.NewReader(m.Picture.PNG)); err != nil || size.Width != 990 {
			t.Errorf("%s: picture %+v, %v", position, size, err)
		}
	}
}

func TestGraphViewPastTheLimitOffersOtherViews(t *testing.T) {
	m := graphView(book.In("en"), screentest.Analysis(t, "10^18 5"))
	if m.Picture != nil || !strings.Contains(m.Text, "more than 64 different positions") || !strings.Contains(m.Text, "`working`") {
		t.Errorf("got a picture, or no way on:\n%s", m.Text)
	}
}

func BenchmarkGraphView(b *testing.B) {
	for name, text := range map[string]string{"small": "2 2", "most moves": "63", "most labels": unfoldable, "most arrows": "1 3 5", "refused": "10^18"} {
		p, err := notation.Parse(text)
		if err != nil {
			b.Fatal(err)
		}
		a, err := strategy.New().Analyze(b.Context(), p)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				graphView(book.In("en"), a)
			}
		})
	}
}

func TestEveryViewShowsTheWholeOfAnOwnGraph(t *testing.T) {
	var chain strings.Builder
	for node := range 70 {
		fmt.Fprintf(&chain, " n%d>n%d", node, node+1)
	}
	const arrows = "graph A>c B>c B>d c>E d>E d>f f>E Góra>d"
	for _, c := range []struct {
		position string
		view     ui.View
		want     string
	}{
		{arrows, ui.ViewSummary, "The token starts on `A`, the first node named. To start elsewhere, add `at Góra`"},
		{"2 nim; graph a>b c>b", ui.ViewSummary, "The token on B cannot reach every node."},
		{arrows + " at d", ui.ViewSummary, "The token is on `d`"},
		{arrows, ui.ViewWorking, "**kernel**: `A`, `B`, `E`, `Góra`\n"},
		{arrows, ui.ViewGraph, "7 positions and 8 moves"},
		{arrows + " at d", ui.ViewGraph, "loses: A, B, E, Góra\n"},
		{"graph a>b c>d d>b misere", ui.ViewGraph, "loses: a, d\n"},
		{arrows, ui.ViewValues, "`A` → 0, `B` → 0, `c` → 1, `d` → 2, `E` → 0, `f` → 1, `Góra` → 0"},
		{"graph" + chain.String() + " at n69", ui.ViewGraph, "loses: `n0`, `n2`, `n4`, `n6`, `n8`, `n10`"},
	} {
		engine := strategy.New()
		a, err := engine.Analyze(t.Context(), screentest.Position(t, c.position))
		if err != nil {
			t.Fatal(err)
		}
		if m, err := Show(t.Context(), book.In("en"), engine, a, c.view); err != nil || !strings.Contains(m.Text, c.want) {
			t.Errorf("the %s view of %.50s lacks %q (error %v):\n%s", c.view, c.position, c.want, err, m.Text)
		}
	}
}
