package play

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

func apply(t *testing.T, m *referee.Match, kind match.Kind, seat match.Seat, data string) {
	t.Helper()
	if err := m.Apply(match.Event{Kind: kind, Seat: seat, Data: data, At: time.Unix(0, 0)}); err != nil {
		t.Fatal(err)
	}
}

func wantBoard(t *testing.T, m *referee.Match, want string) {
	t.Helper()
	m.Plain = true
	got := "\n" + strings.ReplaceAll(screentest.Transcript(Board(book.In("en"), m)), "`", "'")
	if got != want {
		t.Errorf("got:%s\n\nwant:%s", got, want)
	}
}

func TestBoardAtEachStage(t *testing.T) {
	const notation = "11 take 1,3,4; 23 nim"
	m := screentest.ChallengeTo(t, notation)
	wantBoard(t, m, `
<@72>, **Ada** challenges you!
'''
A 11  ●●●●● ●●●●● ●
      take 1, 3 or 4
B 23  ●●●●● ●●●●● ●●●●● ●●●●●
      ●●●
      take any number
'''
Pick one board and follow its rule. Whoever cannot move loses.
Ada starts. 2 minutes per move.
-# Expires <t:600:R> (<t:600:T>) · match k7f2
[Accept][Decline][Cancel]`)

	apply(t, m, match.Start, match.Host, notation)
	apply(t, m, match.Hint, match.Host, "")
	apply(t, m, match.Move, match.Host, "B14")
	wantBoard(t, m, `
**Your move,** <@72>. Take the last one to win.
-# Move by <t:120:T>, <t:120:R>
Ada took 14 from B (23 → 9).
-# Ada (1 hint) v Ben · match k7f2
-# Position: '11 take 1,3,4; 9 nim'
Pick one board and follow its rule.
'''
A 11  ●●●●● ●●●●● ●
      take 1, 3 or 4
B  9  ●●●●● ●●●●
      take any number
'''
[A −1][A −3][A −4]
[B −1][B −2][B −3][B −4][B −5]
[B −6][B −7][B −8][B −9]
[Hint][Rules][Resign]`)
}

func TestBoardOfAGameThatEndsWithTokensLeft(t *testing.T) {
	m := screentest.ChallengeTo(t, "3 1 take 2,5,7")
	apply(t, m, match.Start, match.Host, "3 1 take 2,5,7")
	apply(t, m, match.Move, match.Host, "A2")
	wantBoard(t, m, `
🏆 **Ada wins!** Ben cannot move.
Ada took 2 from A (3 → 1).
-# Ada v Ben · match k7f2
-# Began at '3 1 take 2,5,7'
'''
A 1  ●
B 1  ●
'''
[Rematch][Review]`)
}

func TestEveryBoardFitsDiscordAndOffersTheLegalMoves(t *testing.T) {
	screentest.InEachLanguage(t, book, playRandomGames)
}

func playRandomGames(t *testing.T, v words.Voice) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 240 {
		notation := []func(*rand.Rand) string{randomGame, randomGame, randomCodedGame}[i%3](rng)
		m := screentest.ChallengeTo(t, notation)
		m.Plain = i%5 == 0
		for seat := range m.Players {
			m.Players[seat] = match.Player{ID: "1844674407370955161" + words.Number(seat), Name: strings.Repeat([]string{"*", "😀"}[rng.IntN(2)], 32)}
		}
		if start, _ := m.Terms.Setup.Position(); start.Over() {
			continue
		}
		screentest.WantWithinLimits(t, withMentions(Board(v, m)))
		apply(t, m, match.Start, match.Host, notation)
		for ply := 0; ply < 4+10*(i%3/2) && !m.Over(); ply++ {
			g := m.Game()
			apply(t, m, match.Hint, g.ToMove(), "")
			var legal []string
			for move := range g.Position.Moves() {
				legal = append(legal, heap.Format(move))
			}
			board := Board(v, m)
			screentest.WantWithinLimits(t, withMentions(board))
			if board.Rows[0].Buttons == nil || board.Rows[0].Buttons[0].Action.Verb != doAskMove {
				screentest.WantEveryMove(t, g.Position, doMove, doPick, func(first string) []ui.Row {
					return position.MoveControls(v, g.Position, face.Look{Plain: m.Plain, Pick: doPick, Picked: first}, ui.On(m, doMove)).Rows
				})
			} else if len(legal) <= 100 {
				t.Fatalf("%s has %d moves, but offers only the form", g.Position, len(legal))
			}
			apply(t, m, match.Move, g.ToMove(), legal[rng.IntN(len(legal))])
		}
		if !m.Over() {
			apply(t, m, match.Resign, match.Host, "")
		}
		screentest.WantWithinLimits(t, withMentions(Board(v, m)))
	}
}

// withMentions puts the two longest mentions before a board, as a notice may.
func withMentions(m ui.Message) ui.Message {
	m = m.WithoutPicture()
	m.Text = strings.Repeat(ui.Mention("18446744073709551610")+" ", 2) + m.Text
	return m
}

// randomGame favours the extremes: many boards, many tokens, and rules that are long to say.
func randomGame(rng *rand.Rand) string {
	groups := make([]string, min(1+rng.IntN(16), strategy.MaxMatchBoards))
	most := []int{12, 30, 100, 200, 360, game.MaxMatchTokens}[rng.IntN(6)] / len(groups)
	style := rng.IntN(5)
	for i := range groups {
		takes := []string{words.Number(1 + rng.IntN(3))}
		kind := style
		if style == 4 {
			kind = rng.IntN(4)
		}
		switch kind {
		case 0:
			takes = []string{"1-" + words.Number(1+rng.IntN(1000))}
		case 1:
			takes = append(takes, words.Number(4+rng.IntN(6)))
		case 2:
			for range 255 {
				takes = append(takes, words.Number(1+rng.IntN(900)))
			}
		case 3:
			for from := 9000 + i; len(takes) < 8; from += 10 {
				takes = append(takes, fmt.Sprintf("%d-%d", from, from+5))
			}
		}
		groups[i] = fmt.Sprintf("%d take %s", most-rng.IntN(most+1)*rng.IntN(2), strings.Join(takes, ","))
	}
	return strings.Join(groups, "; ") + []string{"", " misere"}[rng.IntN(2)]
}

// randomCodedGame gives up to 12 boards infinite sets and octal codes, the longest among them.
func randomCodedGame(rng *rand.Rand) string {
	groups := make([]string, 1+rng.IntN(strategy.MaxMatchBoards))
	for i := range groups {
		rules := []string{"kayles", "dawson", "officers", "grundy", "take fibonacci", fmt.Sprintf("octal %d.%o7", 4*rng.IntN(2), rng.Int64N(1<<45))}
		groups[i] = fmt.Sprint(40/len(groups), " ", rules[min(rng.IntN(8), len(rules)-1)])
	}
	return strings.Join(groups, "; ")
}
