package course

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// A pupil takes a lesson without Discord or a database.
type pupil struct {
	teacher
	t  *testing.T
	at place
}

func enrol(t *testing.T, engine *strategy.Engine, pictures *gallery, number int, language string, seed uint64) *pupil {
	p := &pupil{t: t, teacher: teacher{
		lesson: lessons()[number-1], number: number, last: number == len(lessons()), engine: engine, pictures: pictures,
		voice: book.In(language), plain: seed%2 == 1, rng: rand.New(rand.NewPCG(seed, uint64(number))),
		secret: func(context.Context, game.Position) bool { return false },
	}}
	p.at = must(p.set(t.Context(), place{}))
	return p
}

// answers sorts what can be answered into right and wrong.
func (p *pupil) answers() (right, wrong []string) {
	sc := must(p.scene(p.t.Context(), p.at))
	if ask := p.steps[p.at.Step].ask; ask != nil {
		q := ask(sc)
		return []string{words.Number(q.right)}, slices.Delete(counting(len(q.options)-1), q.right, q.right+1)
	}
	for m := range sc.Position.Moves() {
		if slices.Contains(sc.WinningMoves, m) {
			right = append(right, heap.Format(m))
		} else {
			wrong = append(wrong, heap.Format(m))
		}
	}
	return right, wrong
}

func (p *pupil) say(answers ...string) {
	p.at = must(p.hear(p.t.Context(), readPlace(p.at.String()), answers[p.rng.IntN(len(answers))]))
}

var code = regexp.MustCompile("(?s)```.*?```|`.*?`")

// read checks the screen: about 60 words, all told, and no block wider than a phone.
func (p *pupil) read() string {
	const mostWords, widest = 65, 30
	m := must(p.show(p.t.Context(), "screen", p.at))
	prose := slices.DeleteFunc(strings.Fields(code.ReplaceAllString(m.Text, " ")), func(w string) bool { return !strings.ContainsFunc(w, unicode.IsLetter) })
	if len(prose) > mostWords || strings.Contains(m.Text, "<no value>") || len(m.Rows) < 2 && !p.at.Passed {
		p.t.Errorf("%d words and %d rows:\n%s", len(prose), len(m.Rows), m.Text)
	}
	for _, block := range code.FindAllString(m.Text, -1) {
		for line := range strings.SplitSeq(block, "\n") {
			if strings.HasPrefix(block, "```") && ui.Length(line) > widest {
				p.t.Errorf("too wide: %q", line)
			}
		}
	}
	text := m.Text + "\n"
	for _, row := range m.Rows {
		for _, b := range row.Buttons {
			text += "[" + b.Label + "]"
		}
		if row.Menu != nil {
			text += "[" + row.Menu.Placeholder + " ▾]"
		}
	}
	return text
}

// With -v this prints the English course: each step's first screen, and a refutation.
func TestEveryScreenIsShortAndEveryMistakeRefuted(t *testing.T) {
	engine, pictures := strategy.New(), newGallery()
	firstNamedIn := map[string]int{"Nim": 3, "graph": 4, "kernel": 4, "binary": 5, "XOR": 5, "misère": 7, "mex": 8, "value": 8, "split": 10}
	for _, language := range words.Languages() {
		for number := 1; number <= len(lessons()); number++ {
			for seed := range uint64(6) {
				p, printed := enrol(t, engine, pictures, number, language, seed), -1
				for !p.at.Passed {
					screens, at := p.read(), p.at
					right, wrong := p.answers()
					if len(wrong) > 0 {
						p.say(wrong...)
						refutation := p.read()
						if p.at.Passed || !strings.Contains(refutation, "❌") {
							t.Fatalf("a wrong answer to\n%s\nled to\n%s", screens, refutation)
						}
						screens += "\n" + refutation
						if p.say(""); p.at.Passed || p.at.Position == at.Position && !p.steps[at.Step].chained && at.Played == "" {
							t.Errorf("lesson %d goes from %v to %v after a mistake", number, at, p.at)
						}
						p.read()
					}
					for term, from := range firstNamedIn {
						if language == "en" && number < from && strings.Contains(screens, term) {
							t.Errorf("%q comes too early:\n%s", term, screens)
						}
					}
					if language == "en" && seed == 0 && printed != at.Step && testing.Verbose() {
						printed = at.Step
						fmt.Fprintln(t.Output(), screens)
					}
					p.at = at
					p.say(right...)
				}
				p.read()
			}
		}
	}
}

// A guesser starts at the last task, which alone passes a lesson, and has one try.
func TestGuessingRarelyPasses(t *testing.T) {
	const tries = 300
	engine := strategy.New()
	for number := 1; number <= len(lessons()); number++ {
		p, passes := enrol(t, engine, nil, number, "en", 1), 0
		for try := range tries {
			p.at = must(p.set(t.Context(), place{Step: len(p.steps) - 1, Retry: try%2 == 1}))
			for !p.at.Passed && p.at.Wrong == "" {
				right, wrong := p.answers()
				p.say(append(right, wrong...)...)
			}
			if p.at.Passed {
				passes++
			}
		}
		if t.Logf("lesson %d: %d of %d", number, passes, tries); passes*20 >= tries {
			t.Errorf("guessing passes lesson %d %d times in %d", number, passes, tries)
		}
	}
}

func TestThePictureShowsOnlyWhatThePupilHasMarked(t *testing.T) {
	for n, want := range []int{1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 2, 7: 2, 8: 2, 9: 3} {
		shown := slices.DeleteFunc(partlyMarked(book.In("en"), n).Nodes, func(n picture.Node) bool { return !n.Kernel })
		if len(shown) != want {
			t.Errorf("with %d boxes marked, the kernel shown is %v", n, shown)
		}
	}
}

func TestASecretIsAvoidedAndStopsNobody(t *testing.T) {
	p, secret := enrol(t, strategy.New(), nil, 1, "en", 1), "21 take 1-3"
	p.secret = func(_ context.Context, q game.Position) bool { return q.String() == secret }
	if at := must(p.set(t.Context(), place{Step: 4})); at.Position == secret {
		t.Error("the puzzle was set")
	}
	for _, secret = range []string{"17 take 1-3", "18 take 1-3", "19 take 1-3", "20 take 1-3", "23 take 1-3"} {
		for range 10 {
			if at, err := p.hear(t.Context(), place{Step: 4, Position: "23 take 1-3"}, "A3"); err != nil || at.Wrong != "" || at.Position == secret {
				t.Fatalf("with %s secret, the right move leads to %+v, %v", secret, at, err)
			}
		}
	}
	p.secret = func(context.Context, game.Position) bool { return true }
	if _, err := p.set(t.Context(), place{Step: 4}); err != nil {
		t.Errorf("with every position secret: %v", err)
	}
}
