package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/games"
)

// A star is a level beaten without hints, on a deal of one of [games.Deals]. It includes the levels below.

func starKey(deal string) string { return strings.ReplaceAll(deal, " ", "") + "=" }

// Stars returns how many a standing has in a game.
func Stars(s Standing, deal string) int {
	if _, level, found := strings.Cut(s.Stars, ","+starKey(deal)); found && level != "" {
		return int(level[0] - '0')
	}
	return 0
}

// AllStars adds up a standing's stars in all games.
func AllStars(s Standing) (n int) {
	for _, deal := range games.Deals() {
		n += Stars(s, deal)
	}
	return n
}

func countStars(s *Standing, deal string, level int) {
	if !slices.Contains(games.Deals(), deal) || level <= Stars(*s, deal) {
		return
	}
	each := slices.DeleteFunc(strings.Split(s.Stars, ","), func(game string) bool { return strings.HasPrefix(game, starKey(deal)) })
	s.Stars = strings.Join(slices.Sorted(slices.Values(append(each, fmt.Sprint(starKey(deal), level)))), ",")
}
