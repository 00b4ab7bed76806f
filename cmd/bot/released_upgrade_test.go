package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

var (
	admin = discordtest.User{ID: "74", Name: "Max", Permissions: discordtest.ManageGuild}
	cy    = discordtest.User{ID: "75", Name: "Cy"}
	dan   = discordtest.User{ID: "76", Name: "Dan"}
)

// leftovers are the messages that a release left in Discord, by what they are.
type leftovers map[string]discordtest.Message

// The first release is stopped in mid-play. With -released-bot its binary fills each database itself.
// Otherwise the test starts from what it left in one such run.
func TestAnUpgradeInMidPlay(t *testing.T) {
	onBoth(t, func(s *scene, db storagetest.Database) {
		var old leftovers
		export := "testdata/released/schema1-busy.jsonl"
		if *releasedBot != "" {
			old, export = s.playOnTheRelease(db), s.dir+"/export.jsonl"
			saved, err := s.released("export").Output()
			s.ok(err)
			s.ok(os.WriteFile(export, saved, 0o600))
		} else {
			s.installFirst(s.thaw("schema1-busy.db"), db)
			old = s.leftovers("schema1-busy.json")
		}

		read := s.contents(db)
		want := read()
		s.upgrade()
		// The one change: the bot ladder no longer lists those who have beaten no level.
		want["scores"] = slices.DeleteFunc(want["scores"], func(row []string) bool { return row[3] == "bot" && row[5] == "0" })
		want["census"] = slices.DeleteFunc(want["census"], func(row []string) bool { return row[2] == "bot" && row[3] == "0" })
		got := read() // stars are new, and `bot verify` recounts them
		got["scores"] = slices.DeleteFunc(got["scores"], func(row []string) bool { return row[3] == "stars" })
		got["census"] = slices.DeleteFunc(got["census"], func(row []string) bool { return row[2] == "stars" })
		if diff := cmp.Diff(want, got); diff != "" {
			s.t.Errorf("the upgrade changed rows (-before +after):\n%s", diff)
		}
		ladder := old["bot table"]
		ladder.Content = regexp.MustCompile(`.*Dan.*`).ReplaceAllString(ladder.Content, "")
		old["bot table"] = ladder
		s.output("verify")
		s.start()
		s.wantExport(export)
		s.wantStandings(old)
		s.playOn(old)
		s.output("verify")
	})
}

// released is command for the binary that -released-bot names.
func (h *host) released(args ...string) *exec.Cmd {
	cmd := h.command(args...)
	cmd.Path = *releasedBot
	return cmd
}

// playOnTheRelease has the released binary create and fill a database, and then kills it.
func (s *scene) playOnTheRelease(db storagetest.Database) leftovers {
	today()
	for range 2 {
		bot := s.launch(s.released())
		s.solve(db)
		bot.stop(os.Kill)
		s.movePuzzles(db, -1)
	}
	bot := s.launch(s.released())
	old := leftovers{}
	s.solve(db)
	challenge := func(host discordtest.User, args discordtest.Args) discordtest.Message {
		return s.wait(s.discord.As(host, s.place).Command("nim challenge", args)).Message
	}
	accepted := func(host, guest discordtest.User, args discordtest.Args) discordtest.Message {
		args["opponent"] = guest.ID
		return s.press(guest, challenge(host, args), "accept:*:0:0:", "Your move")
	}
	old["finished"] = s.playOut(accepted(ada, ben, discordtest.Args{"game": "3 4 5", "first": "me"}), "")
	set := accepted(ada, cy, discordtest.Args{"rated": "true"})
	for _, game := range []string{"1", "2"} {
		s.sendID(cy, set, "resign:"+s.subject(set)+":"+game+":1:")
	}
	s.playOut(s.run(eve, "nim play", discordtest.Args{"level": "easy"}, "Your move"), "")
	lost := s.run(dan, "nim play", discordtest.Args{"level": "perfect"}, "Your move")
	s.use(dan, s.use(dan, lost, "resign?:"), "resign:")

	// That release seats a player once in a channel.
	in := func(id string) { s.place = discordtest.Channel{ID: id, GuildID: channel.GuildID} }
	old["set"] = s.bestMove(s.playOut(accepted(ada, eve, discordtest.Args{"rated": "true"}), "game 2 of 2"))
	old["quick"] = s.bestMove(accepted(ben, dan, discordtest.Args{"game": "2 3 4", "clock": "2m", "first": "me"}))
	old["bot"] = s.bestMove(s.run(cy, "nim play", discordtest.Args{"game": "6 7 take 1-3", "first": "me"}, "Your move"))
	in("92")
	old["slow"] = s.bestMove(accepted(cy, dan, discordtest.Args{"game": "7 kayles", "clock": "1d", "first": "me"}))
	in("93")
	old["challenge"] = challenge(ben, discordtest.Args{"opponent": cy.ID, "game": "1 2"})
	old["open challenge"] = challenge(eve, discordtest.Args{"game": "1 2", "clock": "1d"})
	old["rated challenge"] = challenge(dan, discordtest.Args{"opponent": ben.ID, "rated": "true"})
	s.place = channel
	maps.Copy(old, s.standings())
	bot.stop(os.Kill)
	return old
}

// playOn uses each old message, and plays every match to its end.
func (s *scene) playOn(old leftovers) {
	use := func(u discordtest.User, name, verb, want string) discordtest.Message {
		s.t.Helper()
		return s.useOld(u, old[name], verb, want)
	}
	for _, name := range []string{"quick", "slow", "bot"} {
		s.wantText(s.playOut(use(mover(old[name]), name, "move:", "Position:"), ""), " wins")
	}
	set := s.playOut(use(mover(old["set"]), "set", "move:", "game 2 of 2"), "")
	s.wantText(set, "decider") // it stands 1–1
	s.sendID(eve, set, "resign:"+strings.Split(turn(old["set"]), ":")[0]+":3:1:")
	s.run(ada, "nim leaderboard", discordtest.Args{"board": "rating"}, "after 2 sets")
	s.wantText(s.playOut(use(cy, "challenge", "accept:", "Your move"), ""), " wins")
	use(ada, "open challenge", "accept:", "Your move")
	if m := use(ben, "rated challenge", "accept:", ""); strings.Contains(text(m), "Ready") { // the challenge is over 15 s old
		s.use(dan, s.await(dan, nil, "has accepted!"), "ready:")
	}
	s.await(ben, nil, "game 1 of 2")
	use(ada, "finished", "review:", "Review of match")
	use(ada, "finished", "rematch:", "wants a rematch")
	use(eve, "wins table", "table:", "Ada")
}

func (h *host) leftovers(file string) (old leftovers) {
	h.t.Helper()
	saved, err := os.ReadFile("testdata/released/" + file)
	h.ok(err)
	h.ok(json.Unmarshal(saved, &old))
	return old
}

// useOld is use for a message that a release left. If this Discord lacks it, another public one brings the press.
func (s *scene) useOld(u discordtest.User, m discordtest.Message, start, want string) discordtest.Message {
	s.t.Helper()
	s.place.ID = m.ChannelID
	if _, known := s.discord.Message(m.ID); !known {
		m.ID = s.run(discordtest.User{ID: m.ID, Name: "Reader"}, "nim leaderboard", nil, "Ada").ID
	}
	before := s.discord.As(u, s.place).Messages()
	if answer := s.use(u, m, start); strings.Contains(text(answer), want) {
		return answer
	}
	return s.await(u, before, want) // if the bot has found its card gone, it draws that first
}

// newFigures matches those that the first release did not show.
var newFigures = regexp.MustCompile(`.*(Stars:|★).*|this week: \d+`)

// wantStandings checks that the leaderboards and stats say what a release's did.
func (s *scene) wantStandings(old leftovers) {
	s.t.Helper()
	for name, now := range s.standings() {
		if want := figures(text(old[name])); len(want) == 0 || !slices.Equal(figures(newFigures.ReplaceAllString(text(now), "")), want) {
			s.t.Errorf("%s was:\n%s\nand is:\n%s", name, text(old[name]), text(now))
		}
	}
	s.run(admin, "nim stats", discordtest.Args{"user": eve.ID}, "**Stars:** 1 of 44") // an earlier win counts
}

// standings returns each leaderboard, and each player's stats.
func (s *scene) standings() leftovers {
	all := leftovers{}
	reader := func() discordtest.User { return discordtest.User{ID: fmt.Sprint(100 + len(all)), Name: "Reader"} } // whom no limit holds up
	for _, board := range []string{"wins", "rating", "bot", "puzzle"} {
		all[board+" table"] = s.wait(s.discord.As(reader(), s.place).Command("nim leaderboard", discordtest.Args{"board": board})).Message
	}
	for _, u := range []discordtest.User{ada, ben, eve, cy, dan} {
		all[u.Name] = s.run(reader(), "nim stats", discordtest.Args{"user": u.ID}, "# "+u.Name)
	}
	return all
}

// figures returns the names and numbers in a text, without its small print. The words around them may change.
func figures(text string) []string {
	text = regexp.MustCompile(`(?m)^-#.*`).ReplaceAllString(text, "")
	return regexp.MustCompile(`\d+|Ada|Ben|Eve|Cy|Dan|easy`).FindAllString(text, -1)
}

// use presses the first control of m whose id starts so, or picks its first option.
func (s *scene) use(u discordtest.User, m discordtest.Message, start string) discordtest.Message {
	s.t.Helper()
	for _, c := range m.Components() {
		if !c.Disabled && strings.HasPrefix(c.CustomID, start) {
			if len(c.Options) > 0 {
				return s.sendID(u, m, c.CustomID, c.Options[0].Value)
			}
			return s.sendID(u, m, c.CustomID)
		}
	}
	s.t.Fatalf("no control %s on:\n%s", start, text(m))
	return m
}

// sendID uses a button or, given a value, a menu, which m need not have.
func (s *scene) sendID(u discordtest.User, m discordtest.Message, id string, value ...string) discordtest.Message {
	s.t.Helper()
	data := fmt.Sprintf(`{"component_type":2,"custom_id":%q}`, id)
	if len(value) > 0 {
		data = fmt.Sprintf(`{"component_type":3,"custom_id":%q,"values":%q}`, id, value)
	}
	actor := s.discord.As(u, s.place)
	before := actor.Messages()
	if m = s.wait(actor.Raw(discordtest.ComponentInteraction, m.ID, []byte(data))).Message; strings.Contains(text(m), " below.") {
		return s.await(u, before, "match "+strings.Split(id, ":")[1]) // a slow match posts its board anew
	}
	return m
}

func (s *scene) wantText(m discordtest.Message, want string) discordtest.Message {
	s.t.Helper()
	if !strings.Contains(text(m), want) {
		s.t.Fatalf("want %q in:\n%s", want, text(m))
	}
	return m
}

// mover returns whose turn it is on a board.
func mover(board discordtest.Message) discordtest.User {
	players := []discordtest.User{ada, ben, eve, cy, dan}
	called := regexp.MustCompile(`Your move,.*`).FindString(board.Content)
	return players[max(0, slices.IndexFunc(players, func(u discordtest.User) bool {
		return strings.Contains(called, "<@"+u.ID+">") || strings.Contains(called, u.Name)
	}))]
}

// winningMove returns a move that wins a position, or else any move.
func (s *scene) winningMove(written string) (move string, wins bool) {
	s.t.Helper()
	position, err := notation.Parse(written)
	s.ok(err)
	analysis, err := strategy.New().Analyze(s.ctx, position)
	s.ok(err)
	return position.FormatMove(slices.AppendSeq(analysis.WinningMoves, position.Moves())[0]), analysis.Win
}

// solve has Eve guess at today's puzzle, which stores its position, and then Ada solve it.
func (s *scene) solve(db storagetest.Database) {
	s.t.Helper()
	s.press(eve, s.run(eve, "nim puzzle", nil, "Puzzle of"), "solve:*:0:0:none", "")
	move, wins := s.winningMove(s.rows(db, `SELECT notation FROM answers ORDER BY day DESC`)[0][0])
	if !wins {
		move = "none"
	}
	puzzle := s.run(ada, "nim puzzle", nil, "Puzzle of")
	s.sendID(ada, puzzle, "solve:"+s.subject(puzzle)+":0:0:"+move)
}

// turn returns the match, game and move number of a live board, as its ids hold them.
func turn(board discordtest.Message) string {
	for _, c := range board.Components() {
		if turn, ok := strings.CutPrefix(c.CustomID, "resign?:"); ok && !c.Disabled {
			return turn
		}
	}
	return ""
}

func (s *scene) bestMove(board discordtest.Message) discordtest.Message {
	s.t.Helper()
	move, _ := s.winningMove(shownPosition.FindStringSubmatch(board.Content)[1])
	after := s.sendID(mover(board), board, "move:"+turn(board)+move)
	if after.EphemeralFor != "" {
		s.t.Fatalf("%s is refused: %s\non:\n%s", move, text(after), text(board))
	}
	return after
}

// playOut plays a match until it ends, or until its board holds a text, if one is given.
func (s *scene) playOut(board discordtest.Message, until string) discordtest.Message {
	s.t.Helper()
	for turn(board) != "" && (until == "" || !strings.Contains(text(board), until)) {
		board = s.bestMove(board)
	}
	return board
}
