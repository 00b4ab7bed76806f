package tournament_test

import (
	"slices"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee/tournament"
)

func TestASetThatAnAdminEndsIsPlayedAgain(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, Args{"format": "knockout"}, Ada, Ben)
	c.Press(Ada, k.card(), "Start")
	set := k.round(1)[0]
	players, at := k.table(set)
	at.Run(players[0], "move", Args{"move": "A1"}).WantPublic()
	question := c.Manage(Moderator, "end", Args{"match": set.Match}).WantPrivate("played again")
	c.Press(Moderator, question, "Play it again").WantUpdate("is played again")
	k.wantBoard(set, "dealt again")
	k.play(set, Ada, Ada)
	k.result("Ben wins")
}

func TestAnOrganiserIsAskedBeforeCancellingOrRemoving(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ben, nil, Ada, Ben, Eve, dee)
	c.Press(Ben, c.Press(Ben, k.card(), "Cancel").WantPrivate("who has joined (4)"), "Never mind")
	remove := func(by, whom Person, texts ...string) Answer {
		return c.Press(by, c.Press(by, c.Press(by, k.card(), "Remove").WantPrivate(), whom.Name).WantUpdate(texts...), "Remove")
	}
	c.Press(Eve, k.card(), "Remove").WantPrivate("host or an admin")
	remove(Ben, dee, "Remove Dee", "for good").WantUpdate("Dee is out")
	c.Press(dee, k.card("Players: 3"), "Join").WantPrivate("cannot join it again")

	c.Press(Ben, k.card(), "Start")
	set := k.round(1)[0]
	players, _ := k.table(set)
	out := players[slices.IndexFunc(players[:], func(p Person) bool { return p != Ben })]
	c.Press(Ben, k.card(), "Remove").WantPrivate("only an admin")
	c.Press(Moderator, c.Manage(Moderator, "exclude", Args{"user": out.ID}).WantPrivate("lose their place in the tournament"), "Never mind")
	remove(Moderator, out, "What is left of the set", "comes last").WantUpdate("is out")
	k.wantBoard(set, "taken out of the tournament by an organiser")
	k.card("· removed", "· forfeit")
}

func TestAQuestionIsPutAgainOnceARoundHasRaisedItsStakes(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Moderator, Args{"format": "swiss", "rated": "true"}, Ada, Ben, Eve, dee)
	cancel := c.Press(Moderator, k.card(), "Cancel").WantPrivate("loses their entry")
	remove := c.Press(Moderator, c.Press(Moderator, k.card(), "Remove").WantPrivate(), "Dee").WantUpdate("for good")
	c.Press(Moderator, k.card(), "Start")
	round := k.round(1)
	c.Press(Moderator, cancel, "Cancel the tournament").WantUpdate("live sets stop and are not rated")
	c.Press(Moderator, remove, "Remove").WantUpdate("set under way")

	k.playInOrder(round)
	k.Eventually("the break begins", func() bool { return !k.stored().Next.IsZero() })
	leave := c.Press(Ada, k.card(), "Leave").WantPrivate("comes last")
	WantNoText(t, leave, "Rating")
	k.round(2)
	leave = c.Press(Ada, leave, "Leave the tournament").WantUpdate("set under way", "Rating")
	if slices.ContainsFunc(k.stored().Standings, func(e tournament.Entrant) bool { return e.Withdrawn }) {
		t.Fatalf("someone is out: %+v", k.stored().Standings)
	}
	c.Press(Ada, leave, "Leave the tournament").WantUpdate("You have left")
}

func TestWhoeverIsKnockedOutHasNothingToLeave(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, Args{"format": "knockout"}, Ada, Ben, Eve)
	c.Press(Ada, k.card(), "Start")
	k.playInOrder(k.round(1))
	c.Press(Eve, k.card("Still in: 2"), "Leave").WantPrivate("You keep your place")
}

func TestARemovedPlayerIsNotInvitedBack(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Moderator, Args{"format": "swiss"}, Ada, Ben, Eve, dee)
	c.Press(Moderator, k.card(), "Start")
	k.round(1)
	question := c.Press(Moderator, c.Press(Moderator, k.card(), "Remove").WantPrivate(), "Dee").WantUpdate()
	c.Press(Moderator, question, "Remove").WantUpdate("Dee is out")
	c.Press(Moderator, question, "Remove").WantUpdate("already out")
	page := c.Press(dee, k.card("round 1"), "My game").WantPrivate("has removed you")
	WantNoText(t, page, "still join")
	WantControls(t, page, "My game", "Standings", "Pairings")
}

func TestAHostCannotCancelTheirWayOutOfARatedSet(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, Args{"rated": "true"}, Ada, Ben)
	early := c.Press(Ada, k.card(), "Cancel").WantPrivate()
	c.Press(Ada, k.card(), "Start")
	k.play(k.round(1)[0], Ada)
	c.Press(Ada, k.card(), "Cancel").WantPrivate("Finish it first")
	c.Press(Ada, early, "Cancel the tournament").WantUpdate("Finish it first")
	c.Press(Moderator, c.Press(Moderator, k.card(), "Cancel").WantPrivate(), "Cancel the tournament").WantUpdate("was cancelled")
}

func TestADeletedThreadBringsANewBoardWithAFullClock(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, nil, Ada, Ben)
	c.Press(Ada, k.card(), "Start")
	set := k.round(1)[0]
	c.Exec(`UPDATE matches SET deadline = deadline - 60000`)
	c.Discord.DeleteChannel(set.Board.Channel)
	c.Eventually("there is a new board", func() bool { m := k.set(set); return m.Board.ID != set.Board.ID && !m.Held })
	if left := time.Until(k.set(set).Deadline); left < 90*time.Second {
		t.Errorf("%v are left", left)
	}
}

func TestWhoeverHasLeftTheServerIsNotPaired(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	k := openClub(c, Ada, Args{"format": "swiss", "clock": "1d"}, Ada, Ben, Eve, dee)
	c.Press(Ada, k.card(), "Start")
	round := k.round(1)
	for _, p := range round {
		for _, player := range p.Players {
			_, at := k.table(p)
			at.Run(Person{ID: player.ID, Name: player.Name}, "move", Args{"move": "C1"})
		}
		for game := 1; game <= 2; game++ {
			Must(c.Bot.Referee.Resign(t.Context(), p.Match, p.Players[0].ID, game))(t)
		}
	}
	c.Discord.RemoveMember(c.Place.GuildID, Eve.ID)
	for _, p := range k.round(2) {
		if p.Players[0].ID == Eve.ID || p.Players[1].ID == Eve.ID {
			t.Errorf("she is in %+v", p)
		}
	}
	k.card("left the server")
}

func TestNobodyJoinsTwoQuickTournaments(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	first := openClub(c, Ada, Args{"clock": "30s", "format": "knockout"}, Ben)
	openClub(c.In(discordtest.Channel{ID: "92", GuildID: "81"}), Ada, Args{"clock": "1d"}, Ben)
	second := openClub(c.In(discordtest.Channel{ID: "93", GuildID: "82"}), Ada, Args{"clock": "30s"})
	second.Press(Ben, second.card(), "Join").WantPrivate("**Knockout** in <#91>")
	first.Press(Ben, first.card(), "Leave")
	second.Press(Ben, second.card(), "Join").WantUpdate("Ben")
}

func TestAPlayerWithoutPingsIsAddedToTheThreadSilently(t *testing.T) {
	t.Parallel()
	c := NewChannel(t)
	c.Run(Ben, "settings", Args{"pings": "off"})
	k := openClub(c, Ada, nil, Ada, Ben)
	c.Press(Ada, k.card(), "Start")
	_, at := k.table(k.round(1)[0])
	at.WantPings(Ada)
	if members := c.Discord.Threads(c.Place.ID)[0].Members; len(members) != 2 {
		t.Errorf("the thread has %q", members)
	}
}

func TestTheCardSaysWhoCancelled(t *testing.T) {
	t.Parallel()
	for by, want := range map[Person]string{Ben: "cancelled by its host", Moderator: "cancelled by an admin"} {
		c := NewChannel(t)
		card := openClub(c, Ben, nil).card()
		c.Press(by, card, "Cancel")
		c.WantRedrawn(card, want)
	}
}
