// Package clause holds the pieces of SQL about package storage's tables that the abilities' queries use too.
package clause

// Conditions on a row, given a player, a server and a season as $1, $2 and $3.
const (
	IsMember  = `player_id = $1 AND guild_id = $2`
	IsEntrant = IsMember + ` AND season = $3`
)

// PresentSeason is the season of the server $1.
const PresentSeason = `COALESCE((SELECT guilds.season FROM guilds WHERE guilds.guild_id = $1), 1)`

// OffTables is 1 for a row of members who is hidden or has left, and otherwise 0.
const OffTables = `CASE WHEN members.departed = 1 THEN 1 ELSE members.hidden END`

// InChat holds for a row of a friends' chat, whose guild_id begins with ChatPrefix.
const (
	InChat     = `guild_id LIKE '` + ChatPrefix + `%'`
	ChatPrefix = "chat-"
)

// NotForgetting is the condition that keeps the old matches of some players out of a query about them.
func NotForgetting(players string) string {
	return `NOT EXISTS (SELECT 1 FROM forgettings WHERE forgettings.player_id IN (` + players + `))`
}
