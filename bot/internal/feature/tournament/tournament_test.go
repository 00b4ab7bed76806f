package tournament_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/tournament"
)

var (
	cal = Person{ID: "74", Name: "Cal"}
	dee = Person{ID: "75", Name: "Dee"}
)

// A club is a channel with a tournament.
type club struct {
	Channel
	id      string
	members []Person
}

// openClub has a host open a tournament, and some people join it.
func openClub(c Channel, host Person, options Args, members ...Person) *club {
	c.T.Helper()
	c.Run(host, "tournament", options).WantPublic("open to join")
	k := &club{Channel: c, id: Must(c.Bot.Tournaments.InChannel(c.T.Context(), referee.Place{Guild: c.Place.GuildID, Channel: c.Place.ID}))(c.T).Card.ID}
	for _, who := range members {
		k.Press(who, k.card(), "Join").WantUpdate(who.Name)
	}
	k.members = members
	return k
}

func (k *club) stored() *tournament.Tournament {
	k.T.Helper()
	return Must(k.Bot.Tournaments.Tournament(k.T.Context(), k.id))(k.T)
}

// card waits until the card says some texts, without the usual pause between its drawings.
func (k *club) card(texts ...string) Message {
	k.T.Helper()
	m, _ := k.Discord.Message(k.stored().Card.Message.ID)
	for _, text := range texts {
		k.Exec(`UPDATE cards SET drawn_at = 0`)
		m = k.WantRedrawn(m, text)
	}
	return m
}

// round cuts the break before a round short, and waits for its boards.
func (k *club) round(number int) []tournament.Pairing {
	k.T.Helper()
	k.Eventually(fmt.Sprint("round ", number, " is due"), func() bool { t := k.stored(); return t.Round == number || !t.Next.IsZero() })
	k.passWait()
	var round []tournament.Pairing
	k.Eventually(fmt.Sprint("the boards of round ", number, " are posted"), func() bool {
		t := k.stored()
		if t.Round < number {
			return false
		}
		round = t.Pairings[number-1]
		return !slices.ContainsFunc(round, func(p tournament.Pairing) bool { return p.Match != "" && p.Board.ID == "" })
	})
	return round
}

// passWait brings the time that the tournament waits for, if there is one.
func (k *club) passWait() {
	k.T.Helper()
	k.Exec(fmt.Sprintf(`BEGIN IMMEDIATE; UPDATE tournaments SET next_at = %[1]d WHERE next_at > %[1]d;
		UPDATE cards SET deadline = %[1]d WHERE deadline > %[1]d; COMMIT`, time.Now().UnixMilli()))
}

// table returns the players of a set by seat, and the channel or thread of its board.
func (k *club) table(p tournament.Pairing) (players [2]Person, at Channel) {
	for seat, player := range p.Players {
		players[seat] = k.members[slices.IndexFunc(k.members, func(m Person) bool { return m.ID == player.ID })]
	}
	for _, thread := range k.Discord.Threads(k.Place.ID) {
		if thread.ID == p.Board.Channel {
			return players, Channel{World: k.World, Place: thread.Channel}
		}
	}
	return players, k.Channel
}

// play has both players move, so that neither is absent, and then has each game resigned by its loser.
func (k *club) play(p tournament.Pairing, losers ...Person) {
	k.T.Helper()
	players, at := k.table(p)
	at.Run(players[0], "move", Args{"move": "A1"})
	board := at.Run(players[1], "move", Args{"move": "B1"}).WantPublic("game 1 of 2")
	for i, loser := range losers {
		board = k.WantRedrawn(board, fmt.Sprint("game ", i+1, " of 2"))
		at.Press(loser, at.Press(loser, board, "Resign").WantPrivate(), "Resign")
	}
}

// wantBoard waits until a set's present board says a text.
func (k *club) wantBoard(p tournament.Pairing, text string) {
	k.T.Helper()
	k.WantRedrawn(Message{ID: k.set(p).Board.ID}, text)
}

// playInOrder plays a round in which whoever joined earlier wins 2–0.
func (k *club) playInOrder(round []tournament.Pairing) {
	k.T.Helper()
	for _, p := range round {
		if p.Match != "" {
			players, _ := k.table(p)
			loser := k.members[max(slices.Index(k.members, players[0]), slices.Index(k.members, players[1]))]
			k.play(p, loser, loser)
		}
	}
}

// result waits for the new message that announces the end.
func (k *club) result(texts ...string) (found Message) {
	k.T.Helper()
	k.Eventually("the result is posted", func() bool {
		for _, m := range k.As(Person{ID: "70"}).Messages() {
			if strings.Contains(m.Content, "· finished") && m.ID != k.stored().Card.Message.ID {
				found = m
			}
		}
		return found.ID != ""
	})
	return WantText(k.T, found, texts...)
}

// wantResultFiles checks that a result has a picture with an alt text, and a CSV whose rows start so.
func wantResultFiles(t *testing.T, m Message, alt string, rows ...string) {
	t.Helper()
	if len(m.Files) != 2 {
		t.Fatalf("the result has %d files, want a picture and a CSV", len(m.Files))
	}
	if name := m.Files[1].Name; !strings.HasPrefix(name, "nimbot-tournament-") {
		t.Errorf("the spreadsheet is called %s", name)
	}
	Must(png.DecodeConfig(bytes.NewReader(m.Files[0].Data)))(t)
	if got := Visible(m.Files[0].Alt); !strings.Contains(got, alt) {
		t.Errorf("want %q in the alt text %q", alt, got)
	}
	records := Must(csv.NewReader(bytes.NewReader(m.Files[1].Data)).ReadAll())(t)[1:]
	if !slices.EqualFunc(records, rows, func(got []string, want string) bool { return strings.HasPrefix(strings.Join(got, ","), want) }) {
		t.Errorf("the CSV has %q, want %q", records, rows)
	}
}

func TestAClubOfThreePlaysARoundRobin(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, dee, nil, Ada)
	card := WantText(t, k.card(), "`nim` · 2 minutes per move · unrated", "Host: Dee", "Players: 1")
	WantControls(t, card, "Join", "Leave", "Start", "Remove", "Cancel")
	c.Press(Ada, card, "Join").WantPrivate("already in")
	c.Press(dee, card, "Start").WantPrivate("at least two")
	c.Press(Eve, card, "Leave").WantPrivate("not playing")
	for _, who := range []Person{Eve, Ben, cal} {
		c.Press(who, card, "Join").WantUpdate(who.Name)
	}
	c.Press(Eve, card, "Leave").WantUpdate("Ada, Ben, Cal")
	k.members = []Person{Ada, Ben, cal}
	c.Press(Ada, card, "Start").WantPrivate("host or an admin")
	c.Press(dee, card, "Start").WantUpdate("Round robin", "round 1 of 3")
	c.Press(dee, card, "Start").WantPrivate("already started")
	c.Press(Eve, card, "Join").WantPrivate("already started")

	round := k.round(1)
	set := round[slices.IndexFunc(round, func(p tournament.Pairing) bool { return !p.Bye() })]
	players, thread := k.table(set)
	link := "/" + set.Board.Channel + "/" + set.Board.ID + ")"
	running := k.card("· bye", link)
	WantControls(t, running, "My game", "Standings", "Pairings", "Leave", "Remove", "Cancel")
	c.Press(players[0], running, "My game").WantPrivate("You play **"+players[1].Name, link)
	thread.Run(Eve, "tournament", nil).WantPrivate("round 1 of 3", "not playing", running.ID)
	c.Press(dee, c.Run(dee, "games", nil).WantPrivate("Round robin · round 1 of 3 · <#91>"), "🏆 Round robin").WantUpdate(running.ID)
	c.Run(players[0], "games", nil).WantPrivate("Your tournaments", "your move")
	k.playInOrder(round)
	k.card("Round 2 starts")

	k.playInOrder(k.round(2))
	c.Discord.DeleteMessage(running.ID)
	again := c.Run(Eve, "tournament", Args{"format": "swiss"})
	again.WantPrivate("no new one was opened")
	WantText(t, k.card(), "Round robin", "Standings")
	k.playInOrder(k.round(3))

	result := k.result("Ada wins the tournament!")
	wantResultFiles(t, result, "1. Ada, 4 pt; 2. Ben, 2 pt; 3. Cal, 0 pt", "1,Ada,1,4,,4,true,false", "2,Ben,2,2,,0,false,false", "3,Cal,3,0,,0,false,false")
	WantControls(t, k.card("Ada wins the tournament!"), "Standings", "Pairings")
	page := c.Press(Ben, c.Press(Ben, result, "Standings").WantPrivate("Your place: **2** of 3"), "Pairings").WantUpdate("Round 3")
	c.Press(Ben, page, "Round 2").WantUpdate("**Round 2**")
	c.Run(Ben, "stats", Args{"user": Ada.ID}).WantPrivate("Tournaments won:** 1")
	WantNoText(t, c.Run(Ben, "stats", nil).WantPrivate(), "Tournaments won")
	c.Run(Ben, "tournament", nil).WantPublic("open to join", "Players: 0")
}

func TestASwissTakesALatecomerAndLosesAPlayer(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, Args{"format": "swiss", "clock": "30s", "rated": "true"}, Ada, Ben, cal, dee)
	c.Press(Moderator, k.card(), "Start").WantUpdate("Swiss tournament", "round 1 of 2", "30 seconds per move · rated")
	round := k.round(1)
	card := k.card("You can still join")
	c.Press(Eve, card, "My game").WantPrivate("not playing", "can still join")
	c.Run(Ada, "explain", Args{"position": "1 2"}).WantPrivate("or a tournament set")
	c.Press(Eve, card, "Join").WantPrivate("You are in")
	k.members = append(k.members, Eve)
	c.Press(Eve, card, "My game").WantPrivate("until the next round")
	k.playInOrder(round)

	c.Press(dee, c.Press(dee, card, "Leave").WantPrivate("What is left of the set", "Rating", "Place 3", "for good"), "Never mind").WantUpdate("Nothing was changed")
	c.Press(dee, c.Press(dee, card, "Leave").WantPrivate(), "Leave the tournament").WantUpdate("You have left")
	c.Press(dee, card, "My game").WantPrivate("You have left")
	round = k.round(2)
	c.Press(dee, card, "Join").WantPrivate("until half its rounds")
	k.playInOrder(round)

	wantResultFiles(t, k.result("Ada wins"), "A cross table", "1,Ada,1,4", "2,Ben,2,2", "3,Cal,3,2", "4,Eve,5,0", "5,Dee,4,0")
	c.Press(cal, k.card("finished"), "Standings").WantPrivate("Dee · 0 pt · left", "Buchholz", "#3 👈")
}

func TestAKnockoutWithAByeAnAbsenteeAndADrawnFinal(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, Args{"format": "knockout"}, Ada, Ben, cal)
	card := c.Press(Ada, k.card(), "Start").WantUpdate("Knockout")
	semifinal := k.round(1)[1]
	c.Press(Ada, card, "My game").WantPrivate("You have a bye")
	players, thread := k.table(semifinal)
	thread.Run(players[0], "move", Args{"move": "A1"})
	c.RunOutOfTime()
	k.Eventually("the absentee is withdrawn", func() bool { return k.stored().Pairings[0][1].Over })
	WantNoText(t, c.WantRedrawn(Message{ID: k.stored().Pairings[0][1].Board.ID}, "A forfeit is no win"), "challenge")
	WantNoText(t, k.card("**"+players[0].Name+"** `2–0` "+players[1].Name+" · forfeit", "Still in: 2"), " pt")
	c.Press(players[0], card, "My game").WantPrivate("You go on", "`2–0`")
	c.Press(Ada, k.card(), "Standings").WantPrivate(players[1].Name + " · made no move")

	final := k.round(2)[0]
	c.Exec(`UPDATE matches SET deadline = deadline - 60000 WHERE id = ?`, final.Match) // its first player thinks for a minute
	finalists, _ := k.table(final)
	k.play(final, finalists[0], finalists[1])
	for _, then := range []string{"decider appears", "Which one wins?"} { // and nobody answers it
		c.WantRedrawn(Message{ID: k.stored().Pairings[1][0].Board.ID}, then)
		c.RunOutOfTime()
	}
	wantResultFiles(t, k.result(finalists[1].Name+" wins the tournament!", finalists[0].Name+" · out in round 2", "**Final**", finalists[1].Name+" thought for less time"), "The bracket",
		"1,"+finalists[1].Name, "2,"+finalists[0].Name, "3,"+players[1].Name)
	k.wantBoard(final, finalists[1].Name+" wins on the tie-break!**\n-# "+finalists[1].Name+" thought for less time")
	c.Press(cal, k.card("finished"), "Pairings").WantPrivate("`1–1` **"+finalists[1].Name+"**", "thought for less time")
}

func TestAPausedTournamentResumesAndEndsLevelWithoutFiles(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, nil, Ada, Ben)
	k.Place.Denied = discordtest.SendMessages | discordtest.SendMessagesInThreads
	k.Press(Ada, k.card(), "Start")
	k.Eventually("it pauses", func() bool { return k.stored().Paused != "" })
	card := k.card("Paused: I may not post the boards here", "Nobody loses")
	k.Run(Ada, "games", nil).WantPrivate("paused")

	k.Place.Denied = discordtest.AttachFiles | discordtest.CreatePublicThreads
	k.Press(Ben, card, "Resume").WantPrivate("host or an admin")
	k.Press(Ada, card, "Resume")
	set := k.round(1)[0]
	k.play(set, Ada, Ben)
	k.wantBoard(set, "The set is drawn")
	if result := k.result("First place is shared:** Ada, Ben", "refused the attachment"); len(result.Files) > 0 {
		t.Errorf("the result has %d files", len(result.Files))
	}
	k.Run(Ben, "stats", nil).WantPrivate("Tournaments won:** 1")
}

func TestTournamentsAreRefusedCancelledAndExpire(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ada, "tournament", Args{"game": "3 4 5"}).WantPrivate("fresh deals")
	c.Run(Ada, "tournament", Args{"clock": "1d", "rated": "true"}).WantPrivate("30 seconds or 2 minutes")
	c.In(discordtest.Channel{ID: "93"}).Run(Ada, "tournament", nil).WantPrivate("needs a server")
	c.In(discordtest.Channel{ID: "94", GuildID: "81", Denied: discordtest.SendMessages}).Run(Ada, "tournament", nil).WantPrivate("may not write")

	card := openClub(c, Ada, nil).card()
	c.Press(Ben, card, "Cancel").WantPrivate("host or an admin")
	c.Press(Ada, card, "Cancel").WantPrivate("was cancelled")
	WantControls(t, c.WantRedrawn(card, "was cancelled"))
	c.Press(Ben, card, "Join").WantPrivate("is over")

	k := openClub(c, Ada, nil)
	k.passWait()
	k.card("within a week")

	k = openClub(c, Ada, Args{"clock": "1d"}, Ben, cal)
	card = c.Press(Ada, k.card(), "Start").WantUpdate()
	set := k.round(1)[0]
	board, _ := c.Discord.Message(set.Board.ID)
	for _, control := range slices.Concat(board.Rows...) {
		if control.Label == "Hint" {
			t.Error("the board offers a hint, which would be refused")
		}
	}
	c.Press(Ben, card, "Cancel").WantPrivate("host or an admin")
	c.Press(Moderator, c.Press(Moderator, card, "Cancel").WantPrivate("cannot be undone"), "Cancel the tournament").WantUpdate("was cancelled")
	k.card("has no winner")
	c.Eventually("the board says who may have stopped it", func() bool {
		board, _ = c.Discord.Message(k.stored().Pairings[0][0].Board.ID) // a slow game's news is a new message
		return strings.Contains(board.Content, "its tournament was cancelled")
	})

	k = openClub(c, Ada, nil, Ben, cal)
	card = c.Press(Ada, k.card(), "Start").WantUpdate()
	k.round(1)
	c.Press(Ben, c.Press(Ben, card, "Leave").WantPrivate(), "Leave the tournament")
	k.result("Cal wins the tournament!")
}

func TestWhoeverLeavesAKnockoutAtOneAllDoesNotGoOn(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, Args{"format": "knockout"}, Ada, Ben)
	card := c.Press(Ada, k.card(), "Start").WantUpdate()
	set := k.round(1)[0]
	c.Exec(`UPDATE matches SET deadline = deadline - 60000 WHERE id = ?`, set.Match) // its first player thinks for a minute
	players, _ := k.table(set)
	k.play(set, players[0])
	c.Press(players[1], c.Press(players[1], card, "Leave").WantPrivate(), "Leave the tournament")
	k.wantBoard(set, players[0].Name+" wins the set on the decider!**")
	k.wantBoard(set, players[1].Name+" left the tournament")
}

func TestTheOverviewOffersWhatItsReaderMayDo(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, Args{"format": "swiss"}, Ben, cal, dee, Eve)
	listed := func(at Channel, who Person) Message {
		return at.Press(who, at.Run(who, "games", nil).WantPrivate(), "🏆 Swiss tournament").WantUpdate()
	}
	c.Press(Eve, listed(c, Eve), "Leave").WantUpdate("You have left")
	card := c.Press(Ada, k.card("Players: 3"), "Start").WantUpdate()
	k.round(1)
	c.Press(Eve, c.Press(Eve, card, "My game").WantPrivate("can still join"), "Join").WantUpdate("You are in")

	c.Press(Moderator, c.Manage(Moderator, "exclude", Args{"user": Eve.ID}).WantPrivate(), "Exclude")
	barred := c.Press(Eve, card, "My game").WantPrivate("An admin has excluded you")
	WantNoText(t, barred, "can still join")
	WantControls(t, barred, "My game", "Standings", "Pairings")

	c.Discord.DeleteChannel(c.Place.ID)
	elsewhere := c.In(discordtest.Channel{ID: "92", GuildID: c.Place.GuildID})
	overview := listed(elsewhere, Ben)
	WantControls(t, overview, "My game", "Standings", "Pairings", "Leave")
	elsewhere.Press(Ben, elsewhere.Press(Ben, overview, "Leave").WantUpdate("What is left of the set"), "Leave the tournament").WantUpdate("You have left")
	question := elsewhere.Press(Ada, listed(elsewhere, Ada), "Cancel the tournament").WantUpdate("cannot be undone")
	elsewhere.Press(Ada, question, "Cancel the tournament").WantUpdate("was cancelled")
}

func TestARushOfJoinsLosesNobody(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, nil)
	card := k.card()
	var presses []*discordtest.Interaction
	for i := range 65 {
		presses = append(presses, Must(c.Tap(card, "Join")(c.As(Person{ID: fmt.Sprint(1000 + i), Name: fmt.Sprint("Pupil ", i)})))(t))
	}
	refused := 0
	for _, press := range presses {
		c.Await(press)
	}
	for i := range presses {
		for _, m := range c.As(Person{ID: fmt.Sprint(1000 + i), Name: fmt.Sprint("Pupil ", i)}).Messages() {
			refused += strings.Count(m.Content, "tournament is full")
		}
	}
	if refused != 1 {
		t.Errorf("%d of 65 were told that it is full, want 1", refused)
	}
	card = k.card("Players: 64")

	// Each reader turns their own pages.
	his, hers := c.Press(Ben, card, "Players").WantPrivate("Page 1 of 4"), c.Press(Eve, card, "Players").WantPrivate()
	his = c.Press(Ben, his, "Next").WantUpdate("Page 2 of 4")
	c.Press(Ben, his, "Next").WantUpdate("Page 3 of 4")
	c.WantRedrawn(hers, "Page 1 of 4")
	WantNoText(t, k.card(), "Page")
}
