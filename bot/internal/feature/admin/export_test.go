package admin

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"encoding/csv"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/internal/spreadsheet"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
	"github.com/nimbot/nimbot/referee/match"
)

func TestDatesAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"2026-03-25", " 2026/3/25", "25.03.2026", "25.\u00a03. 2026", "25/3/2026", "3/25/2026", "25 march 2026", "Mar 25, 2026", "2026-03-25 00:00:00"} {
		if got, err := parseDate(text); err != nil || !got.Equal(time.Date(2026, 3, 25, 0, 0, 0, 0, time.UTC)) {
			t.Errorf("%q is read as %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]error{"3/4/2026": errDateOrder, "2026-02-30": errNoDate, "25.3.26": errNoDate, "soon": errNoDate} {
		if _, err := parseDate(text); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}

func TestALargeExportIsZippedAndSplit(t *testing.T) {
	start := time.Date(2026, 3, 25, 0, 0, 0, 0, time.UTC)
	ended := func(i int) time.Time { return start.Add(time.Duration(i) * 100 * time.Millisecond) }
	endless := func(yield func(archive.Result, error) bool) {
		for i, more := 0, true; more; i++ {
			m := new(referee.Match)
			for range 40 { // so that few rows fill the file
				m.ID += rand.Text()
			}
			m.Games = []match.Game{{Ended: ended(i)}}
			more = yield(archive.Result{Match: m, Season: 1}, nil)
		}
	}
	message, err := exportPart(book.In("en"), endless, (*spreadsheet.Sheet).Full)
	if err != nil || len(message.Zip) > 10<<20 {
		t.Fatalf("%d bytes, %v", len(message.Zip), err)
	}
	archive, err := zip.NewReader(bytes.NewReader(message.Zip), int64(len(message.Zip)))
	if err != nil {
		t.Fatal(err)
	}
	file, err := archive.Open("nimbot-results.csv")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(file).ReadAll()
	games := len(rows) - 1
	if err != nil || games%10 != 0 || !strings.Contains(message.Text, "ZIP") || !strings.Contains(message.Text, ended(games).Format(time.DateTime)) {
		t.Errorf("%d games (%v), with the text %q", games, err, message.Text)
	}
}
