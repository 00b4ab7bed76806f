package main

import (
	"errors"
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
		var in *discordtest.Interaction
		if control := shown.Rows[0][0]; len(control.Options) > 0 {
			in, err = pupil.Pick(shown, control.CustomID, control.Options[0].Value)
		} else {
			in, err = pupil.Press(shown, control.CustomID)
		}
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
		var class, players errgroup.Group
		var over atomic.Bool
		answers, moves, began := make([][]time.Duration, pupils), make([][]time.Duration, games), time.Now()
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
		for i := range pupils {
			class.Go(func() (err error) {
				time.Sleep(arrival * time.Duration(i) / pupils)
				answers[i], err = h.answerAll(h.discord.As(discordtest.User{ID: fmt.Sprint(1000 + i), Name: fmt.Sprint("Pupil ", i)}, room), posed.board)
				return err
			})
		}
		err := class.Wait()
		over.Store(true)
		took := time.Since(began)
		if err := errors.Join(err, players.Wait()); err != nil {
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
		b.ReportMetric(slices.Max(slices.Concat(moves...)).Seconds()*1e3, "longest-move-ms")
		b.ReportMetric(float64(len(slices.Concat(moves...))), "moves")
		b.ReportMetric(float64(card.Edits), "edits")
	}
	b.ReportMetric(0, "ns/op")
}
