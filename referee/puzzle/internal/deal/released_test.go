package deal

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/nimbot/nimbot/strategy"
)

// An upgrade in the middle of a day must not change the question. The digest is of what 1a19433 deals.
func TestFirstRoundsAreTheReleasedOnes(t *testing.T) {
	const monday, want = 20_801, "9688f19e3612e0a4"
	engine, digest := strategy.New(), sha256.New()
	for day := range 52 * Levels {
		a, err := Make(t.Context(), engine, day%Levels+1, int64(monday+day))
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(digest, a.Position)
	}
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != want {
		t.Errorf("a year of positions has the digest %s, want %s", got, want)
	}
}

// Posted buttons hold only a seed, and the games' draws must make the same position of it again.
func TestPracticeAndLaterRoundsKeepTheirPositions(t *testing.T) {
	const monday, want = 20_801, "6060fd9138b14a1a"
	engine, digest := strategy.New(), sha256.New()
	for day := range int64(10 * Levels) {
		fmt.Fprintln(digest, must(Make(t.Context(), engine, int(day%Levels+1), -HeapSeeds-1-day))(t).Position)
		for round := 2; round <= Rounds; round++ {
			fmt.Fprintln(digest, must(Harder(t.Context(), engine, monday+day, round))(t).Position)
		}
	}
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != want {
		t.Errorf("ten weeks of positions have the digest %s, want %s", got, want)
	}
}
