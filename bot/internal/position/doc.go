// Package position shows a position in Discord, wherever one appears: on a board, in a challenge or in a puzzle.
//
// [Tokens] draws it and [MoveControls] offers its moves as buttons and menus, both in a [face.Look]: in colour, or
// as plain text. [MoveForm] asks for a move in writing, and [Suggestions] completes notation while someone types it.
// [AnswerControls] puts a position as a question.
//
// Each board is drawn by its game. This package puts them together, and lists the moves where a game has no controls.
package position
