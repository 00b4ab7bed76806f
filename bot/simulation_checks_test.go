package bot_test

import (
	"fmt"
	"regexp"
	"runtime/pprof"
	"slices"
	"strings"
	"sync"
	"time"

	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/bot/internal/feature/play"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// A record is what people asked for and what they saw, to hold against what was stored.
type record struct {
	expired map[string]int      // how often each match's time was used up
	shown   map[string][]string // by message, the texts that it was seen with

	mu     sync.Mutex
	wishes map[wish]int
	lost   []string // the texts of the calls whose reply was lost
}

// A wish is a move that somebody sent. A typed one names no match and no turn.
type wish struct {
	player, move, match string
	turn                match.Turn
}

func newRecord() *record {
	return &record{expired: map[string]int{}, wishes: map[wish]int{}, shown: map[string][]string{}}
}

func (r *record) ask(w wish) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.wishes[w]++
}

// grant uses up the wish for a move, and reports whether there was one.
func (r *record) grant(pressed wish) bool {
	for _, w := range []wish{pressed, {player: pressed.player, move: pressed.move}} {
		if r.wishes[w] > 0 {
			r.wishes[w]--
			return true
		}
	}
	return false
}

// look notes what each board says now. Every public message is a board, but for cards, news and what is left of an old one.
func (s *simulation) look() {
	for _, table := range slices.Concat(s.tables, s.club.rooms(), []*table{s.duel}) {
		for _, m := range table.as(Eve).Messages() {
			texts := s.record.shown[m.ID]
			if len(texts) > 0 && texts[len(texts)-1] == m.Content || strings.Contains(m.Content, "discord.com/channels/") || strings.HasPrefix(m.Content, "-# ") && len(m.Rows) == 0 {
				continue
			}
			isCard := table == s.club && !strings.Contains(m.Content, "match ") && !strings.Contains(m.Content, "⚔️")
			if !isCard && len(controls(m, verbIs("board"))) == 0 {
				s.record.shown[m.ID] = append(texts, m.Content)
				s.drawings.Add(1)
			}
		}
	}
}

var timestamp = regexp.MustCompile(`<t:\d+:\w>|^(<@\d+> ?)+\n`)

// timeless drops the deadline from a board's text, because downtime moves it without an event,
// and the mentions that a notice puts before it.
// nextTap follows the position and the rule, and changes with taps that store nothing.
var nextTap = regexp.MustCompile("(`\n[^\n]+)\n-# [^\n]+")

func timeless(text string) string {
	return nextTap.ReplaceAllString(timestamp.ReplaceAllString(Visible(text), ""), "$1")
}

func boardText(m *referee.Match) string {
	return timeless(play.Board(words.In(m.Place.Locale), m).Text)
}

func (s *simulation) matches() (all []*referee.Match) {
	for m, err := range s.Bot.Archive.Matches(s.T.Context()) {
		all = append(all, Must(m, err)(s.T))
	}
	return all
}

// settles waits until a check finds no fault, and fails the test with the last one if that never happens.
func (s *simulation) settles(fault func() string) {
	s.T.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		late, found := time.Since(start) > LongestWait, fault()
		if found == "" {
			return
		}
		if late {
			s.T.Error(found)
			return
		}
	}
}

// comeBack has a player act once on each match whose board is behind where the bot is no member.
// What no token could show may wait until then, and no longer.
func (s *simulation) comeBack() {
	s.Eventually("every interaction is served", func() bool { return len(s.Bot.Server.Gate.Serving) == 0 })
	for _, t := range s.tables {
		if !t.tokensOnly() {
			continue
		}
		matches := slices.DeleteFunc(s.matches(), func(m *referee.Match) bool { return m.Place.Channel != t.place.ID })
		if s.T.Logf("%d matches in channel %s, without the bot", len(matches), t.place.ID); len(matches) == 0 {
			s.T.Errorf("nobody played in channel %s", t.place.ID)
		}
		for _, m := range matches {
			board, _ := s.Discord.Message(m.Board.ID)
			if timeless(board.Content) == boardText(m) {
				continue
			}
			host := t.people[slices.IndexFunc(t.people, func(p Person) bool { return p.ID == m.Players[match.Host].ID })]
			in := t.press(host, board, func(v ui.Verb) bool { return advances(v) || v == "board" })
			if in == nil {
				in = t.sent(t.as(t.people[0]).Command("nim board", nil))
			}
			Must(in.Acknowledged(s.T.Context()))(s.T)
			s.Eventually("that is served", func() bool { return len(s.Bot.Server.Gate.Serving) == 0 })
		}
	}
}

func (s *simulation) checkBoardsCatchUp() {
	s.settles(func() string {
		if len(s.Bot.Server.Gate.Serving) > 0 {
			return "an interaction is still being served"
		}
		for _, m := range s.matches() {
			board, _ := s.Discord.Message(m.Board.ID)
			switch want := boardText(m); {
			case !m.Over() && time.Now().After(m.Deadline):
				return fmt.Sprintf("match %s outlives its deadline", m.ID)
			case m.Board.ID == "" && m.Over() && m.Game() == nil: // a challenge may end unseen
			case timeless(board.Content) != want:
				return fmt.Sprintf("the board of match %s never caught up. It says:\n%s\nwant:\n%s", m.ID, board.Content, want)
			}
		}
		return ""
	})
}

// checkHistory holds the stored matches against the tables, the moves that were sent and the boards that were seen.
func (s *simulation) checkHistory() {
	s.look()
	audit := Must(s.Bot.Archive.Verify(s.T.Context()))(s.T)
	s.T.Logf("simulated matches: %d", audit.Matches)
	for _, problem := range audit.Faults {
		s.T.Errorf("verify: %s", problem)
	}
	// Every text that a board may have had, with the number of events before it. A decider's can be the same in two matches.
	stages := make(map[string][]int)
	staged := func(m *referee.Match) { stages[boardText(m)] = append(stages[boardText(m)], len(m.Log)) }
	var moves, sets, lapses int
	for _, m := range s.matches() {
		then, lapsed := *m, 0
		then.Match = match.New(m.Players[match.Host], match.Player{}, m.Terms, m.Created)
		staged(&then) // it may have been an open challenge
		then.Players = m.Players
		staged(&then)
		for _, e := range m.Log {
			switch {
			case e.Kind == match.Move && (e.Seat == match.Host || !m.AgainstBot()):
				moves++
				if move := (wish{m.Players[e.Seat].ID, e.Data, m.ID, then.Turn()}); !s.record.grant(move) {
					s.T.Errorf("a move was stored that its player did not send for that turn: %+v", move)
				}
			case e == then.OnDeadline(e.At) && e.At.Before(then.Deadline): // events keep real time, which no jump moves
				lapsed++
			}
			if err := then.Apply(e); err != nil {
				s.T.Fatalf("match %s stores an illegal event: %v", m.ID, err)
			}
			staged(&then)
		}
		if lapses += lapsed; lapsed > s.record.expired[m.ID] {
			s.T.Errorf("match %s lost its time to downtime: %v", m.ID, m.Log[len(m.Log)-1])
		}
		if m.Terms.Rated && m.Status == match.Finished {
			sets++
		}
	}
	s.checkShown(stages)
	s.T.Logf("%d matches, %d games, %d finished sets, %d moves by people, %d timeouts", audit.Matches, audit.Games, sets, moves, lapses)
}

func (s *simulation) checkShown(stages map[string][]int) {
	for _, texts := range s.record.shown {
		reached := 0
		for i, text := range texts {
			stored := stages[timeless(text)]
			switch later := slices.DeleteFunc(slices.Clone(stored), func(stage int) bool { return stage < reached }); {
			case len(stored) == 0:
				s.T.Errorf("a board showed what is not stored:\n%s", text)
			case len(later) == 0:
				s.T.Errorf("a board went backwards, from:\n%s\nto:\n%s", texts[i-1], text)
			default:
				reached = slices.Min(later)
			}
		}
	}
}

func (s *simulation) checkGoroutinesEnd() {
	s.settles(func() string {
		var profile strings.Builder
		if err := pprof.Lookup("goroutine").WriteTo(&profile, 1); err != nil {
			return err.Error()
		}
		for stack := range strings.SplitSeq(profile.String(), "\n\n") {
			if strings.Contains(stack, fmt.Sprintf("%q", s.Dir)) {
				return "a goroutine outlives the bot:\n" + stack
			}
		}
		return ""
	})
}
