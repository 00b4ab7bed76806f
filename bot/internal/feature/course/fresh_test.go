package course

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestAFailedTableStartsOverUnderAnotherRule(t *testing.T) {
	p := enrol(t, strategy.New(), nil, 8, "en", 1)
	p.at = must(p.set(t.Context(), place{Step: len(p.steps) - 1}))
	rule := func() game.Rule { return must(notation.Parse(p.at.Position)).Board(0).Rule }
	for range 50 {
		failed := rule()
		right, _ := p.answers()
		p.say(right...)
		_, wrong := p.answers()
		p.say(wrong...)
		if p.say(""); p.at.Round != 0 || rule() == failed {
			t.Fatalf("a mistake under %v leads to %v", failed, p.at)
		}
	}
}

// Splits multiply the boards, and a lesson has no form to fall back on when the controls do not fit.
func TestSplitsNeverLeaveThePupilWithoutAMove(t *testing.T) {
	engine := strategy.New()
	for seed := range uint64(100) {
		p := enrol(t, engine, nil, 10, "en", seed)
		p.at = must(p.set(t.Context(), place{Step: len(p.steps) - 1}))
		for !p.at.Passed {
			if rows := len(must(p.show(t.Context(), "screen", p.at)).Rows); rows < 2 || rows > 5 {
				t.Fatalf("%s has %d rows of controls", p.at.Position, rows)
			}
			right, _ := p.answers()
			p.say(right...)
		}
	}
}

func TestAMistakeSkipsNoNamedPosition(t *testing.T) {
	p := enrol(t, strategy.New(), nil, 9, "en", 1)
	p.at = must(p.set(t.Context(), place{Step: 3}))
	_, wrong := p.answers()
	p.say(wrong...)
	p.say("")
	right, _ := p.answers()
	if p.say(right...); p.at.Position != "17 18 19 take 1-4" {
		t.Errorf("after a mistake on 16 17 18 comes %s", p.at.Position)
	}
}

func TestScreensExplainThemselves(t *testing.T) {
	for _, c := range []struct {
		lesson int
		at     place
		want   string
	}{
		{1, place{Step: 4, Position: "21 take 1-3"}, "continues the same board"},
		{1, place{Step: 4, Position: "3 take 1-3", Played: "A1", PlayedOn: 4}, "Each ✕"},
		{1, place{Step: 4, Position: "3 take 1-3", Played: "A1", PlayedOn: 4}, "[−1][−2][−3]"},
		{1, place{Step: 2, Round: 1, Position: "6 take 1-3", Praise: "beaten"}, "game 2 of 2"},
		{7, place{Step: 3, Position: "2 3 misere", Played: "A1", PlayedOn: 3}, "The last token loses"},
	} {
		p := enrol(t, strategy.New(), nil, c.lesson, "en", 0)
		if p.at = c.at; !strings.Contains(p.read(), c.want) {
			t.Errorf("no %q in:\n%s", c.want, p.read())
		}
	}
}
