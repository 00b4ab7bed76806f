// Package migrations holds the database schema as numbered SQL files that run on both SQLite and
// PostgreSQL. A released file never changes: a change to the schema is a new file.
// Write TEXT in capitals and only as a type: on PostgreSQL it becomes TEXT COLLATE "C".
package migrations

import "embed"

// FS holds the migrations, in the format of goose.
//
//go:embed *.sql
var FS embed.FS
