package graph

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const (
	maxNodes         = 2000
	maxNodeLength    = 16
	graphPunctuation = ",;:(){}[]\".!?**\n"
)

// arrowHeads are the marks that end an arrow.
const arrowHeads = ">→⇒⟶➡➔➜"

// The parts of a graph's text. A name is letters and digits, of any script; a chain is "a>b" or "a -> b -> c".
// After a chain, ",d" is one more target of its last arrow, unless another chain starts there.
const (
	nodePattern  = `[\pL\d]+`
	chainPattern = nodePattern + `(?:[ \x{2009}]*(?:-*>|=>|[→⇒⟶➡➔➜])[ \x{2009}]*` + nodePattern + `)+`
	morePattern  = `(?:,` + nodePattern + `)*`
	gapPattern   = `[\s\x{2009},;:(){}\[\]"]`
	startPattern = `(?:(?:start(?:ing|s)?|token) )?(?:at|on|from|start|w|na|od|z|v)[ :=]+`
)

var startWords = []string{"start", "starting", "starts", "token"}

// findGraphs finds the arrows and the start of each graph, as the group of a match. They must be kept from
// translation, since any word can name a node.
func findGraphs(text string) [][]int {
	if !strings.Contains(text, gameName) && !strings.Contains(text, "graf") {
		return nil // the pattern is slow to compile and to run
	}
	return graphText().FindAllStringSubmatchIndex(text, -1)
}

var graphText = scan.Pattern(`\b(?:(?:di)?graph|graf)(?: game)?` + gapPattern + `+(` + chainPattern +
	`(?:` + morePattern + `(?:` + gapPattern + `| and )+` + chainPattern + `)*(?:` + morePattern + gapPattern + `+` + startPattern + nodePattern + `|` + morePattern + `))`)

func read(word string, r *scan.Reader) (game.Reading, error) {
	reading := game.Reading{Name: word, Rule: Graph{}}
	for t := r.Peek(0); !t.EndsBoard() || r.Peek(1).Kind == scan.Verbatim; t = r.Peek(0) {
		switch r.Next(); {
		case t.Kind == scan.Verbatim:
			g, err := parseGraph(t)
			if err != nil {
				return game.Reading{}, err
			}
			reading.Rule, reading.Sizes = g, []int64{1}
		case t.Is("game", "of") && reading.Sizes == nil:
		case !strings.Contains(graphPunctuation, t.Text):
			return game.Reading{}, &game.SyntaxError{Fault: NotAGraph, Text: t.Typed}
		}
	}
	return reading, nil
}

// parseGraph reads what [findGraphs] found. The last name is the start if no arrow leads to it.
func parseGraph(t scan.Token) (Graph, error) {
	var arrows []arrow
	var last, start string
	names, spellings := namesIn(t), map[string]string{}
	for i, n := range names {
		if utf8.RuneCountInString(n.plain) > maxNodeLength {
			return Graph{}, &game.SyntaxError{Fault: NameTooLong, Text: n.typed, Limit: maxNodeLength}
		}
		switch leaves := i+1 < len(names) && strings.ContainsAny(names[i+1].gap, arrowHeads); {
		case strings.ContainsAny(n.gap, arrowHeads):
			arrows = append(arrows, arrow{last, n.typed})
		case leaves:
		case n.gap == "," && start == "" && !startsAt(names[i:]):
			// A word that no arrow names may as well be a rule: "a>b,normal".
			if len(n.plain) > 2 && !strings.ContainsFunc(n.plain, unicode.IsDigit) && !slices.ContainsFunc(slices.Concat(names[:i], names[i+1:]), func(m name) bool { return m.plain == n.plain }) {
				return Graph{}, &game.SyntaxError{Fault: NotAGraph, Text: "," + n.typed}
			}
			arrows = append(arrows, arrow{arrows[len(arrows)-1].from, n.typed})
		default:
			start = n.plain
			continue
		}
		// Moves are read without case and accents, so those cannot tell two nodes apart.
		if other, seen := spellings[n.plain]; seen && other != n.typed {
			return Graph{}, &game.SyntaxError{Fault: SameNode, Text: other + ", " + n.typed}
		}
		spellings[n.plain], last, start = n.typed, n.typed, ""
	}
	g, err := newGraph(arrows)
	if err == nil && start != "" {
		g.at, err = g.find(start)
	}
	return g, err
}

// startsAt reports whether the last names of a graph say where the token starts: "at b", "start at b".
func startsAt(last []name) bool {
	return len(last) == 2 && last[1].gap != "," || len(last) == 3 && slices.Contains(startWords, last[0].plain)
}

// A name is a word in a graph's text, with the marks before it.
type name struct{ gap, plain, typed string }

// namesIn returns the names in a graph's text. One that was typed with more than letters and digits gets its plain form.
func namesIn(t scan.Token) (names []name) {
	typed := strings.FieldsFunc(t.Typed, func(r rune) bool { return !inName(r) && !unicode.In(r, unicode.Mn, unicode.Cf) })
	typed = slices.DeleteFunc(typed, func(s string) bool { return !strings.ContainsFunc(s, inName) })
	outside := func(r rune) bool { return !inName(r) }
	for text := t.Text; text != ""; {
		rest := strings.TrimLeftFunc(text, outside)
		after := strings.TrimLeftFunc(rest, inName)
		n := name{gap: text[:len(text)-len(rest)], plain: rest[:len(rest)-len(after)]}
		n.typed = n.plain
		if i := len(names); i < len(typed) {
			if spelling := norm.NFC.String(typed[i]); scan.Normalize(spelling) == n.plain && !strings.ContainsFunc(spelling, outside) {
				n.typed = spelling
			}
		}
		names, text = append(names, n), after
	}
	return names
}

func inName(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

type arrow struct{ from, to string }

// newGraph puts the token on the first node named. It drops repeated arrows, and refuses a cycle.
func newGraph(arrows []arrow) (Graph, error) {
	var names, written []string
	var next [][]int
	indexes := map[string]int{}
	index := func(name string) int {
		if _, known := indexes[name]; !known {
			indexes[name], names, next = len(names), append(names, name), append(next, nil)
		}
		return indexes[name]
	}
	for _, a := range arrows {
		from, to := index(a.from), index(a.to)
		if len(names) > maxNodes {
			return Graph{}, &game.SyntaxError{Fault: TooManyNodes, Limit: maxNodes}
		}
		if i, repeated := slices.BinarySearch(next[from], to); !repeated {
			next[from], written = slices.Insert(next[from], i, to), append(written, a.from+">"+a.to)
		}
	}
	order, cycle := sinksFirst(next)
	if cycle != nil {
		path := make([]string, len(cycle))
		for i, node := range cycle {
			path[i] = names[node]
		}
		return Graph{}, &game.SyntaxError{Fault: Cycle, Text: strings.Join(path, ">")}
	}
	packed, longest := make([]string, len(names)), make([]rune, len(names))
	for _, node := range order {
		var successors []rune
		for _, to := range next[node] {
			successors, longest[node] = append(successors, rune(to+1)), max(longest[node], longest[to]+1)
		}
		packed[node] = string(successors)
	}
	return Graph{
		arrows: strings.Join(written, " "), names: strings.Join(names, " "),
		next: strings.Join(packed, nodeBreak), longest: string(longest),
	}, nil
}

func (g Graph) find(name string) (int, error) {
	node := slices.IndexFunc(g.nodes(), func(known string) bool { return scan.Normalize(known) == name })
	if node < 0 {
		return 0, &game.SyntaxError{Fault: NoSuchNode, Text: name}
	}
	return node, nil
}

func (g Graph) Write(game.Board) string {
	if g.at == 0 {
		return gameName + " " + g.arrows
	}
	return gameName + " " + g.arrows + " at " + g.nodes()[g.at]
}

func (g Graph) WriteMove(move game.Move) string {
	m := MoveOf(move)
	if m.Node < 1 || m.Node > int64(g.count()) {
		return ":?"
	}
	return ":" + g.nodes()[m.Node-1]
}

// ReadMove reads "A:c", "A c", "A->c" and "A to c".
func (g Graph) ReadMove(r *scan.Reader) (game.Move, error) {
	board := int(r.Next().Text[0] - 'a')
	var text strings.Builder
	for t := r.Next(); t.Kind != scan.End; t = r.Next() {
		if t.Spaced {
			text.WriteByte(' ')
		}
		text.WriteString(t.Typed)
	}
	names := strings.FieldsFunc(text.String(), func(r rune) bool { return !inName(r) })
	if len(names) == 2 && slices.Contains([]string{"to", "do", "na"}, names[0]) {
		names = names[1:]
	}
	if len(names) != 1 {
		return game.Move{}, game.Unreadable(r)
	}
	node, err := g.find(names[0])
	return Move{int64(node + 1)}.On(board), err
}
