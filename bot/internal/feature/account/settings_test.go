package account_test

import (
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestSettingsHoldEverywhereUntilForgotten(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "settings", nil).WantPrivate("Pings: on", "Board: colour")
	c.Run(Ada, "settings", Args{"pings": "off"}).WantPrivate("Pings: off", "Board: colour")
	c.Run(Ben, "settings", nil).WantPrivate("Pings: on")

	c.Restart()
	dm := c.In(discordtest.Channel{ID: "95"})
	shown := dm.Run(Ada, "settings", nil).WantPrivate("Pings: off")
	dm.Press(Ada, shown, "Plain board").WantUpdate("Pings: off", "Board: plain")
	dm.Press(Ada, shown, "Plain board").WantUpdate("Board: plain")
	dm.Press(Ada, shown, "Turn pings on").WantUpdate("Pings: on", "Board: plain")
	c.Run(Ada, "settings", Args{"pings": "off", "board": "colour"}).WantPrivate("Pings: off", "Board: colour")

	c.Press(Ada, c.Run(Ada, "forget", nil).WantPrivate(), "Erase my data").WantUpdate()
	c.Run(Ada, "settings", nil).WantPrivate("Pings: on")
}
