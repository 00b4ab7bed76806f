package main

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// BenchmarkRace has 200 people answer each of three rounds within five seconds, beside 20 games that never pause.
func BenchmarkRace(b *testing.B) {
	const racers, games, rounds, within = 200, 20, 3, 5 * time.Second
	room := discordtest.Channel{ID: "900", GuildID: "800"}
	for b.Loop() {
		h := newBenchHost(b)
		var channelCalls atomic.Int64
		h.discord.SetFault(func(call discordtest.Call) discordtest.Fault {
			if strings.Contains(call.Path, "/channels/"+room.ID) {
				channelCalls.Add(1)
			}
			return refuseServer404(call)
		})
		h.start()
		host := h.discord.As(discordtest.User{ID: "1", Name: "Ada"}, room)
		card := h.answer(host.Command("nim race", discordtest.Args{"rounds": fmt.Sprint(rounds), "seconds": "10"}))
		h.answer(host.Press(card, card.Rows[0][0].CustomID))
		await := func(text string) {
			if err := h.discord.WaitUntil(h.ctx, func() bool { card, _ = h.discord.Message(card.ID); return strings.Contains(card.Content, text) }); err != nil {
				b.Fatal(text, err)
			}
		}

		stop := h.playBeside(games)
		presses := make([]time.Duration, rounds*racers)
		for round := range rounds {
			await(fmt.Sprintf("Round %d of %d** · ends", round+1, rounds))
			var crowd errgroup.Group
			for i := range racers {
				crowd.Go(func() error {
					time.Sleep(within * time.Duration(i) / racers)
					began, buttons := time.Now(), card.Components()
					in, err := h.discord.As(discordtest.User{ID: fmt.Sprint(1000 + i), Name: fmt.Sprint("Racer ", i)}, room).Press(card, buttons[i%len(buttons)].CustomID)
					if err == nil {
						_, err = in.Wait(h.ctx)
					}
					presses[round*racers+i] = time.Since(began)
					return err
				})
			}
			if err := crowd.Wait(); err != nil {
				b.Fatal(err)
			}
			await(fmt.Sprint(" of ", racers, "\n"))
		}
		await("The race is over")
		moves := stop()
		b.ReportMetric(slices.Max(presses).Seconds()*1e3, "longest-press-ms")
		b.ReportMetric(slices.Max(moves).Seconds()*1e3, "longest-move-ms")
		b.ReportMetric(float64(len(moves)), "moves")
		b.ReportMetric(float64(card.Edits)/rounds, "edits/round")
		b.ReportMetric(float64(channelCalls.Load())/rounds, "channel-calls/round")
	}
	b.ReportMetric(0, "ns/op")
}
