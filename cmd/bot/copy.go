package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/nimbot/nimbot/cmd/bot/internal/settings"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/hosting"
	"github.com/nimbot/nimbot/storage/locate"
)

type copyCmd struct {
	URL string `arg:"" help:"An empty PostgreSQL database: postgres://user@host/database."`
}

func (c *copyCmd) Run(ctx context.Context, s *settings.Settings, out streams) error {
	name, err := locate.Name(c.URL)
	switch {
	case err != nil:
		return fmt.Errorf("the database to copy to %w", err)
	case !locate.IsAddress(c.URL):
		return errors.New("a copy goes to a postgres:// URL. To copy to a file, run: bot backup FILE")
	case locate.IsAddress(s.Database):
		return errors.New("a copy starts from SQLite: set DATABASE_URL to the file, and give PostgreSQL's URL as the argument")
	}
	if err := refuseInUse(ctx, s.Database, "Stop it first, or its next moves would stay behind"); err != nil {
		return err
	}
	if err := refuseInUse(ctx, c.URL, "Stop it, and copy to an empty database"); err != nil {
		return err
	}
	source, err := readDatabase(ctx, s)
	if err != nil {
		return err
	}
	rows, err := hosting.New(source).CopyTo(ctx, c.URL)
	if err := errors.Join(err, source.Close()); err != nil {
		return databaseError(c.URL, err)
	}
	if err := refuseInUse(ctx, s.Database, "It started during the copy. Stop it, and copy again to an empty database"); err != nil {
		return err
	}
	fmt.Fprintf(out.stdout, "Copied %s to %s. Rows: %d\n", s.DatabaseName, name, rows)

	target, err := storage.OpenReadOnly(ctx, c.URL)
	if err != nil {
		return databaseError(c.URL, err)
	}
	defer target.Close()
	return verify(ctx, target, name, out, "Do not use the copy. Run bot verify to see whether the SQLite file has the same problems")
}

// refuseInUse leaves any other fault to be named by whatever opens the database.
func refuseInUse(ctx context.Context, location, remedy string) error {
	if err := hosting.CheckVacant(ctx, location); errors.Is(err, storage.ErrInUse) {
		return fmt.Errorf("%w\n%s", err, remedy)
	}
	return nil
}
