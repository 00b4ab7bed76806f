package live

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
)

// draw sends a screen in the language of the match, as a message that notifies the given players.
// If a filter blocks it, mentions take the place of the players' names, which are the only free text in it.
func draw(m *referee.Match, screen Screen, ping []string, send func(discord.Message) error) error {
	voice := words.In(m.Place.Locale)
	message := respond.Payload(screen(voice, m))
	message.Content, message.Ping = calling(ping, message.Content), ping
	return pastFilter(message, func() string {
		nameless := *m
		var mentions []string
		for seat, player := range m.Players {
			standIn := fmt.Sprintf("PLAYER%dNAME", seat) // a mention would be escaped like any name
			nameless.Players[seat].Name = standIn
			mentions = append(mentions, standIn, ui.Mention(player.ID))
		}
		return calling(ping, strings.NewReplacer(mentions...).Replace(screen(voice, &nameless).Text))
	}, send)
}

// calling makes sure that a text mentions the players, since only a mention notifies.
func calling(players []string, text string) string {
	var missing []string
	for _, player := range players {
		missing = append(missing, ui.Mention(player))
	}
	if missing = slices.DeleteFunc(missing, func(mention string) bool { return strings.Contains(text, mention) }); len(missing) == 0 {
		return text
	}
	return ui.Clip(strings.Join(missing, " ")+"\n"+text, ui.MaxText)
}

// postedVersion is the version that names a match's next post, and that the post is sure to show.
// It stays the same from try to try, so that Discord takes the post once.
func postedVersion(m *referee.Match) int64 {
	if m.Notice.Seats != 0 {
		return m.Notice.Version
	}
	return m.Version
}

func nonce(m *referee.Match, kind string) string {
	return m.ID + ":" + strconv.FormatInt(postedVersion(m), 10) + kind
}
