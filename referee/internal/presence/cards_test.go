package presence

import (
	"context"
	"fmt"
	"testing"
	"time"
)

func TestACrowdOfDueCardsHoldsUpNoClock(t *testing.T) {
	onMachine(t, "10,000", func(m *machine) {
		const insert = `INSERT INTO cards (id, kind, guild_id, lane, channel_id, locale, deadline, drawn_at) `
		m.db.Exec(m.T, `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000) `+
			insert+`SELECT CAST(i AS TEXT), '', '', 0, '', '', 1, 0 FROM n`)
		m.db.Exec(m.T, insert+`VALUES ('later', '', '', 0, '', '', $1, 0)`, m.now().Add(3*time.Second).UnixMilli())
		m.turn("match")
		p, began, handed := m.process(), time.Now(), make(map[string]time.Duration)
		p.CardDue = func(_ context.Context, id string) error {
			if _, again := handed[id]; !again {
				handed[id] = time.Since(began)
			}
			time.Sleep(10 * time.Millisecond)
			return nil
		}
		for range 5 {
			sweeping := time.Now()
			m.ok(p.Timekeeper(whole).Sweep(m.Context()))
			if took := time.Since(sweeping); took > 300*time.Millisecond {
				m.Fatalf("a sweep took %v", took)
			}
			time.Sleep(time.Until(sweeping.Add(time.Second)))
		}
		if handed["later"] != 3*time.Second {
			m.Errorf("the card due after 3s was handed over after %v", handed["later"])
		}
	})
}

func TestCardsThatKeepFailingStarveNoOther(t *testing.T) {
	for name, broken := range map[string]struct {
		cards int
		takes time.Duration
	}{"many": {mostCards + 1, 0}, "stuck": {3, time.Hour}} {
		onMachine(t, name, func(m *machine) {
			m.db.Exec(m.T, fmt.Sprintf(`WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
				INSERT INTO cards (id, kind, guild_id, lane, channel_id, locale, deadline, drawn_at)
				SELECT CAST(i AS TEXT), '', '', 0, '', '', i + 1, 0 FROM n`, broken.cards))
			p, reached := m.process(), false
			p.CardDue = func(ctx context.Context, id string) error {
				if id == "0" { // the oldest, and so the last in line
					reached = true
					return nil
				}
				ctx, cancel := context.WithTimeout(ctx, broken.takes)
				defer cancel()
				<-ctx.Done()
				return ctx.Err()
			}
			for range 4 {
				began := time.Now()
				if err := p.Timekeeper(whole).Sweep(m.Context()); err == nil {
					m.Error("the sweep reports no failure")
				}
				if took := time.Since(began); took+time.Second >= longestGap {
					m.Errorf("a sweep took %v, which passes for downtime", took)
				}
				time.Sleep(time.Second)
			}
			if !reached {
				m.Error("the sound card never had its turn")
			}
		})
	}
}
