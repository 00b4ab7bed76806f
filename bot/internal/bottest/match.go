package bottest

import "strings"

// StartSlow begins a game of Ada's, with a day for each move, and returns its board.
func (c Channel) StartSlow(game string) Message {
	c.T.Helper()
	challenge := c.Run(Ada, "challenge", Args{"opponent": Ben.ID, "game": game, "first": "me", "clock": "1d"}).WantPublic("1 day")
	c.Press(Ben, challenge, "Accept")
	return c.WantOnly("Your move")
}

// StartSet begins a rated set with the host to move, and returns its board.
func (c Channel) StartSet(host, guest Person) Message {
	c.T.Helper()
	challenge := c.Run(host, "challenge", Args{"opponent": guest.ID, "rated": "true", "first": "me"}).WantPublic()
	return c.Press(guest, challenge, Labels(challenge)[0]).WantUpdate()
}

// WinSet has the loser resign both games of a set, and returns its last message.
func (c Channel) WinSet(winner, loser Person) Message {
	c.T.Helper()
	c.StartSet(winner, loser)
	c.Resign(loser)
	return c.Resign(loser, "2–0")
}

// Resign gives up someone's only game, which must be against a person, and returns its board, which must hold the texts.
func (c Channel) Resign(who Person, texts ...string) Message {
	c.T.Helper()
	question := c.Run(who, "resign", nil).WantPrivate()
	c.Press(who, question, Labels(question)[0]).WantUpdate()
	m := Must(c.Bot.Referee.Match(c.T.Context(), strings.Split(question.Rows[0][0].CustomID, ":")[1]))(c.T)
	board, _ := c.Discord.Message(m.Board.ID)
	return WantText(c.T, board, texts...)
}

// Beat plays a short game that counts.
func (c Channel) Beat(winner, loser Person) {
	c.T.Helper()
	c.TakeTurns(c.Start(winner, loser, "3"), winner, loser, winner)
}

// TakeTurns has each player in turn take one from board A, and returns the board.
func (c Channel) TakeTurns(board Message, players ...Person) Message {
	c.T.Helper()
	for _, player := range players {
		board = c.Press(player, board, "A −1").WantUpdate()
	}
	return board
}
