package bot_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
)

// junk is text that no option expects.
var junk = []string{
	"@everyone", "<@&1> @here", "```", "`", "**_~~||", "\\", "{{.x}}", "%s %d", "'; --", "=1+1", "[a](b)", "# >", ":", "::::", "|", ";",
	"-1", "0", "1e9", "99999999999999999999", "١٢٣", "Żółć", "👩‍👩‍👧‍👧", "\u200b", "\u202e1 2", "\u00a0", "a\u0301\u0301", "take", "misere", " — ",
}

// edges are games at or just past a limit of the notation or of a screen.
var edges = []string{
	"0", "1", "1 misere", "0 0 1", "5 take 7", "1000000000000000000", "1000000000000000001", "999999999999999999 1000000000000000000 take 1-3",
	strings.Repeat("3 ", game.MaxBoards), strings.Repeat("3 ", game.MaxBoards+1), strings.Repeat("5 ", game.MaxBoards) + "kayles",
	strings.Repeat("1000000000000000000 ", game.MaxBoards), strings.Repeat("chomp 3x3; ", 12) + "1", "30 40 50", "300 take 1,7,99",
	"chomp 1x1", "chomp 2x26", "chomp 99x99", "cram 1x2", "cram 1x20", "wythoff 1000000 1618034", "fibnim 1000000000", "graph a>a",
	"staircase" + strings.Repeat(" 9", 12), "turtles " + strings.Repeat("HT", 12), "9 octal 0.7777777777777777",
}

var digits = regexp.MustCompile(`\d+`)

// arguments fills a command's required options, and some of the others.
func (k *monkey) arguments(options []discordtest.Option) Args {
	given := Args{}
	for _, o := range options {
		if !o.Required && k.oneIn(2) {
			continue
		}
		switch {
		case len(o.Choices) > 0:
			given[o.Name] = pick(k.dice, o.Choices...).Value
		case o.Type == discordtest.BooleanOption:
			given[o.Name] = strconv.FormatBool(k.oneIn(2))
		case o.Type == discordtest.UserOption && k.oneIn(6):
			given[o.Name] = pick(k.dice, k.Discord.Bot(), otherBot).ID
		case o.Type == discordtest.UserOption:
			given[o.Name] = pick(k.dice, k.people...).ID
		case o.Type == discordtest.StringOption && o.Autocomplete:
			given[o.Name] = k.text("game", o.MaxLength, "")
		case o.Type == discordtest.StringOption:
			given[o.Name] = k.text(o.Name, o.MaxLength, "|")
		case o.MinValue != nil && o.MaxValue != nil:
			given[o.Name] = fmt.Sprint(int(*o.MinValue) + k.dice.IntN(int(*o.MaxValue-*o.MinValue)+1))
		default:
			k.T.Fatalf("no values are known for an option such as %+v", o)
		}
	}
	return given
}

// text returns what might be typed for an option with some name. One that is not listed here gets a little of everything.
func (k *monkey) text(name string, longest *int, lineBreak string) (text string) {
	most := 4000
	if longest != nil {
		most = *longest
	}
	switch {
	case k.oneIn(8):
		text = pick(k.dice, junk...)
	case k.oneIn(20):
		text = strings.Repeat(pick(k.dice, pick(k.dice, junk...), k.game()+lineBreak), most/pick(k.dice, 1, 10))
	case name == "game":
		text = k.game()
	case name == "move":
		text = k.move()
	case name == "match":
		text = k.matchID
	case name == "positions":
		text = pick(k.dice, "", "", "Week 1"+lineBreak, pick(k.dice, junk...)+lineBreak) + k.game()
		for range pick(k.dice, 0, 0, 1, 2, 9) {
			text += lineBreak + pick(k.dice, games.Examples()...)
		}
	default:
		text = pick(k.dice, "1", "2", "2001-02-03", "3. 2. 2999", k.game(), k.matchID)
	}
	if text = strings.TrimSpace(ui.Clip(text, most)); text == "" {
		return "?" // Discord sends no empty option
	}
	return text
}

// game returns a game of any kind: as the bot suggests it, changed a little, or at a limit.
func (k *monkey) game() string {
	example := pick(k.dice, games.Examples()...)
	switch k.dice.IntN(12) {
	case 0:
		return pick(k.dice, edges...)
	case 1:
		return digits.ReplaceAllStringFunc(example, func(string) string { return strconv.Itoa(k.dice.IntN(5)) })
	case 2:
		return example + pick(k.dice, " misere", "; "+pick(k.dice, games.Examples()...))
	case 3:
		at := k.dice.IntN(len(example) + 1)
		return example[:at] + pick(k.dice, junk...) + example[at:]
	case 4, 5, 6:
		suggestion := pick(k.dice, position.Suggestions(words.In(k.who.Locale), "", true)...)
		return pick(k.dice, suggestion.Value, suggestion.Value, suggestion.Label)
	case 7:
		return pick(k.dice, "1 2", "2 2", "1 2 3", "4 take 1-2") // soon over
	}
	return example
}

// move returns a move that is legal on the last board seen, or that might be on another.
func (k *monkey) move() string {
	moves := []string{"A1", "B1", pick(k.dice, "A2", "Z9", "A1/1", "a b2", "take 1 from A", "none", "A0")}
	if m, err := k.Bot.Referee.Match(k.T.Context(), k.matchID); err == nil && m.Game() != nil {
		for move := range m.Game().Position.Moves() {
			if moves = append(moves, m.Game().Position.FormatMove(move)); len(moves) > 8 {
				break
			}
		}
	}
	return pick(k.dice, moves...)
}
