package octal

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var heavy = flag.Bool("heavy", false, "also check the reference entries that take seconds")

// lightSize is the most values that are computed without the -heavy flag.
const lightSize = 21_000

func TestReference(t *testing.T) {
	dir := os.Getenv("NIMBOT_TEST_DATA")
	if dir == "" {
		t.Skip("NIMBOT_TEST_DATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "reference", "grundy.json"))
	if err != nil {
		t.Fatal(err)
	}
	var ref struct {
		Sequences []struct {
			Rule              string
			Values            []value
			Preperiod, Period int64
		}
		Values []struct {
			Rule         string
			Size, Grundy int64
		}
	}
	if err := json.Unmarshal(data, &ref); err != nil {
		t.Fatal(err)
	}

	tables := map[string]*Table{"grundy": grundysGame.Start()}
	// extend returns nil for a rule that does not split, or work that is too heavy.
	extend := func(rule string, n int64) *Table {
		if code, ok := strings.CutPrefix(rule, "octal "); ok && tables[rule] == nil {
			tables[rule] = Rule{Digits: code[:1] + strings.TrimRight(code[2:], "0")}.Start()
		}
		if tables[rule] == nil || !*heavy && n > lightSize && tables[rule].Length() <= n {
			return nil
		}
		tables[rule] = tables[rule].Extend(t.Context(), n)
		return tables[rule]
	}
	for _, s := range ref.Sequences {
		if table := extend(s.Rule, int64(len(s.Values))); table != nil {
			checkValues(t, table, s.Values)
		}
		if table := extend(s.Rule, 2*(s.Preperiod+s.Period)+20); table != nil && s.Period != 0 {
			if start, period := table.Period.Preperiod, table.Period.Length; start != s.Preperiod || period != s.Period {
				t.Errorf("%s: period %d from %d, want %d from %d", s.Rule, period, start, s.Period, s.Preperiod)
			}
		}
	}
	for _, v := range ref.Values {
		if table := extend(v.Rule, v.Size); table != nil && (table.Length() <= v.Size || table.Value(v.Size) != v.Grundy) {
			t.Errorf("%s: size %d does not have value %d", v.Rule, v.Size, v.Grundy)
		}
	}
}
