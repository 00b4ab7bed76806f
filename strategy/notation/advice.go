package notation

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// advised adds to the refusal of a text what was likely meant, in the terms of the game that it names.
func advised(text string, err error) error {
	e, ok := errors.AsType[*game.SyntaxError](err)
	r, unreadable := inPlainWords(text)
	if !ok || e.Fault == game.OtherGame {
		return err
	}
	replacing := func(with string) string { return positionIn(strings.Replace(scan.Normalize(text), e.Text, with, 1)) }
	if unreadable != nil {
		e.Suggestion = replacing(cmp.Or(e.Suggestion, e.Text))
		return e
	}
	if e.Example != "" && e.Fault == game.Unexpected { // the game has advised, but its word may also name a kind of Nim
		e.Suggestion = cmp.Or(e.Suggestion, replacing(e.Text+" nim"))
		return e
	}
	tokens := r.Tokens()
	if view := viewIn(tokens); view != nil {
		return view
	}
	if words := severalBoards(tokens); words != "" {
		return &game.SyntaxError{Fault: game.SeveralBoards, Text: words}
	}
	if label, rest := CutLabel(text); label.Weak && (e.Fault == game.Unexpected || e.Fault == game.MissingBreak || e.Fault == game.AmbiguousPosition) {
		if position := positionIn(rest); position != "" {
			if label.Number > 1 { // "20 - 1,3,4" is as likely a size and its takes
				position = ""
			}
			return &game.SyntaxError{Fault: game.NumberOrSize, Text: strings.TrimSpace(label.Text), Suggestion: position}
		}
	}
	if e.Fault == game.UnknownWord && e.Suggestion == "" {
		e.Suggestion = nearestWord(e.Text)
	}
	if e.Fault == game.UnknownWord || e.Fault == game.Unexpected || e.Fault == game.MissingBreak {
		e.Example = exampleFor(tokens, e.Suggestion)
	}
	if e.Example == "" && (e.Fault == game.UnknownWord && e.Text != "a" && e.Text != "s" || strings.ContainsAny(text, everyGame.Signs)) {
		for _, g := range games.All() {
			// Mere numbers do not tell their game.
			if reading, _ := g.Read(g.Name, scan.NewReader("")); g.Notation.Form == "" || reading.Shape != nil {
				continue
			}
			if position := positionIn(g.Name + " " + text); position != "" {
				return &game.SyntaxError{Fault: game.NameMissing, Suggestion: position}
			}
		}
	}
	return e
}

// positionIn returns the notation of the position that a text is, or "".
func positionIn(text string) string {
	line, err := new(parser).read(text)
	if _, unplayable := line.boards(); err != nil || unplayable != nil || !line.sized() {
		return ""
	}
	return line.String()
}

// exampleFor shows how to write the first game that is named, or misspelt, if it has a board of its own kind.
func exampleFor(tokens []scan.Token, suggestion string) string {
	for _, t := range tokens {
		if form := formOf(t.Text); form != "" {
			return form
		}
	}
	return formOf(suggestion)
}

// viewIn refuses a position that comes with the name of a view of its explanation: "2 2 graph".
func viewIn(tokens []scan.Token) error {
	i := len(tokens) - 1
	for i >= 0 && !tokens[i].Is("graph", "values", "working", "summary") {
		i--
	}
	if i < 0 {
		return nil
	}
	rest := slices.DeleteFunc(slices.Concat(tokens[:i], tokens[i+1:]), func(t scan.Token) bool { return t.Is("view", "--") || t.Text == "grundy" && i > 0 && t == tokens[i-1] })
	if position := positionIn(scan.Typed(rest)); position != "" {
		return &game.SyntaxError{Fault: game.ViewName, Text: tokens[i].Text, Suggestion: position}
	}
	return nil
}

// severalBoards returns the words by which a refused text lets one move take from more than one board.
func severalBoards(tokens []scan.Token) string {
	taking := false
	for i, t := range tokens {
		taking = taking || t.Is(heap.WordTake, "most", "upto", heap.WordNim)
		if !taking || i == 0 || !t.Is("heap", "heaps") {
			continue
		}
		before := tokens[i-1]
		if before.Is("each", "all") || t.Text == "heaps" && (before.Is("any", "more") || i == len(tokens)-1) {
			return scan.Typed(tokens[i-1 : i+1])
		}
	}
	return ""
}

// checkGame refuses a game that is known by name, but is none of [games.All].
func checkGame(tokens []scan.Token) error {
	for i, t := range tokens {
		switch n := mooreLength(tokens[i:]); {
		case t.Text == wordOther:
			return &game.SyntaxError{Fault: game.OtherGame, Text: t.Typed}
		case n > 0:
			return &game.SyntaxError{Fault: game.SeveralBoards, Text: scan.Typed(tokens[i : i+n])}
		}
	}
	return nil
}

// mooreLength counts the first tokens if they name Moore's Nim: "Nim_2", "Nim_{2}", "Nim2 3 4", "Nim(2) 3 4".
func mooreLength(tokens []scan.Token) int {
	at := func(i int) scan.Token {
		if i < len(tokens) {
			return tokens[i]
		}
		return scan.Token{Kind: scan.End}
	}
	index := func(i int) bool { return at(i).Kind == scan.Numeral && !strings.Contains(at(i).Text, ",") }
	switch {
	case at(0).Text == "moore":
		return 1
	case at(0).Text != heap.WordNim, at(1).Spaced:
	case at(1).Is("_", "^", "-") && !at(2).Spaced && (index(2) && at(3).Text != "-" || at(2).Is("k", "n")):
		return 3
	case at(1).Text == "_" && at(2).Opens() && at(4).Closes():
		return 5
	case at(1).Opens() && index(2) && at(3).Closes() && (at(4).Kind == scan.Numeral || at(4).Opens()):
		return 4
	case index(1) && (at(2).Kind == scan.Numeral || at(2).Opens() || at(2).Text == ":"):
		return 2
	}
	return 0
}
