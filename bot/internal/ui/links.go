package ui

// These verbs are shown by one feature and served by another. Any other verb belongs to its feature alone.
const (
	Play          Verb = "play"      // start a bot game
	AnotherGame   Verb = "another"   // list the games to play against the bot
	OpenChallenge Verb = "challenge" // challenge anyone
	Review        Verb = "review"    // review the action's match
	Puzzle        Verb = "puzzle"    // open today's puzzle
	AcceptHelp    Verb = "spoil"     // accept help with the action's puzzle
	Explain       Verb = "view"      // explain the position of the action's [Action.Frame]
	Sheet         Verb = "sheet"     // open a sheet of the action's problem set, at the problem that is its move
	ProblemHelp   Verb = "peek"      // accept help with that problem
	Lesson        Verb = "lesson"    // open the lesson whose number is the action's Arg
	Tournament    Verb = "tourney"   // show privately the tournament whose id is the action's Match, or a menu's value
	Nothing       Verb = "nothing"   // say no to a question
)
