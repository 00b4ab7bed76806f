package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"regexp"
	"strconv"

	"github.com/nimbot/nimbot/storage"
)

type settings struct {
	token    string
	guildID  string
	apiURL   string
	database string
	logLevel slog.Level
	httpAddr string

	shardCount, shardIDs string // read by shards

	databaseName string // database without its password: the one to show
	databaseSet  bool   // false if database is the default
}

var tokenPrefix = regexp.MustCompile(`(?i)^bot[\s\pZ]+`)

// loadSettings reads each setting from the environment, else from .env.
func loadSettings() (*settings, error) {
	file, err := readEnvFile()
	if err != nil {
		return nil, err
	}
	get := func(name string) string {
		value, _ := unquote(os.Getenv(name)) // Docker's --env-file and Windows' set keep the quotes
		return cmp.Or(value, file[name])
	}
	token, _ := unquote(tokenPrefix.ReplaceAllString(get("DISCORD_TOKEN"), ""))
	s := &settings{
		token:      token,
		guildID:    get("DISCORD_GUILD_ID"),
		httpAddr:   get("HTTP_ADDR"),
		shardCount: get("SHARD_COUNT"),
		shardIDs:   get("SHARD_IDS"),
		apiURL:     get("DISCORD_API_URL"),
		database:   cmp.Or(get("DATABASE_URL"), "nimbot.db"),

		databaseSet: get("DATABASE_URL") != "",
	}
	// These errors do not quote the value, which may be a secret on the wrong line.
	if s.logLevel.UnmarshalText([]byte(cmp.Or(get("LOG_LEVEL"), "info"))) != nil {
		return nil, errors.New("LOG_LEVEL must be debug, info, warn or error")
	}
	if s.databaseName, err = storage.Name(s.database); err != nil {
		return nil, fmt.Errorf("DATABASE_URL %w", err)
	}
	return s, nil
}

// checkGuild stands apart, so that a wrong id stops only the commands that call Discord.
func (s *settings) checkGuild() error {
	if _, err := strconv.ParseUint(s.guildID, 10, 64); s.guildID != "" && err != nil {
		return fmt.Errorf("DISCORD_GUILD_ID must be a server's id, which is a number: %s", guildHelp)
	}
	return nil
}

func (s *settings) logger(w io.Writer) *slog.Logger {
	return slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: s.logLevel}))
}
