package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"strconv"
	"strings"

	"github.com/joho/godotenv"
)

type settings struct {
	token    string
	guildID  string
	apiURL   string
	database string
	logLevel slog.Level
}

// loadSettings reads each setting from the environment, else from .env.
func loadSettings() (*settings, error) {
	file, err := godotenv.Read()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New(".env cannot be read") // the library's error may quote the token
	}
	get := func(name string) string {
		return cmp.Or(strings.TrimSpace(os.Getenv(name)), strings.TrimSpace(file[name]))
	}
	s := &settings{
		token:    get("DISCORD_TOKEN"),
		guildID:  get("DISCORD_GUILD_ID"),
		apiURL:   get("DISCORD_API_URL"),
		database: cmp.Or(get("DATABASE_URL"), "nimbot.db"),
	}
	// These errors do not quote the value, which may be a secret on the wrong line.
	if s.logLevel.UnmarshalText([]byte(cmp.Or(get("LOG_LEVEL"), "info"))) != nil {
		return nil, errors.New("LOG_LEVEL must be debug, info, warn or error")
	}
	if strings.Contains(s.database, "://") {
		return nil, errors.New("DATABASE_URL must be the path of a SQLite file, such as nimbot.db")
	}
	if _, err := strconv.ParseUint(s.guildID, 10, 64); s.guildID != "" && err != nil {
		return nil, fmt.Errorf("DISCORD_GUILD_ID must be a server's id, which is a number: %s", guildHelp)
	}
	return s, nil
}

const guildHelp = "turn on Developer Mode in Discord, right-click the server and choose Copy Server ID"

func (s *settings) logger(w io.Writer) *slog.Logger {
	return slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: s.logLevel}))
}
