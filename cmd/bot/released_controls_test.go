package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// Old messages stay in Discord for good, with their buttons, menus and forms. So the ids in this file,
// which are those that 1a19433 posts, never change. Each must still be posted, and still do its job.
// In an id, * stands for the match or the puzzle.

func TestReleasedControlsOfAChallenge(t *testing.T) {
	s := newScene(t)
	s.press(ben, s.challenge("3 4 5"), "decline:*:0:0:", "declined")
	s.press(ada, s.run(ada, "nim challenge", nil, "Anyone may accept"), "cancel:*:0:0:", "cancelled the challenge")

	help := s.run(ada, "nim help", nil, "/nim play")
	s.press(ada, help, "play::0:0:", "nimbot (medium)")
	s.press(eve, s.run(eve, "nim help", nil, "/nim play"), "challenge::0:0:", "**Eve** is looking for a game")
}

func TestReleasedControlsOfABoard(t *testing.T) {
	s := newScene(t)
	board := s.begin("4 kayles; 5 grundy; 9 nim")
	id := s.subject(board)
	board = s.wantText(s.sendID(ada, board, "move:"+id+":1:1:A1/1"), "took 1 from A and split the rest (4 → 1 + 2)")
	board = s.wantText(s.sendID(ben, board, "move:"+id+":1:2:B0/2"), "split B (5 → 2 + 3)")
	board = s.wantText(s.sendID(ada, board, "move:"+id+":1:3:1", "C7"), "took 7 from C")
	hint := s.press(ben, board, "hint:*:1:4:", "Hint 1 of 3")
	s.press(ben, hint, "hint:*:1:4:", "Hint 2 of 3")

	s.place.ID = "92"
	s.run(ben, "nim board", nil, "Your move")
	s.place = channel
	retired := s.await(ben, nil, "in a newer message")
	board = s.press(ben, retired, "board:*:1:4:", "Your move")

	s.press(ben, s.press(ben, board, "resign?:*:1:4:", "Resign Ada v Ben?"), "stay:*:1:4:", "The game goes on")
	s.press(ben, s.press(ben, board, "resign?:*:1:4:", "Resign Ada v Ben?"), "resign:*:1:4:", "You resigned")
	s.press(ada, s.await(ada, nil, "Ben resigned"), "rematch:*:1:4:", "wants a rematch")
}

func TestReleasedControlsOfAForm(t *testing.T) {
	s := newScene(t)
	board := s.begin("200 300")
	actor := s.discord.As(ada, s.place)
	form := s.wait(actor.Press(board, s.posted(board, "type:*:1:1:"))).Form
	if form == nil || form.CustomID != "move:"+s.subject(board)+":1:1:" || form.Inputs[0].CustomID != "text" {
		t.Fatalf("the form is %+v", form)
	}
	s.wait(actor.Submit(*form, map[string]string{"text": "b 100"}))
	s.await(ada, nil, "took 100 from B")
}

func TestReleasedControlsOfAReview(t *testing.T) {
	s := newScene(t)
	board := s.begin("13 take 1-2")
	for i := range 13 {
		board = s.press([]discordtest.User{ada, ben}[i%2], board, fmt.Sprintf("move:*:1:%d:A1", i+1), fmt.Sprintf("(%d → %d)", 13-i, 12-i))
	}
	review := s.press(ada, board, "review:*:0:0:", "Review of match")
	review = s.press(ada, review, "review:*:1:1:", "(13 → 12)")
	review = s.wantText(s.sendID(ada, review, "review:"+s.subject(review)+":1:11:"), "(3 → 2)")
	review = s.press(ada, review, "review:*:1:1:", "(13 → 12)")
	review = s.pick(ada, review, "review:*:1:1:menu", "6", "play move 6 again")
	s.press(ada, review, "retry:*:1:6:", "`8 take 1-2`")
}

func TestReleasedControlsOfARatedSet(t *testing.T) {
	s := newScene(t)
	challenge := s.run(ada, "nim challenge", discordtest.Args{"opponent": ben.ID, "rated": "true"}, "Rated")
	board := s.press(ben, challenge, "accept:*:0:0:", "game 1 of 2")
	s.press(ben, s.press(ben, board, "resign?:*:1:1:", "Resign game 1"), "resign:*:1:1:", "You resigned")
	board = s.await(ben, nil, "game 2 of 2")
	s.press(ben, s.press(ben, board, "resign?:*:2:1:", "Resign game 2"), "resign:*:2:1:", "You resigned")
	review := s.press(ben, s.await(ben, nil, "wins the set"), "review:*:0:0:", ", game 1**")
	s.press(ben, s.press(ben, review, "review:*:2:0:", ", game 2**"), "review:*:1:0:", ", game 1**")
}

func TestReleasedControlsOfAnExplanation(t *testing.T) {
	s := newScene(t)
	m := s.run(ada, "nim explain", discordtest.Args{"position": "3 2 2"}, "A3")
	for _, view := range []string{"working", "graph", "values", "summary"} {
		id := "view::0:0:" + view + ":3 2 2"
		m = s.press(ada, m, id, "")
		if !slices.ContainsFunc(m.Components(), func(c discordtest.Component) bool { return c.CustomID == id && c.Disabled }) {
			t.Errorf("%s does not lead to its view: %s", id, text(m))
		}
	}
	s.press(ada, m, "share::0:0:summary:3 2 2", "Shared by Ada")
	s.press(ada, m, "this::0:0:summary:3 2 2", "Position: `3 2 2`")

	// A position too long for an id is stored, and the id holds its hash.
	const long = "11 take 1,3,4; 12 take 2,3; 13 take 1,4; 14 take 2,5; 15 take 1-3,7"
	m = s.run(ben, "nim explain", discordtest.Args{"position": long}, "")
	s.press(ben, m, "this::0:0:summary:#b14f566e34f7182ab1fbe4a97bd33699", "Ben v nimbot")
}

func TestReleasedControlsOfAPuzzle(t *testing.T) {
	s := newScene(t)
	daily := s.run(ada, "nim puzzle", nil, "Puzzle of")
	day, err := strconv.ParseInt(s.subject(daily), 10, 64)
	if date := time.Unix(day*24*60*60, 0).UTC().Format(time.DateOnly); err != nil || !strings.Contains(text(daily), date) {
		t.Errorf("a daily puzzle's id is its day since 1970, but %q is on: %s", s.subject(daily), text(daily))
	}
	verdict := s.press(ada, daily, "solve:*:0:0:none", "You answered: No winning move")
	s.press(ben, s.press(ada, verdict, "brag:*:0:0:", "Ada"), "puzzle::0:0:", "Which one wins?")
	practice := s.press(ada, verdict, "practice::0:0:", "Practice")
	s.press(ada, practice, "solve:*:0:0:none", "You answered: No winning move")

	// Today's puzzle may offer neither a button nor a menu of moves, so these are of a fixed one.
	s.send(ada, verdict, `{"component_type":2,"custom_id":"solve:-4:0:0:A1"}`, "You answered: take 1 from A")
	s.send(ada, verdict, `{"component_type":3,"custom_id":"solve:-4:0:0:0","values":["B2"]}`, "You answered: take 2 from B")
}

func TestReleasedControlsOfTheTables(t *testing.T) {
	s := newScene(t)
	s.press(admin, s.run(admin, "nim-admin season", nil, "End season 1?"), "nothing::0:0:", "Nothing was changed")
	s.press(admin, s.run(admin, "nim-admin season", nil, "End season 1?"), "season::0:0:1", "Season 2 has begun")

	table := s.run(ada, "nim leaderboard", nil, "Most wins")
	for _, c := range [][2]string{{"rating", "Highest rating"}, {"bot", "Highest level"}, {"puzzle", "Current streak"}, {"wins", "Most wins"}} {
		table = s.pick(ada, table, "table::0:0:", c[0]+" 0 0", c[1])
	}
	table = s.press(ada, table, "table::0:0:wins 1 0", "Season 1, which has ended")
	table = s.press(ada, table, "table::0:0:wins 0 0", "Season 2")
	secondPage := s.send(ada, table, `{"component_type":2,"custom_id":"table::0:0:wins 0 1"}`, "Most wins")
	s.press(ada, secondPage, "table::0:0:wins 0 0", "Nobody is here yet")

	s.press(ada, s.run(ada, "nim forget", nil, "Erase your id"), "forget::0:0:", "are erased")
}

// A scene is a running bot and a channel. Each act waits for a new or edited message that holds want.
type scene struct {
	*host
	place discordtest.Channel
}

func newScene(t *testing.T) *scene {
	t.Parallel()
	h := newHost(t)
	h.discord.AddUsers(ben)
	h.start()
	return &scene{h, channel}
}

func (s *scene) challenge(game string) discordtest.Message {
	s.t.Helper()
	return s.run(ada, "nim challenge", discordtest.Args{"opponent": ben.ID, "game": game, "first": "me"}, "challenges you")
}

func (s *scene) begin(game string) discordtest.Message {
	s.t.Helper()
	return s.press(ben, s.challenge(game), "accept:*:0:0:", "Your move")
}

func (s *scene) run(u discordtest.User, command string, args discordtest.Args, want string) discordtest.Message {
	s.t.Helper()
	actor := s.discord.As(u, s.place)
	before := actor.Messages()
	s.wait(actor.Command(command, args))
	return s.await(u, before, want)
}

func (s *scene) press(u discordtest.User, m discordtest.Message, id, want string) discordtest.Message {
	s.t.Helper()
	actor := s.discord.As(u, s.place)
	before := actor.Messages()
	s.wait(actor.Press(m, s.posted(m, id)))
	return s.await(u, before, want)
}

func (s *scene) pick(u discordtest.User, m discordtest.Message, id, value, want string) discordtest.Message {
	s.t.Helper()
	actor := s.discord.As(u, s.place)
	before := actor.Messages()
	s.wait(actor.Pick(m, s.posted(m, id), value))
	return s.await(u, before, want)
}

// send uses a control that m need not have.
func (s *scene) send(u discordtest.User, m discordtest.Message, data, want string) discordtest.Message {
	s.t.Helper()
	actor := s.discord.As(u, s.place)
	before := actor.Messages()
	s.wait(actor.Raw(discordtest.ComponentInteraction, m.ID, []byte(data)))
	return s.await(u, before, want)
}

// posted fills in the * of an id, and checks that m has that control.
func (s *scene) posted(m discordtest.Message, id string) string {
	s.t.Helper()
	id = strings.Replace(id, "*", s.subject(m), 1)
	var ids []string
	for _, control := range m.Components() {
		ids = append(ids, control.CustomID)
	}
	if !slices.Contains(ids, id) {
		s.t.Fatalf("no control %q among %q on:\n%s", id, ids, text(m))
	}
	return id
}

// subject returns the match or the puzzle that the controls of m are about.
func (s *scene) subject(m discordtest.Message) string {
	subject := regexp.MustCompile(`^[^:]+:([^:]+):`)
	for _, control := range m.Components() {
		if found := subject.FindStringSubmatch(control.CustomID); found != nil {
			return found[1]
		}
	}
	return ""
}

func (s *scene) wait(in *discordtest.Interaction, err error) discordtest.Outcome {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
	outcome, err := in.Wait(s.ctx)
	if err != nil {
		s.t.Fatal(err)
	}
	return outcome
}

// await returns the newest message that holds want and is not among before.
func (s *scene) await(u discordtest.User, before []discordtest.Message, want string) (found discordtest.Message) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.ctx, 15*time.Second)
	defer cancel()
	actor := s.discord.As(u, s.place)
	var seen []string
	err := s.discord.WaitUntil(ctx, func() bool {
		seen = nil
		for _, found = range slices.Backward(actor.Messages()) {
			old := slices.ContainsFunc(before, func(m discordtest.Message) bool { return m.ID == found.ID && m.Edits == found.Edits })
			if old || found.Loading {
				continue
			}
			if seen = append(seen, text(found)); strings.Contains(text(found), want) {
				return true
			}
		}
		return false
	})
	if err != nil {
		s.t.Fatalf("%s does not get %q, only:\n%s", u.Name, want, strings.Join(seen, "\n"))
	}
	return found
}
