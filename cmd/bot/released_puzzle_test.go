package main

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
)

func TestAnUpgradeAtNoonGivesNoSecondPuzzleAttempt(t *testing.T) {
	const day = 24 * time.Hour
	if left := time.Until(time.Now().Truncate(day).Add(day)); left < 30*time.Second {
		time.Sleep(left)
	}
	h, today := newHost(t), time.Now().Unix()/int64(day.Seconds())
	file := filepath.Join(h.dir, "nimbot.db")
	h.install("testdata/released/schema1.db")
	moveAnswersTo(t, file, today)
	h.start()

	press := func(on discordtest.Message, id string, want ...string) discordtest.Message {
		t.Helper()
		data := json.RawMessage(fmt.Sprintf(`{"component_type":2,"custom_id":%q}`, id))
		m := h.answer(h.discord.As(ada, channel).Raw(discordtest.ComponentInteraction, on.ID, data))
		for _, text := range want {
			if !strings.Contains(visible(m.Content), text) {
				t.Errorf("want %q in:\n%s", text, m.Content)
			}
		}
		return m
	}
	m := h.answer(h.discord.As(ada, channel).Command("nim help", nil))
	for _, answer := range []string{"none", "A1"} { // one of them is wrong, but her stored answer stands
		m = press(m, fmt.Sprintf("solve:%d:0:0:%s", today, answer), "🟩⬜⬜", "Streak: **3** days")
	}
	m = press(m, "puzzle::0:0:", "2 of 3", "Streak: **3** days")
	press(m, fmt.Sprintf("brag:%d:0:0:", today), "🟩⬜⬜", "Streak: **3** days")
	h.output("verify")
}

// moveAnswersTo makes a day the last on which puzzles were answered in a released database.
func moveAnswersTo(t *testing.T, file string, day int64) {
	t.Helper()
	db, err := sql.Open("sqlite", file)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var last int64
	if err := db.QueryRowContext(t.Context(), `SELECT MAX(day) FROM answers`).Scan(&last); err != nil {
		t.Fatal(err)
	}
	for _, statement := range []string{
		// By way of negative days, so that no two rows share a key meanwhile.
		`UPDATE answers SET day = -(day + $1)`, `UPDATE entries SET day = -(day + $1)`,
		`UPDATE answers SET day = -day`, `UPDATE entries SET day = -day`,
		`UPDATE standings SET puzzle_day = puzzle_day + $1 WHERE puzzles > 0`,
		`UPDATE scores SET lapses_at = lapses_at + $1 * 86400000 WHERE board = 'puzzle'`,
	} {
		if _, err := db.ExecContext(t.Context(), statement, day-last); err != nil {
			t.Fatal(err)
		}
	}
}
