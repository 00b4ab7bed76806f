package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

// releasedRows returns the tab-separated fields of each line in every release's file of a name.
func releasedRows(t *testing.T, name string) (rows [][]string) {
	t.Helper()
	files, _ := filepath.Glob("testdata/released/*/" + name)
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
		}
	}
	if len(rows) == 0 {
		t.Fatalf("no release has a file %s", name)
	}
	return rows
}

// Games are stored in the notation, so what a release printed must be read back with the same meaning.
func TestReleasedNotation(t *testing.T) {
	for _, row := range releasedRows(t, "notation.tsv") {
		kind, typed, wantPrinted, wantMeaning := row[0], row[1], row[2], row[3]
		for _, text := range []string{typed, wantPrinted} {
			if printed, meaning, err := readNotation(kind, text); err != nil || printed != wantPrinted || meaning != wantMeaning {
				t.Errorf("%s %q\n got %q: %s (%v)\nwant %q: %s", kind, text, printed, meaning, err, wantPrinted, wantMeaning)
			}
		}
	}
}

// readNotation returns how a text is printed, and what it means in terms that do not rest on that.
func readNotation(kind, text string) (printed, meaning string, err error) {
	switch kind {
	case "move":
		m, err := notation.ParseMove(game.Position{}, text)
		return heap.Format(m), fmt.Sprintf("board %d, take %d, leave %d", m.Board, heap.MoveOf(m).Take, heap.MoveOf(m).Leave), err
	case "rule":
		r, err := notation.ParseRule(text)
		var moves []string
		for m := range (game.Board{Size: 9, Rule: r}).Moves() {
			moves = append(moves, heap.Format(m))
		}
		return r.String(), "from 9: " + strings.Join(moves, " "), err
	case "setup":
		s, err := notation.ParseSetup(text)
		_, given := s.Position()
		return s.String(), fmt.Sprintf("given %t, mixed %t, misere %t", given, s.Mixed(), s.Misere()), err
	case "options": // a position, and what each of its moves leaves
		p, err := notation.Parse(text)
		var options []string
		for m := range p.Moves() {
			read, readErr := notation.ParseMove(p, p.FormatMove(m))
			after, playErr := p.Play(read)
			options, err = append(options, p.FormatMove(m)+" to "+after.String()), errors.Join(err, readErr, playErr)
		}
		slices.Sort(options)
		return p.String(), strings.Join(options, " | "), err
	case "game": // a position, and the moves played from it
		start, moves, _ := strings.Cut(text, " > ")
		p, err := notation.Parse(start)
		printed = p.String() + " >"
		for typed := range strings.SplitSeq(moves, " ") {
			var m game.Move
			if err == nil {
				m, err = notation.ParseMove(game.Position{}, typed)
			}
			if err == nil {
				p, err = p.Play(m)
			}
			printed += " " + heap.Format(m)
		}
		return printed, p.String(), err
	}
	p, err := notation.Parse(text)
	var sizes []int64
	for _, board := range p.Boards() {
		sizes = append(sizes, board.Size)
	}
	return p.String(), fmt.Sprintf("sizes %v, misere %t", sizes, p.Misere()), err
}

func TestReleasedJSONOfTheEngine(t *testing.T) {
	h := newHost(t)
	for _, row := range releasedRows(t, "json.tsv") {
		t.Log("bot", row[0])
		wantJSON(t, h.output(strings.Fields(row[0])...), row[1])
	}
}

// The export of a released database covers the other keys and values.
func TestReleasedJSONOfARunningBot(t *testing.T) {
	h := newHost(t)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	free.Close()
	h.start("HTTP_ADDR=" + free.Addr().String())
	h.answer(h.discord.As(ada, discordtest.Channel{ID: "95"}).Command("nim play", discordtest.Args{"game": "3 4 5"}))
	wantJSON(t, h.output("export"), `{"guild":null,"players":["71","bot:medium"],"moves":[],"status":"live","winner":null,"reason":null}`)

	url := "http://" + free.Addr().String() + "/healthz"
	h.awaitPage(url, `"gateway":"ok"`)
	page, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	var health json.RawMessage
	if err := json.NewDecoder(page.Body).Decode(&health); err != nil {
		t.Fatal(err)
	}
	wantJSON(t, health, `{"gateway":"ok","database":"ok"}`)
}

// wantJSON checks that got is want, but for keys that were added at any depth.
func wantJSON(t *testing.T, got []byte, want string) {
	t.Helper()
	var today, released any
	if json.Unmarshal(got, &today) != nil || json.Unmarshal([]byte(want), &released) != nil || !extends(today, released) {
		t.Errorf("a key is lost or has another value:\n got %s\nwant %s", strings.TrimSpace(string(got)), want)
	}
}

func extends(today, released any) bool {
	switch released := released.(type) {
	case map[string]any:
		object, ok := today.(map[string]any)
		for key, want := range released {
			got, has := object[key]
			ok = ok && has && extends(got, want)
		}
		return ok
	case []any:
		list, ok := today.([]any)
		ok = ok && len(list) == len(released)
		for i, want := range released {
			ok = ok && extends(list[i], want)
		}
		return ok
	}
	return today == released
}
