package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"strings"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/cmd/bot/internal/settings"
	"github.com/nimbot/nimbot/referee/club"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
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
	for _, fault := range audit.Faults {
		fmt.Fprintln(out.stdout, fault)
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

type adoptCmd struct{}

const adoption = `  - The token that has used it so far is refused, until you run bot adopt with that one.
  - Leaderboards, ratings and unfinished games stay. The old bot's messages can no longer be edited,
    so players need /nim board to go on, and their clocks run once the bot starts.
  - A server that does not add this bot counts as having removed it, and is erased 30 days after the start.`

// Help is called by kong.
func (adoptCmd) Help() string { return "From then on:\n\n" + adoption }

func (adoptCmd) Run(ctx context.Context, s *settings.Settings, out streams) (err error) {
	if s.Token == "" {
		return noTokenError()
	}
	found, err := hosting.Look(ctx, s.Database)
	if err == nil && !found.Exists {
		err = fmt.Errorf("database %s: %w", s.DatabaseName, storage.ErrMissing)
	}
	if err != nil {
		return databaseError(s.Database, err)
	}
	token, err := bot.Identify(ctx, bot.Config{Token: s.Token, APIURL: s.APIURL}, hosting.Survey{})
	if err != nil {
		return discordError(err)
	}
	if found.Owner == token.ID {
		_, err = fmt.Fprintf(out.stdout, "%s already belongs to %q.\n", s.DatabaseName, token.Name)
		return err
	}
	if err := hosting.CheckVacant(ctx, s.Database); err != nil {
		return databaseError(s.Database, err)
	}
	fmt.Fprintf(out.stdout, "Handing %s to %q (application %s). From now on:\n%s\n", s.DatabaseName, token.Name, token.ID, adoption)
	store, err := abilities.Open(ctx, s.Database, s.Logger(out.stderr))
	if err == nil {
		err = errors.Join(hosting.New(store).Adopt(ctx, token.ID), store.Close())
	}
	if err != nil {
		return databaseError(s.Database, err)
	}
	_, err = fmt.Fprintf(out.stdout, "Done. Add the bot to your servers, and start it: %s\n", token.Invite())
	return err
}
