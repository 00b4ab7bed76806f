package notation

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// A Setup says how a match starts: from a given position, or from a deal under one rule or
// mixed ones. The zero Setup is a dealt game of Nim.
type Setup struct {
	given   game.Position // without boards for a deal
	rule    game.Rule     // nil for Nim
	anyRule string        // "mixed" or "surprise", if that stands for the rule
	misere  bool
}

// Given returns the setup that starts from p.
func Given(p game.Position) Setup { return Setup{given: p, misere: p.Misere()} }

// ParseSetup reads a position, or a deal: a rule without sizes, "mixed" or "surprise", each with an
// optional "misere". Blank text is a dealt game of Nim.
func ParseSetup(text string) (Setup, error) {
	line, err := Read(text)
	if err != nil {
		return Setup{}, err
	}
	if line.sized() || len(line.groups) > 1 {
		p, err := line.position()
		return Given(p), err
	}
	s := Setup{misere: line.Misere}
	for _, g := range line.groups {
		if g.leavesRule() {
			s.anyRule = g.name
		} else if g.rule != heap.NimRule {
			s.rule = g.rule
		}
	}
	return s, nil
}

// Position returns the given position, or false for a deal.
func (s Setup) Position() (game.Position, bool) { return s.given, s.given.Len() > 0 }

// Rule returns the rule of a deal that is not mixed. For any other setup it is Nim.
func (s Setup) Rule() game.Rule { return cmp.Or(s.rule, heap.NimRule) }

// Mixed reports whether the setup is a deal that also draws the rules.
func (s Setup) Mixed() bool { return s.anyRule != "" }

// Surprise reports whether it draws the game too.
func (s Setup) Surprise() bool { return s.anyRule == WordSurprise }

// Drawn returns the setup, or for a surprise that of a game drawn by lot.
func (s Setup) Drawn(rng *rand.Rand) Setup {
	if !s.Surprise() {
		return s
	}
	all := games.Deals()
	drawn, _ := ParseSetup(all[rng.IntN(len(all))]) // a test reads them all
	drawn.misere = s.misere
	return drawn
}

// Revealed returns the setup, or for a surprise that of the game which a position was dealt from.
func (s Setup) Revealed(dealt game.Position) Setup {
	if !s.Surprise() {
		return s
	}
	first := dealt.Board(0).Rule
	if slices.ContainsFunc(dealt.Boards(), func(b game.Board) bool { return b.Rule != first }) {
		return Setup{anyRule: wordMixed, misere: s.misere}
	}
	revealed, _ := ParseSetup(first.String()) // that is the notation of its deal
	revealed.misere = s.misere
	return revealed
}

// Misere reports whether whoever cannot move wins.
func (s Setup) Misere() bool { return s.misere }

// String returns the canonical notation, which [ParseSetup] reads back.
func (s Setup) String() string {
	if p, ok := s.Position(); ok {
		return p.String()
	}
	text := cmp.Or(s.anyRule, s.Rule().String())
	if s.misere {
		text += " " + game.WordMisere
	}
	return text
}

// Rated reports whether a rated match may start so: from a deal that no player can prepare for.
func (s Setup) Rated() bool {
	text := s.String()
	return text == wordMixed || text == WordSurprise || slices.Contains(s.Rule().Game().Rated, text)
}

// Draw draws the boards of a deal that is no surprise, as [game.Definition.Deal] does.
func (s Setup) Draw(round int, rng *rand.Rand) []game.Board {
	if s.Mixed() {
		return heap.DealMixed(rng)
	}
	return s.Rule().Game().Deal(s.Rule(), round, rng)
}
