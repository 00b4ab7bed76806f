package puzzle_test

import (
	"testing"

	. "github.com/nimbot/nimbot/referee/internal/clubtest"
)

// A club takes this package's own steps as methods.
type club struct{ *Club }

func inClub(t *testing.T, test func(*club)) {
	t.Helper()
	Each(t, func(c *Club) { test(&club{c}) })
}
