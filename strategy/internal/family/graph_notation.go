package family

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const (
	wordGraph        = "graph"
	maxNodes         = 2000
	maxNodeLength    = 16
	graphPunctuation = ",;:(){}[]\".!?**\n"
)

// ArrowHeads are the marks that end an arrow.
const ArrowHeads = ">→⇒⟶➡➔➜"

// The parts of a graph's text. A name is letters and digits, of any script; a chain is "a>b" or "a -> b -> c".
// After a chain, ",d" is one more target of its last arrow, unless another chain starts there.
const (
	nodePattern  = `[\pL\d]+`
	chainPattern = nodePattern + `(?:[ \x{2009}]*(?:-*>|=>|[→⇒⟶➡➔➜])[ \x{2009}]*` + nodePattern + `)+`
	gapPattern   = `[\s\x{2009},;:(){}\[\]"]`
	startPattern = `(?:(?:start(?:ing|s)?|token) )?(?:at|on|from|start|w|na|od|z|v)[ :=]+`
)

var startWords = []string{"start", "starting", "starts", "token"}

// FindGraphs finds the arrows and the start of each graph, as the group of a match. They must be kept from
// translation, since any word can name a node.
func FindGraphs(text string) [][]int {
	if !strings.Contains(text, wordGraph) && !strings.Contains(text, "graf") {
		return nil // the pattern is slow to compile and to run
	}
	return graphText().FindAllStringSubmatchIndex(text, -1)
}

var graphText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:(?:di)?graph|graf)(?: game)?` + gapPattern + `+(` + chainPattern +
		`(?:(?:` + gapPattern + `| and )+` + chainPattern + `|,` + nodePattern + `)*(?:` + gapPattern + `+` + startPattern + nodePattern + `)?)`)
})

var graphFamily = Family{
	Words:    []string{wordGraph},
	Form:     "graph a>b a>c b>c",
	Examples: []string{"graph a>b a>c b>c c>d", "graph one>i one>2 i>2 i>at 2>at take>one at take"},
	Read:     readGraph,
}

func readGraph(word string, r *scan.Reader) (Reading, error) {
	if word != wordGraph {
		return Reading{}, nil
	}
	reading := Reading{Name: word, Rule: graph{}}
	for t := r.Peek(0); !endsBoard(t) || r.Peek(1).Kind == scan.Verbatim; t = r.Peek(0) {
		switch r.Next(); {
		case t.Kind == scan.Verbatim:
			g, err := parseGraph(t)
			if err != nil {
				return Reading{}, err
			}
			reading.Rule, reading.Sizes = g, []int64{1}
		case t.Is("game", "of") && reading.Sizes == nil:
		case !strings.Contains(graphPunctuation, t.Text):
			return Reading{}, &scan.Error{Problem: scan.NotAGraph, Text: t.Typed}
		}
	}
	return reading, nil
}

// parseGraph reads what [FindGraphs] found. The last name is the start if no arrow leads to it.
func parseGraph(t scan.Token) (graph, error) {
	var arrows []arrow
	var last, start string
	names, spellings := namesIn(t), map[string]string{}
	for i, n := range names {
		if utf8.RuneCountInString(n.plain) > maxNodeLength {
			return graph{}, &scan.Error{Problem: scan.NameTooLong, Text: n.typed, Limit: maxNodeLength}
		}
		switch leaves := i+1 < len(names) && strings.ContainsAny(names[i+1].gap, ArrowHeads); {
		case strings.ContainsAny(n.gap, ArrowHeads):
			arrows = append(arrows, arrow{last, n.typed})
		case leaves:
		case n.gap == "," && n.plain == WordMisere:
			return graph{}, &scan.Error{Problem: scan.NotAGraph, Text: "," + n.typed}
		case n.gap == "," && start == "" && (i+3 != len(names) || !slices.Contains(startWords, n.plain)): // but for ",start at b"
			arrows = append(arrows, arrow{arrows[len(arrows)-1].from, n.typed})
		default:
			start = n.plain
			continue
		}
		// Moves are read without case and accents, so those cannot tell two nodes apart.
		if other, seen := spellings[n.plain]; seen && other != n.typed {
			return graph{}, &scan.Error{Problem: scan.SameNode, Text: other + ", " + n.typed}
		}
		spellings[n.plain], last, start = n.typed, n.typed, ""
	}
	g, err := newGraph(arrows)
	if err == nil && start != "" {
		g.at, err = g.find(start)
	}
	return g, err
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
func newGraph(arrows []arrow) (graph, error) {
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
			return graph{}, &scan.Error{Problem: scan.TooManyNodes, Limit: maxNodes}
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
		return graph{}, &scan.Error{Problem: scan.Cycle, Text: strings.Join(path, ">")}
	}
	packed, longest := make([]string, len(names)), make([]rune, len(names))
	for _, node := range order {
		var successors []rune
		for _, to := range next[node] {
			successors, longest[node] = append(successors, rune(to+1)), max(longest[node], longest[to]+1)
		}
		packed[node] = string(successors)
	}
	return graph{
		arrows: strings.Join(written, " "), names: strings.Join(names, " "),
		next: strings.Join(packed, nodeBreak), longest: string(longest),
	}, nil
}

func (g graph) find(name string) (int, error) {
	node := slices.IndexFunc(g.nodes(), func(known string) bool { return scan.Normalize(known) == name })
	if node < 0 {
		return 0, &scan.Error{Problem: scan.NoSuchNode, Text: name}
	}
	return node, nil
}

func (g graph) Write(Board) string {
	if g.at == 0 {
		return wordGraph + " " + g.arrows
	}
	return wordGraph + " " + g.arrows + " at " + g.nodes()[g.at]
}

func (g graph) WriteMove(m Move) string {
	if m.Take < 1 || m.Take > int64(g.count()) {
		return ":?"
	}
	return ":" + g.nodes()[m.Take-1]
}

// ReadMove reads "A:c", "A c", "A->c" and "A to c".
func (g graph) ReadMove(r *scan.Reader) (Move, error) {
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
		return Move{}, &scan.Error{Problem: scan.NotAMove, Text: strings.TrimSpace(r.Text)}
	}
	node, err := g.find(names[0])
	return Move{Board: board, Take: int64(node + 1)}, err
}
