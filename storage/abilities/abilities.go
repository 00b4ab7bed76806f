// Package abilities lists the packages that keep tables beside package storage's, and opens a database with all of them.
package abilities

import (
	"context"
	"log/slog"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/bookmark"
	"github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/storage/contest"
	"github.com/nimbot/nimbot/storage/course"
	"github.com/nimbot/nimbot/storage/hosting"
	"github.com/nimbot/nimbot/storage/puzzle"
	"github.com/nimbot/nimbot/storage/tables"
	"github.com/nimbot/nimbot/storage/tournament"
)

// Open is [storage.Open] with every ability.
func Open(ctx context.Context, location string, log *slog.Logger) (*storage.Store, error) {
	return storage.Open(ctx, location, log, all())
}

func all() []storage.Ability {
	return []storage.Ability{tables.Ability(), puzzle.Ability(), course.Ability(), class.Ability(), tournament.Ability(), contest.Ability(), bookmark.Ability(), hosting.Ability()}
}
