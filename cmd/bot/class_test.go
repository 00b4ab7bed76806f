package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// answerAll opens a card's sheet, and gives an answer a second. It returns how long each press took.
func (h *host) answerAll(pupil discordtest.Actor, card discordtest.Message) (waits []time.Duration, err error) {
	for shown := card; len(shown.Rows) > 0; time.Sleep(time.Second) {
		began := time.Now()
		controls := shown.Components()
		oneTap := slices.IndexFunc(controls, func(c discordtest.Component) bool { return c.Label == "No winning move" })
		in, err := pupil.Press(shown, controls[max(0, oneTap)].CustomID)
		if err != nil {
			return nil, err
		}
		outcome, err := in.Wait(h.ctx)
		if err != nil {
			return nil, err
		}
		shown, waits = outcome.Message, append(waits, time.Since(began))
	}
	if len(waits) != 11 {
		return nil, fmt.Errorf("a sheet ended after %d presses", len(waits))
	}
	return waits, nil
}

// playBeside keeps some games against the bot going. Its result ends them, and returns how long each move took.
func (h *host) playBeside(games int) (stop func() []time.Duration) {
	var players errgroup.Group
	var over atomic.Bool
	moves := make([][]time.Duration, games)
	for i := range games {
		players.Go(func() error {
			for n := i; !over.Load(); n += games {
				d := h.newDuel(n)
				if err := challengeNimbot(d); err != nil {
					return err
				}
				waits, err := d.finish(rand.New(rand.NewPCG(uint64(n), 0)))
				if moves[i] = append(moves[i], waits...); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return func() []time.Duration {
		over.Store(true)
		if err := players.Wait(); err != nil {
			h.t.Fatal(err)
		}
		return slices.Concat(moves...)
	}
}

func BenchmarkClass(b *testing.B) {
	const pupils, games, arrival = 500, 4, 45 * time.Second
	room := discordtest.Channel{ID: "900", GuildID: "800"}
	for b.Loop() {
		h := newBenchHost(b)
		h.start()
		posed := duel{host: h}
		if err := posed.see(h.discord.As(discordtest.User{ID: "1", Name: "Ada"}, room).Command("nim pose", discordtest.Args{
			"positions": "1 2 40|33 33|50 take 1-3|27 28 29 take 1-4|22 kayles|chomp 2x12|wythoff 20 30|1 3 25 misere|take 1-4|nim",
		})); err != nil {
			b.Fatal(err)
		}
		var class errgroup.Group
		answers, began, stop := make([][]time.Duration, pupils), time.Now(), h.playBeside(games)
		for i := range pupils {
			class.Go(func() (err error) {
				time.Sleep(arrival * time.Duration(i) / pupils)
				answers[i], err = h.answerAll(h.discord.As(discordtest.User{ID: fmt.Sprint(1000 + i), Name: fmt.Sprint("Pupil ", i)}, room), posed.board)
				return err
			})
		}
		err := class.Wait()
		took, moves := time.Since(began), stop()
		if err != nil {
			b.Fatal(err)
		}
		var card discordtest.Message
		err = h.discord.WaitUntil(h.ctx, func() bool {
			card, _ = h.discord.Message(posed.board.ID)
			return strings.Contains(card.Content, "**5000**")
		})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(took.Seconds(), "s")
		b.ReportMetric(slices.Max(slices.Concat(answers...)).Seconds()*1e3, "longest-answer-ms")
		b.ReportMetric(slices.Max(moves).Seconds()*1e3, "longest-move-ms")
		b.ReportMetric(float64(len(moves)), "moves")
		b.ReportMetric(float64(card.Edits), "edits")
	}
	b.ReportMetric(0, "ns/op")
}
