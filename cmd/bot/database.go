package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"strings"

	"github.com/nimbot/nimbot/cmd/bot/internal/settings"
	"github.com/nimbot/nimbot/referee/club"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/hosting"
	"github.com/nimbot/nimbot/storage/locate"
	"github.com/nimbot/nimbot/strategy"
)

// readDatabase opens the database in the way that is safe beside a running bot.
func readDatabase(ctx context.Context, s *settings.Settings) (*storage.Store, error) {
	store, err := storage.OpenReadOnly(ctx, s.Database)
	if err != nil {
		return nil, databaseError(s.Database, err)
	}
	return store, nil
}

type backupCmd struct {
	File string `arg:"" help:"The file to create. It must not exist yet."`
}

func (c *backupCmd) Run(ctx context.Context, s *settings.Settings, out streams) error {
	switch _, name := filepath.Split(c.File); {
	case locate.IsAddress(c.File):
		return errors.New("a backup goes to a file. To move to PostgreSQL, run: bot copy URL")
	case name == "", c.File == "-":
		return fmt.Errorf("backup %q: give the name of a new file, such as backup.db", c.File)
	case strings.EqualFold(filepath.Ext(name), ".partial"):
		return fmt.Errorf("backup %s: .partial marks an unfinished backup, which the bot deletes. Choose another ending", c.File)
	}
	err := hosting.Backup(ctx, s.Database, c.File)
	switch _, writing := errors.AsType[*hosting.BackupError](err); {
	case err != nil && !writing:
		return databaseError(s.Database, err)
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%w\nA backup replaces nothing: give the name of a new file", err)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%w\nCreate its folder first", err)
	case err != nil:
		return err
	}
	_, err = fmt.Fprintf(out.stdout, "Copied %s to %s\n", s.DatabaseName, c.File)
	return err
}

type restoreCmd struct {
	File string `arg:"" help:"A backup of any release. It is copied, and stays as it is."`
}

func (c *restoreCmd) Run(ctx context.Context, s *settings.Settings, out streams) error {
	if locate.IsAddress(s.Database) || locate.IsAddress(c.File) {
		return databaseError(s.Database, storage.ErrNotFile)
	}
	if err := hosting.CheckVacant(ctx, s.Database); err != nil { // before the long check, and again after it
		return databaseError(s.Database, err)
	}
	const remedy = "Nothing was changed. Give another backup"
	backup, err := storage.OpenBackup(ctx, c.File)
	switch {
	case errors.Is(err, storage.ErrMissing):
		return fmt.Errorf("backup %s: there is no such file, or it is empty\n%s", c.File, remedy)
	case err != nil:
		return fmt.Errorf("%w\n%s", err, remedy)
	}
	if err := errors.Join(verify(ctx, backup, c.File, out, remedy), backup.Close()); err != nil {
		return err
	}
	aside, err := hosting.Restore(ctx, c.File, s.Database)
	if aside != "" {
		fmt.Fprintf(out.stdout, "The old files are in the folder %s. Delete it once you no longer need them.\n", aside)
	}
	if err != nil {
		return databaseError(s.Database, err)
	}
	_, err = fmt.Fprintf(out.stdout, "Restored %s from %s. You can start the bot.\n", s.DatabaseName, c.File)
	return err
}

type verifyCmd struct{}

func (verifyCmd) Run(ctx context.Context, s *settings.Settings, out streams) error {
	store, err := readDatabase(ctx, s)
	if err != nil {
		return err
	}
	defer store.Close()
	return verify(ctx, store, s.DatabaseName, out,
		"To go back to a backup, run: bot restore FILE. That keeps this file too")
}

func verify(ctx context.Context, store *storage.Store, name string, out streams, remedy string) error {
	audit, err := club.New(store, strategy.New(), slog.New(slog.DiscardHandler)).Archive.Verify(ctx)
	for _, problem := range audit.Faults {
		fmt.Fprintln(out.stdout, problem)
	}
	switch {
	case err != nil:
		return fmt.Errorf("%s cannot be read to its end: %w\n%s", name, err, remedy)
	case len(audit.Faults) > 0:
		return fmt.Errorf("%s is not sound. Problems: %d\n%s", name, len(audit.Faults), remedy)
	}
	_, err = fmt.Fprintf(out.stdout, "%s is sound. Matches: %d, games: %d\n", name, audit.Matches, audit.Games)
	return err
}
