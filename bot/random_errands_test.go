package bot_test

import (
	"slices"
	"strconv"

	"github.com/nimbot/nimbot/bot/discordtest"
	. "github.com/nimbot/nimbot/bot/internal/bottest"
	"github.com/nimbot/nimbot/referee/match"
)

// errands lead to the goals that chance alone seldom reaches. Each begins with a newcomer in a random place.
// It may fail, and is then tried again later.
var errands = map[goal]func(*monkey){
	"/nim hint":   (*monkey).playAndMove,
	"/nim resign": (*monkey).playAndMove,
	"/nim review": (*monkey).playToTheEnd,
	"pose form":   func(k *monkey) { k.run("/nim pose", nil) },
	"pose":        func(k *monkey) { k.run("/nim pose", nil) },
	"card": func(k *monkey) {
		k.run("/nim pose", Args{"positions": "1 2 40"})
		k.run("/nim pose", Args{"card": "true"})
	},
	"games":    (*monkey).collectChallenges,
	"end?":     func(k *monkey) { k.playTwo(); k.runAs(k.people[0], "/nim-admin end", Args{"user": k.who.ID}) },
	"end":      func(k *monkey) { k.playAndMove(); k.runAs(k.people[0], "/nim-admin end", Args{"user": k.who.ID}) },
	"exclude":  func(k *monkey) { k.runAs(k.people[0], "/nim-admin exclude", Args{"user": k.who.ID, "refund": "true"}) },
	"resign??": func(k *monkey) { k.playTwo(); k.run("/nim resign", nil) },
	"ready":    (*monkey).acceptLate,
	"reveal!":  func(k *monkey) { k.run("/nim pose", Args{"positions": "7 8 19"}); k.pressFresh("reveal") },
	"t-remove": (*monkey).holdTournament,
	"t-remove!": func(k *monkey) {
		k.holdTournament()
		k.who = k.people[0]
		k.pressFresh("t-remove")
		k.pressFresh("t-remove")
	},
	"explain": func(k *monkey) { k.playTwo(); k.run("/nim explain", nil) },
	"move!":   func(k *monkey) { k.playTwo(); k.run("/nim move", Args{"move": "A1"}) },
	"play!":   func(k *monkey) { k.playAndMove(); k.run("/nim play", nil) },
	"this!": func(k *monkey) {
		k.playAndMove()
		k.run("/nim explain", Args{"position": "6 7 9"})
		k.pressFresh("this")
	},
	"rematch!":   (*monkey).rematchDuringGame,
	"retry":      func(k *monkey) { k.playToTheEnd(); k.pressFresh("review") },
	"spoil":      (*monkey).askAboutPuzzle,
	"peek":       func(k *monkey) { k.pose("7 8 19"); k.run("/nim explain", Args{"position": "7 8 19"}) },
	"pupil form": func(k *monkey) { k.pose("700 800 900"); k.pressFresh("sheet"); k.pressFresh("pupil?") },
	"pupil?":     func(k *monkey) { k.pose("700 800 900"); k.pressFresh("sheet") },
	"type":       func(k *monkey) { k.run("/nim play", Args{"game": "30 40 150", "first": "me"}) },
	"move form":  func(k *monkey) { k.run("/nim play", Args{"game": "30 40 150", "first": "me"}); k.pressFresh("type") },
	"piece":      func(k *monkey) { k.pose("7 8 kayles"); k.pressFresh("sheet") },
	"answer?":    (*monkey).reachPins,
	"harder":     func(k *monkey) { k.run("/nim play", Args{"game": "1", "first": "me"}); k.pressFresh("move") },
	"decline":    (*monkey).challenge,
	"cancel":     func(k *monkey) { k.run("/nim challenge", nil) },
	"repose":     func(k *monkey) { k.run("/nim pose", Args{"positions": "1 2|3 xyzzy"}) },
	"back":       (*monkey).beginLesson,
	"square":     func(k *monkey) { k.run("/nim play", Args{"game": "cram 4x5"}) },
	"board":      func(k *monkey) { k.playAndMove(); k.where = k.places[1]; k.run("/nim board", nil) },
	"t-leave!":   func(k *monkey) { k.holdTournament(); k.pressFresh("t-leave") },
	"t-cancel!":  func(k *monkey) { k.holdTournament(); k.pressFresh("t-cancel") },
	"results":    func(k *monkey) { k.run("/nim pose", Args{"positions": k.game()}) },
	"reveal":     func(k *monkey) { k.run("/nim pose", Args{"positions": k.game()}) },
	"buzz":       (*monkey).race,
	"go":         func(k *monkey) { k.run("/nim race", nil) },
	"race":       func(k *monkey) { k.run("/nim race", nil); k.run("/nim race", nil); k.catchUp() },
	"pick":       func(k *monkey) { k.run("/nim rush", nil) },
	"rush":       (*monkey).endRush,
	"boast":      (*monkey).endRush,
	"decide":     (*monkey).reachDecider,
	"t-start":    (*monkey).holdTournament,
	"t-resume":   (*monkey).pauseTournament,
}

func (k *monkey) runAs(who Person, command string, options Args) {
	k.who = who
	k.run(command, options)
}

// playOn makes the moves of the newest board, so that games, sets and rounds also end by play.
func (k *monkey) playOn() {
	for range 12 {
		if k.useLatest("move"); k.brought("move") < 0 {
			return
		}
	}
}

func (k *monkey) playAndMove() {
	k.run("/nim play", Args{"game": "4 6 9", "first": "me"})
	k.run("/nim move", Args{"move": "A1"})
}

// challenge challenges a newcomer, and hands over to them.
func (k *monkey) challenge() {
	guest := k.newcomer(3)
	k.run("/nim challenge", Args{"opponent": guest.ID, "first": "me", "game": "4 6 9"})
	k.who = guest
}

// acceptLate has a rated challenge wait for its maker.
func (k *monkey) acceptLate() {
	host, guest := k.who, k.newcomer(3)
	k.run("/nim challenge", Args{"opponent": guest.ID, "rated": "true"})
	k.Exec(`UPDATE matches SET created_at = created_at - 16000 WHERE status = 'pending'`)
	k.who = guest
	k.pressFresh("accept")
	k.who = host
}

// beginLesson answers until there is a step to go back to.
func (k *monkey) beginLesson() {
	k.run("/nim learn", k.arguments(k.commands["/nim learn"]))
	for i := 0; i < 20 && k.brought("back") < 0; i++ {
		k.pressFresh("answer")
	}
}

// reachPins skips to the one step of the course whose moves take several taps.
func (k *monkey) reachPins() {
	k.run("/nim learn", Args{"lesson": "10"})
	k.Exec(`UPDATE lessons SET state = '{"step":7,"position":"6 kayles; 2 nim"}' WHERE player_id = ? AND lesson = 10`, k.who.ID)
	k.run("/nim learn", Args{"lesson": "10"})
}

// playTwo gives someone the move in two games in one channel.
func (k *monkey) playTwo() {
	host := k.who
	k.challenge()
	k.pressFresh("accept")
	k.runAs(host, "/nim play", Args{"first": "me", "game": "4 6 9"})
}

func (k *monkey) playToTheEnd() {
	k.run("/nim play", Args{"game": "1 2 3", "first": "me"})
	for range 3 {
		k.pressFresh("move")
	}
}

func (k *monkey) rematchDuringGame() {
	k.playToTheEnd()
	over := k.fresh
	k.playAndMove()
	k.fresh = over
	k.pressFresh("rematch")
}

// collectChallenges gives someone more than one page of games.
func (k *monkey) collectChallenges() {
	guest := pick(k.dice, k.people...)
	k.where = k.places[0]
	for range 21 {
		k.runAs(k.newcomer(2), "/nim challenge", Args{"opponent": guest.ID})
	}
	k.runAs(guest, "/nim games", nil)
}

func (k *monkey) askAboutPuzzle() {
	puzzle := Must(k.Bot.Puzzles.Today(k.T.Context(), match.Player{ID: k.who.ID}, ""))(k.T)[0]
	k.run("/nim explain", Args{"position": puzzle.Analysis.Position.String()})
}

// pose poses a position, and hands over to a pupil.
func (k *monkey) pose(position string) {
	k.run("/nim pose", Args{"positions": position})
	k.who = k.newcomer(3)
}

// holdTournament starts a tournament in a new channel. Its host plays, and is the last to act.
func (k *monkey) holdTournament() {
	k.where = discordtest.Channel{ID: strconv.Itoa(200 + len(k.places)), GuildID: pick(k.dice, "81", "82", strconv.Itoa(200+len(k.places)))}
	k.places = append(k.places, k.where)
	options := k.arguments(k.commands["/nim tournament"])
	if !k.oneIn(4) {
		delete(options, "game")
	}
	players := slices.Concat([]Person{k.who, k.newcomer(3)}, k.people[k.dice.IntN(len(k.people)):])
	k.runAs(players[0], "/nim tournament", options)
	card := k.fresh
	for _, k.who = range slices.Backward(players) {
		k.fresh = card
		k.pressFresh("t-join")
	}
	k.fresh = card
	k.pressFresh("t-start")
}

// pauseTournament keeps the bot from posting a tournament's first boards.
func (k *monkey) pauseTournament() {
	k.holdTournament()
	last := &k.places[len(k.places)-1]
	last.Denied = discordtest.SendMessages | discordtest.SendMessagesInThreads
	k.Discord.SetChannel(*last)
	k.catchUp()
	k.catchUp() // the card follows the boards
	k.places[slices.IndexFunc(k.places, func(c discordtest.Channel) bool { return c.ID == k.where.ID })].Denied = 0
}

// race starts one in a new channel, and skips the wait for its first round.
func (k *monkey) race() {
	k.where = discordtest.Channel{ID: strconv.Itoa(200 + len(k.places)), GuildID: "81"}
	k.places = append(k.places, k.where)
	k.run("/nim race", nil)
	k.pressFresh("go")
	k.Exec(`UPDATE cards SET deadline = 1 WHERE id IN (SELECT id FROM contests WHERE stage = 'showing')`)
	k.catchUp()
}

func (k *monkey) endRush() {
	k.run("/nim rush", nil)
	for asking := true; asking; {
		asking = k.pressFresh("pick")
	}
}

// reachDecider has each player of a rated set move and resign once, and skips the warning.
func (k *monkey) reachDecider() {
	host, guest := k.who, k.newcomer(3)
	k.run("/nim challenge", Args{"opponent": guest.ID, "rated": "true", "first": "me"})
	k.who = guest
	k.pressFresh("accept")
	k.runAs(host, "/nim move", Args{"move": "A1"})
	k.runAs(guest, "/nim move", Args{"move": "B1"})
	for _, who := range []Person{guest, host} {
		k.runAs(who, "/nim resign", nil)
		k.pressFresh("resign")
	}
	k.Exec(`UPDATE matches SET deadline = 1 WHERE status = 'live' AND id IN (SELECT match_id FROM events WHERE kind = 'warn' EXCEPT SELECT match_id FROM events WHERE kind = 'ask')`)
	k.catchUp()
}
