package notation

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// ProblemWords may stand before a problem's number. They are the alternatives of a regular expression.
const ProblemWords = `problem|exercise|task|question|position|puzzle|ex|no|nr|q|` +
	`zadanie|zad|[ćc]wiczenie|pozycja|pytanie|[úu]loha|[úu]kol|p[řr][íi]klad|p[řr]|cvi[čc]en[íi]|pozice|ot[áa]zka`

// A Label is the bullet or the number that a list puts before a line.
type Label struct {
	Text   string // with plain spaces; blank if there is none
	Number int    // 0 for a bullet or a letter
	Weak   bool   // it may also be a size, as "20:" may
}

var (
	bullet = scan.Pattern(`^\s*(?:[-*+–—>]\s|[•◦▪▫‣⁃·●○■□☐➤➢→✓①-⑳\x{F000}-\x{F0FF}])?\s*`) // the last are Word's
	// A dot before a digit is no label's: "0.77" is an octal code.
	plainLabel = scan.Pattern(`(?i)^(?:` +
		`(?:` + ProblemWords + `|game|gra|hra)\.?\s*#?(\d+)[a-z]?(?:\.\s|[:)]|\s[-–—]\s)` +
		`|#(\d+)[.:)]?\s` +
		`|([1-9]\d{0,2})(?:\.\d+)*[a-z]?(?:\.?\)|\.\s|\.$)` +
		`|(?:[a-z]|[ivx]{2,4})(?:\)|\.\s)|\((?:[a-z]|[ivx]{2,4})\))\s*`)
	tightLabel = scan.Pattern(`^([1-9]\d{0,2})\.\pL`)
	weakLabel  = scan.Pattern(`^(?:\((\d{1,3})\)|\[(\d{1,3})\]|(\d{1,3}):|(\d{1,3})\s+[-–—]\s)\s*`)
	// In these the mark parts sizes: "1 - 3 - 5", "position 2:6:7", "②⑥⑦".
	chainedSizes = scan.Pattern(`^\D*(?:\d+\s+[-–—]\s+\d+\s+[-–—]\s+\d|\d+:\s*\d+:\s*\d|[①-⑳].*[①-⑳])`)
)

// CutLabel takes the label off a line.
func CutLabel(line string) (l Label, rest string) {
	// Labels are sought in a copy with plain spaces. The rest keeps its own, since a no-break space may group digits.
	plain := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return ' '
		}
		return r
	}, line)
	if !strings.ContainsFunc(plain, mayMarkLabel) && !strings.Contains(plain, "- ") || chainedSizes().MatchString(plain) {
		return Label{}, line
	}
	rest = plain[len(bullet().FindString(plain)):]
	if m := plainLabel().FindStringSubmatch(rest); m != nil {
		l.Number, rest = numberIn(m), rest[len(m[0]):]
	} else if m := tightLabel().FindStringSubmatch(rest); m != nil {
		l.Number, rest = numberIn(m), rest[len(m[1])+1:]
	} else if m := weakLabel().FindStringSubmatch(rest); m != nil {
		l.Number, l.Weak, rest = numberIn(m), true, rest[len(m[0]):]
	}
	if l.Text = strings.TrimLeft(plain[:len(plain)-len(rest)], " "); l.Text == "" {
		return Label{}, line
	}
	typed := []rune(line)
	return l, string(typed[len(typed)-len([]rune(rest)):])
}

// mayMarkLabel is false for all that most stored positions hold, which spares them the patterns.
func mayMarkLabel(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" ,;-", r)
}

// numberIn returns the number in the one group of a label's pattern that matched, or 0.
func numberIn(groups []string) int {
	n, _ := strconv.Atoi(strings.Join(groups[1:], ""))
	return n
}
