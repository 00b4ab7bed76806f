package position

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
)

// deals are those of every game, and of the other rules that have names.
func deals() []string {
	return append(games.Deals(), "dawson", "grundy", "lasker", "officers", "octal 0.07", "take squares", "take half", "chomp misere")
}

// eachTurn plays a deal at random, and visits each position on the way.
func eachTurn(t testing.TB, deal string, seed uint64, visit func(game.Position, face.Look)) {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 25))
	setup, err := notation.ParseSetup(deal)
	if err != nil {
		t.Fatal(err)
	}
	start, err := strategy.New().Deal(t.Context(), setup, rng)
	if err != nil {
		t.Fatal(err)
	}
	for played := []game.Move{}; ; {
		p, look := face.Look{Pick: "pick"}.After(start, played, min(len(played), 2))
		if p.Over() {
			return
		}
		visit(p, look)
		moves := slices.Collect(p.Moves())
		played = append(played, moves[rng.IntN(len(moves))])
	}
}

var looksLikeNotation = regexp.MustCompile(`[A-Z]:|^[A-Z]\d|\d[/,]\d|\d\+\d|…`)

// A toucher tries every control of a position.
type toucher struct {
	t    *testing.T
	v    words.Voice
	p    game.Position
	look face.Look
	taps map[game.Move]int // the fewest that make each move
}

func (h toucher) controls(picked string) Controls {
	h.look.Picked = picked
	return MoveControls(h.v, h.p, h.look, ui.Action{Verb: "move", Match: "k7f2"})
}

func (h toucher) reach(text string, taps int) {
	m, err := notation.ParseMove(h.p, text)
	if _, illegal := h.p.Play(m); err != nil || illegal != nil {
		h.t.Fatalf("%s offers %s: %v, %v", h.p, text, err, illegal)
	}
	if rule, ok := h.p.Board(m.Board).Rule.(game.Splitter); ok {
		m = rule.Listed(h.p.Board(m.Board), m)
	}
	if fewest, reached := h.taps[m]; !reached || taps < fewest {
		h.taps[m] = taps
	}
}

func (h toucher) touch(picked string, before *Controls, taps int) {
	c := h.controls(picked)
	screentest.WantWithinLimits(h.t, ui.Message{Text: "." + c.Prompt, Rows: append(slices.Clone(c.Rows), ui.Buttons(append(c.Back, ui.Button{Label: "Resign"})...))})
	switch {
	case before == nil:
	case c.Back == nil: // a tap on a domino
		return
	case !reflect.DeepEqual(h.controls(c.Back[0].Action.Arg), *before):
		h.t.Fatalf("in %s the tap %q cannot be taken back", h.p, picked)
	case c.Prompt == "" && !face.AllSized(h.p):
		h.t.Fatalf("in %s nothing says what follows the tap %q", h.p, picked)
	}
	for _, row := range c.Rows {
		var labels []string
		if row.Menu != nil {
			labels = append(labels, row.Menu.Placeholder)
			for _, item := range row.Menu.Items {
				labels = append(labels, item.Label)
				h.reach(item.Value, taps+2)
			}
		}
		for _, b := range row.Buttons {
			switch labels = append(labels, b.Label); {
			case b.Disabled:
			case b.Action.Verb == "move":
				h.reach(b.Action.Arg, taps+1)
			case !strings.Contains(picked, ":"): // else it changes the pick
				h.touch(b.Action.Arg, &c, taps+1)
			}
		}
		if !h.look.Plain && slices.ContainsFunc(labels, looksLikeNotation.MatchString) {
			h.t.Fatalf("%s has the labels %q", h.p, labels)
		}
	}
}

func TestEveryMoveOfEveryDealIsAFewTaps(t *testing.T) {
	screentest.InEachLanguage(t, nil, func(t *testing.T, v words.Voice) {
		for _, deal := range deals() {
			for seed := range uint64(6) {
				eachTurn(t, deal, seed, func(p game.Position, look face.Look) {
					look.Plain = seed%2 == 1
					h := toucher{t, v, p, look, map[game.Move]int{}}
					h.touch("", nil, 0)
					most := 1 + min(p.Len(), 2)
					if legal := slices.Collect(p.Moves()); len(h.taps) != len(legal) || slices.Max(slices.Collect(maps.Values(h.taps))) > most {
						t.Fatalf("%s has %d moves, but its controls reach these, with their taps: %v", p, len(legal), h.taps)
					}
				})
			}
		}
	})
}

func TestEveryDealIsDrawnInColourAndFitsAMessage(t *testing.T) {
	screentest.InEachLanguage(t, nil, func(t *testing.T, v words.Voice) {
		for _, deal := range deals() {
			eachTurn(t, deal, uint64(len(v.Language())), func(p game.Position, look face.Look) {
				m := Question{Answer: ui.Action{Verb: "move"}}.Ask(v, p, look)
				screentest.WantWithinLimits(t, m.WithoutPicture())
				if strings.Contains(m.Text, "```") || ui.Emoji(m.Text) > ui.MaxEmoji || m.Picture != nil && (m.Picture.Alt == "" || m.Picture.AsText == "") {
					t.Fatalf("%s is drawn as %s", p, screentest.Transcript(m))
				}
				if look.Plain = true; Draw(v, p, look).Picture != nil {
					t.Fatalf("%s has a picture in a plain look", p)
				}
			})
		}
	})
}

func TestAnyPickLeavesAWayToMove(t *testing.T) {
	for _, written := range append(games.Examples(), "chomp 8x10", "cram 5x6", "wythoff 30 40", "20 kayles", "staircase 0 25", "chomp 3x3; wythoff 2 4; 5 nim") {
		p := screentest.Position(t, written)
		for _, picked := range []string{"", "A", "A:", "A:0", "A:-1", "A:1", "A:2", "A:99", "A:a1", "A:z9", "A:left", "B:down", "Z:1", ":", "A/a1"} {
			m := Question{Answer: ui.Action{Verb: "move"}}.Ask(words.In("en"), p, face.Look{Pick: "pick", Picked: picked})
			if screentest.WantWithinLimits(t, m); len(m.Rows) < 2 {
				t.Errorf("after %q, %s offers no move:\n%s", picked, p, screentest.Transcript(m))
			}
		}
	}
}

func TestNeighbouringDominoesDiffer(t *testing.T) {
	colour := strings.NewReplacer("🔴", "🟥", "🔵", "🟦", "🟢", "🟩", "🟠", "🟧", "🟣", "🟪", "🟡", "🟨", "🟤", "🟫")
	for seed := range uint64(30) {
		eachTurn(t, "cram", seed, func(p game.Position, look face.Look) {
			rows, pairs, round := MoveControls(words.In("en"), p, look, ui.Action{}).Rows, 0, 0
			same := func(a, b ui.Button) bool {
				return !strings.ContainsAny(a.Label, "⬜⬛") && colour.Replace(a.Label) == colour.Replace(b.Label)
			}
			for y, row := range rows {
				for x, b := range row.Buttons {
					for _, touches := range []bool{x > 0 && same(b, row.Buttons[x-1]), y > 0 && same(b, rows[y-1].Buttons[x])} {
						if touches {
							pairs++
						}
					}
					if colour.Replace(b.Label) != b.Label {
						round++
					}
				}
			}
			if pairs != len(look.Played) || round != 2*min(pairs, 1) {
				t.Fatalf("%d dominoes show as %d, with %d round squares:\n%s", len(look.Played), pairs, round, screentest.Transcript(ui.Message{Rows: rows}))
			}
		})
	}
}

// Each case draws all the positions of five games.
func BenchmarkPicture(b *testing.B) {
	for _, deal := range games.Deals() {
		var draws []func()
		for seed := range uint64(5) {
			eachTurn(b, deal, seed, func(p game.Position, look face.Look) {
				if Draw(words.In("en"), p, look).Picture != nil {
					draws = append(draws, func() { Draw(words.In("en"), p, look) })
				}
			})
		}
		if draws != nil {
			b.Run(deal, func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					draws[i%len(draws)]()
				}
			})
		}
	}
}
