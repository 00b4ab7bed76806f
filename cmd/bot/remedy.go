package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/nimbot/nimbot/bot"
	"github.com/nimbot/nimbot/cmd/bot/internal/settings"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/hosting"
	"github.com/nimbot/nimbot/storage/locate"
)

const tokenSteps = `  1. Open https://discord.com/developers/applications and choose or create an application
  2. Under Bot, press Reset Token and copy it
  3. Put the line DISCORD_TOKEN=your-token into a file named .env in this folder, then run the bot again`

func noTokenError() error {
	advice := "To get one:\n" + tokenSteps
	if _, err := os.Stat(".env.txt"); err == nil { // Notepad adds the ending, and Explorer hides it
		advice = "There is a file .env.txt here, which is not read: rename it to .env\n" + advice
	}
	return fmt.Errorf("DISCORD_TOKEN is not set. %s\nTo play without a Discord account, run: bot demo", advice)
}

// discordError says which setting made signing in fail, and how to correct it. Any other error is returned as it is.
func discordError(err error) error {
	if guildErr, ok := errors.AsType[*bot.GuildError](err); ok {
		return fmt.Errorf("DISCORD_GUILD_ID: %w\nInvite the bot to that server: %s\nOr correct the id: %s", err, guildErr.Invite, settings.GuildHelp)
	}
	if _, ok := errors.AsType[*bot.OwnerError](err); ok {
		return fmt.Errorf("%w\nNothing was changed. Use the token that goes with this database, or set DATABASE_URL to another.\n"+
			"To hand the database to this application for good, run: bot adopt", err)
	}
	switch {
	case errors.Is(err, bot.ErrBadToken):
		return fmt.Errorf("DISCORD_TOKEN: %w. To get a new one:\n%s", bot.ErrBadToken, tokenSteps)
	case errors.Is(err, bot.ErrBadAddress):
		return fmt.Errorf("DISCORD_API_URL: %w", err)
	case errors.Is(err, bot.ErrShardCount):
		return fmt.Errorf("%w\nChange SHARD_COUNT in every process, or leave it empty and restart to take Discord's advice", err)
	case errors.Is(err, bot.ErrUnreachable):
		return fmt.Errorf("%w\nCheck the network, and DISCORD_API_URL if it is set, then try again", err)
	}
	return err
}

// databaseError adds the remedy to a failure to open the database.
func databaseError(location string, err error) error {
	remedy := "Set DATABASE_URL to use another file"
	switch {
	case errors.Is(err, storage.ErrFolder):
		remedy = "Add a file name to DATABASE_URL, such as nimbot.db"
	case errors.Is(err, storage.ErrMissing):
		remedy = "The bot creates it when it first runs. If it has run, check DATABASE_URL"
	case errors.Is(err, storage.ErrNewer):
		remedy = "Run the newer release, or go back to a backup from before the upgrade with its bot restore"
	case errors.Is(err, storage.ErrOlder):
		remedy = "Make a backup, and start the bot once: it updates the schema. Or use the older release for this command"
	case errors.Is(err, storage.ErrNotFile):
		remedy = "PostgreSQL has its own tools: pg_dump --format=custom --file=FILE URL, and pg_restore"
	case errors.Is(err, storage.ErrCorrupt):
		remedy = "To restore a backup, run: bot restore FILE. That keeps the damaged file too"
	case errors.Is(err, storage.ErrStaleLog):
		remedy = "To put a backup in place safely, run: bot restore FILE"
	case errors.Is(err, storage.ErrInUse):
		remedy = "Stop it first. If it has just crashed, try again in ten seconds"
	case errors.Is(err, storage.ErrFull):
		remedy = "Make room on its disk. Do not delete the -wal file, which holds the latest moves"
	case errors.Is(err, storage.ErrReadOnly):
		remedy = "Give this user the database and its -wal and -shm files, with chown and chmod u+rw. Do not delete them: they hold the latest moves"
	case locate.IsAddress(location):
		remedy = serverRemedy(err)
	case errors.Is(err, storage.ErrUnwritable):
		remedy = "Make sure that its folder exists and that this user may write there, or set DATABASE_URL to use another file"
	}
	return fmt.Errorf("%w\n%s", err, remedy)
}

func serverRemedy(err error) string {
	switch {
	case errors.Is(err, storage.ErrOldServer):
		return "Upgrade PostgreSQL, or name a newer server in the URL"
	case errors.Is(err, storage.ErrEncoding):
		return "Create a database with createdb --encoding UTF8 --template template0, and name that in the URL"
	case errors.Is(err, storage.ErrNoSchema):
		return "Run CREATE SCHEMA name AUTHORIZATION user, or correct search_path in the URL"
	case errors.Is(err, storage.ErrForeign), errors.Is(err, hosting.ErrNotEmpty):
		return "Create an empty database for nimbot, and name that in the URL"
	case errors.Is(err, storage.ErrUnwritable):
		return "Make sure that the URL's user owns the database, and that the server is not a read-only replica"
	}
	return "Make sure that PostgreSQL is running, and check the URL's host, port, user, password, database, sslmode and other parameters"
}
