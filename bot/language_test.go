package bot_test

import (
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/words"
)

func TestPrivateRepliesUseTheUsersLanguage(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	pole := Speaking(Ada, "pl")
	c.Run(pole, "help", nil).WantPrivate("Nim w minutę")
	c.Run(pole, "explain", Args{"position": "5 taek"}).WantPrivate("Nie znam słowa")
	c.Run(Speaking(Ben, "cs"), "resign", nil).WantPrivate("`/nim play` nebo")

	board := c.Start(pole, Ben, "3 2 2")
	c.Press(pole, board, "Hint").WantPrivate("Możesz wygrać")
	c.WantRedrawn(board, "Ada (1 hint)")
}

func TestALanguageWithoutACatalogueGetsEnglish(t *testing.T) {
	t.Parallel()
	NewPolishChannel(t).Run(Speaking(Ada, "ja"), "help", nil).WantPrivate("Nim in a minute")
}

func TestBoardsUseTheServersLanguage(t *testing.T) {
	t.Parallel()
	c := NewPolishChannel(t)
	challenge := c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "game": "2 2", "first": "me"}).WantPublic("rzuca ci wyzwanie", "2 minuty")
	board := c.Press(Speaking(Ben, "cs"), challenge, "Przyjmij").WantUpdate("Twój ruch")
	c.Press(Ben, board, "A −1").WantPrivate("not your turn")
	c.Restart()
	c.Press(Ada, board, "A −1").WantUpdate("Ada bierze 1")
}

func TestSharingUsesTheSharersLanguage(t *testing.T) {
	t.Parallel()
	c := NewPolishChannel(t)
	mine := c.Run(Ada, "explain", Args{"position": "2 2"}).WantPrivate("to move loses")
	shared := c.Press(Ada, mine, "Share").WantPublic("to move loses", "Shared by Ada")
	c.Press(Speaking(Ben, "pl"), shared, "Summary").WantPrivate("Gracz na ruchu przegrywa")
}

func TestDirectMessagesUseTheUsersLanguage(t *testing.T) {
	t.Parallel()
	c := NewWorld(t).In(discordtest.Channel{ID: "95"})
	c.Run(Speaking(Ada, "pl"), "play", Args{"game": "2 2"}).WantPublic("Twój ruch", "nimbot (średni)")
}

func TestCommandsAreRegisteredInEveryLanguage(t *testing.T) {
	t.Parallel()
	wantTranslated := func(english string, translations map[string]string) {
		for _, language := range words.Languages()[1:] {
			if translations[language] == "" {
				t.Errorf("%q is not registered in %s", english, language)
			}
		}
	}
	var check func(discordtest.Wording, []discordtest.Option)
	check = func(w discordtest.Wording, options []discordtest.Option) {
		wantTranslated(w.Description, w.DescriptionLocalizations)
		for _, option := range options {
			check(option.Wording, option.Options)
			for _, choice := range option.Choices {
				wantTranslated(choice.Name, choice.NameLocalizations)
			}
		}
	}
	commands := NewChannel(t).As(Ada).Commands()
	for _, command := range commands {
		check(command.Wording, command.Options)
	}
	if got := commands[0].Options[0].DescriptionLocalizations["pl"]; got != "Zagraj z botem" {
		t.Errorf("/nim play is described in Polish as %q", got)
	}
}
