package bot_test

import (
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestMain(m *testing.M) { bottest.Main(m) }

// Tick is how often the bot looks at its clocks and boards.
const Tick = time.Second
