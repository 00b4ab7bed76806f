package explain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

// crowdedChart has the most panels, columns, stacked letters and notes.
const crowdedChart = "10^18 10^18 10^18 10^18 123456789012345678 500 600 700 800 900 nim; " +
	"10^18 10^18 10^18 10^17 987654321987654321 take 1-999999999999; " +
	"900 900 900 2000 3000 4000 take 9,35,45,71,80; 5 take 2; 6 take 3"

func chartsOf(t *testing.T, position string) []chart {
	t.Helper()
	charts, _, err := planCharts(t.Context(), strategy.New(), screentest.Analysis(t, position))
	if err != nil {
		t.Fatal(err)
	}
	return charts
}

func TestValuesViewSaysWhatItDraws(t *testing.T) {
	for position, wants := range map[string][]string{
		"17 18 19 take 1-4":           {"period 5 from size 0", "Lost sizes up to 19: 0, 5, 10, 15\n", "C: size 19, value **4**"},
		"3 4 5":                       {"never repeat", "Lost sizes up to 9: 0\n"},
		"21 take 1-3 misere":          {"value is **1**", "up to 21: 1, 5, 9, 13, 17, 21\n"},
		"10^18 take 2,4,7":            {"period 3 from size 8", "the same as size 10 "},
		"900 take 9,35,45,71,80":      {"No period was proved", "10000"},
		"10^18 take 1-10^18":          {"period 1000000000000000001"},
		"10^18 dawson":                {"period 34 from size 52", "`dawson`: take 1 if"},
		"12 kayles":                   {"period 12 from size 71", "Lost sizes up to 23: 0\n"},
		"50 take squares":             {"no run of values"},
		"8 kayles misere":             {"no size is marked"},
		"0":                           {"game is over", "A: size 0, value **0**"},
		crowdedChart:                  {"these boards: V, W."},
		strings.Repeat("7 ", 26):      {"Z: size 7"},
		"10^18 500 take 1,3,4; 3 nim": {"**A, B: take 1, 3 or 4**", "**C: "},
	} {
		m, err := valuesView(t.Context(), book.In("en"), strategy.New(), screentest.Analysis(t, position))
		if err != nil {
			t.Fatalf("%s: %v", position, err)
		}
		for _, want := range wants {
			if !strings.Contains(m.Text, want) {
				t.Errorf("%s: no %q in\n%s", position, want, m.Text)
			}
		}
		if ui.Length(m.Text) > MaxLength || ui.Length(m.Picture.Alt) > ui.MaxAlt || !strings.Contains(m.Picture.Alt, "A: size") {
			t.Errorf("%s: text of %d, and alt text %q", position, ui.Length(m.Text), m.Picture.Alt)
		}
		if size, err := png.DecodeConfig(bytes.NewReader(m.Picture.PNG)); err != nil || size.Width != 990 {
			t.Errorf("%s: picture %+v, %v", position, size, err)
		}
	}
}

func TestChartsMarkExactlyTheLostSizes(t *testing.T) {
	for _, rule := range []string{"nim", "take 1-4", "take 2,4,7", "take 2,3", "take 5", "take 9,35,45,71,80", "take squares", "take primes", "take fibonacci", "kayles", "grundy", "octal 0.12"} {
		for _, ending := range []string{"", "misere"} {
			for _, column := range chartsOf(t, fmt.Sprint("30 ", rule, " ", ending))[0].columns {
				alone := fmt.Sprint(column.Size, " ", rule, " ", ending)
				if p := screentest.Position(t, alone); !column.Gap && column.Lost != (!misereBySearch(p) && !screentest.Analysis(t, alone).Win) {
					t.Errorf("%s is marked lost: %t", alone, column.Lost)
				}
			}
		}
	}
}

func TestEveryBoardStandsAtAColumnOfItsValue(t *testing.T) {
	for _, position := range []string{crowdedChart, "35 36 37 10^18 take 2,4,7", "36 99 100 101 250 take 1-100", "0 35 36 38 41"} {
		for _, c := range chartsOf(t, position) {
			for _, b := range c.boards {
				if i := c.column(b.at); i < 0 || c.columns[i].Value != b.value {
					t.Errorf("%s: %+v is at column %d of %v", position, b, i, c.columns)
				}
			}
		}
	}
}

func TestOnlyAProvedPeriodIsBracketed(t *testing.T) {
	var got []string
	for _, c := range chartsOf(t, "20 take 1,3,4; 900 take 9,35,45,71,80; 5 nim") {
		got = append(got, chartPicture(book.In("en"), c).Period.Label)
	}
	if want := []string{"period 7", "", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestValuesViewStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := valuesView(ctx, book.In("en"), strategy.New(), screentest.Analysis(t, "900 take 9,35,45,71,80"))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkValuesView(b *testing.B) {
	for name, text := range map[string]string{"usual": "17 18 19 take 1-4", "largest": crowdedChart} {
		b.Run(name, func(b *testing.B) {
			position, err := notation.Parse(text)
			if err != nil {
				b.Fatal(err)
			}
			engine := strategy.New()
			a, err := engine.Analyze(b.Context(), position)
			for err == nil && b.Loop() {
				_, err = valuesView(b.Context(), book.In("en"), engine, a)
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
