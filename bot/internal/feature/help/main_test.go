package help_test

import (
	"testing"

	"github.com/nimbot/nimbot/bot/internal/bottest"
)

func TestMain(m *testing.M) { bottest.Main(m) }
