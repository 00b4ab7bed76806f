// Package settings reads the bot's settings from the environment, else from a file .env in the current folder.
//
// [Load] checks only what every command needs. The methods check the rest, so that a wrong server id, say,
// does not stop a backup. No error quotes a value or a line, because a token may have been pasted anywhere.
//
// A new setting also needs a line in .env.example and in the text of bot --help.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"os"
	"regexp"
	"strconv"

	"github.com/nimbot/nimbot/storage"
)

// GuildHelp says where to find a server's id.
const GuildHelp = "turn on Developer Mode in Discord, right-click the server and choose Copy Server ID"

// ErrHTTPAddr says what HTTP_ADDR must look like.
var ErrHTTPAddr = errors.New("HTTP_ADDR must be an address of this machine and a port, such as 127.0.0.1:9090 or :9090")

// Settings hold what .env.example describes.
type Settings struct {
	Token, GuildID, APIURL, HTTPAddr string
	PrivacyURL                       string
	LogLevel                         slog.Level

	Database     string
	DatabaseName string // Database without its password: the one to show

	shardCount, shardIDs string // read by Shards
}

var tokenPrefix = regexp.MustCompile(`(?i)^bot[\s\pZ]+`)

// A source returns a setting from the environment, else from .env.
type source func(name string) string

func read() (source, error) {
	data, err := os.ReadFile(".env")
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	file, err := parseEnv(data)
	return func(name string) string {
		value, _ := unquote(os.Getenv(name)) // Docker's --env-file and Windows' set keep the quotes
		return cmp.Or(value, file[name])
	}, err
}

func (get source) logLevel() (level slog.Level, err error) {
	if level.UnmarshalText([]byte(cmp.Or(get("LOG_LEVEL"), "info"))) != nil {
		return level, errors.New("LOG_LEVEL must be debug, info, warn or error")
	}
	return level, nil
}

// LogLevel reads LOG_LEVEL and no other setting.
func LogLevel() (slog.Level, error) {
	get, err := read()
	if err != nil {
		return 0, err
	}
	return get.logLevel()
}

// Load reads all the settings.
func Load() (*Settings, error) {
	get, err := read()
	if err != nil {
		return nil, err
	}
	s := &Settings{
		GuildID: get("DISCORD_GUILD_ID"), APIURL: get("DISCORD_API_URL"), HTTPAddr: get("HTTP_ADDR"),
		Database:   cmp.Or(get("DATABASE_URL"), "nimbot.db"),
		shardCount: get("SHARD_COUNT"), shardIDs: get("SHARD_IDS"), PrivacyURL: get("PRIVACY_URL"),
	}
	s.Token, _ = unquote(tokenPrefix.ReplaceAllString(get("DISCORD_TOKEN"), ""))
	if s.LogLevel, err = get.logLevel(); err != nil {
		return nil, err
	}
	if s.DatabaseName, err = storage.Name(s.Database); err != nil {
		return nil, fmt.Errorf("DATABASE_URL %w", err)
	}
	return s, nil
}

// CheckGuild checks the form of DISCORD_GUILD_ID.
func (s *Settings) CheckGuild() error {
	if _, err := strconv.ParseUint(s.GuildID, 10, 64); s.GuildID != "" && err != nil {
		return fmt.Errorf("DISCORD_GUILD_ID must be a server's id, which is a number: %s", GuildHelp)
	}
	return nil
}

// endsLink finds what would break a link in a Discord message.
var endsLink = regexp.MustCompile(`[\s\pZ\pC<>]`)

// CheckPrivacyURL checks the form of PRIVACY_URL. Its length must leave /nim help within Discord's limit.
func (s *Settings) CheckPrivacyURL() error {
	const longest = 200
	u, err := url.Parse(s.PrivacyURL)
	if s.PrivacyURL != "" && (err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" || u.User != nil ||
		len(s.PrivacyURL) > longest || endsLink.MatchString(s.PrivacyURL)) {
		return fmt.Errorf("PRIVACY_URL must be a web address such as https://example.org/privacy, "+
			"of at most %d characters, without spaces, angle brackets or a password", longest)
	}
	return nil
}

// CheckHTTPAddr checks only the form of HTTP_ADDR, because a running bot would be holding the port.
func (s *Settings) CheckHTTPAddr() error {
	if _, _, err := net.SplitHostPort(s.HTTPAddr); s.HTTPAddr != "" && err != nil {
		return ErrHTTPAddr
	}
	return nil
}

// Logger returns a log that writes to w from LOG_LEVEL up.
func (s *Settings) Logger(w io.Writer) *slog.Logger { return NewLogger(w, s.LogLevel) }

// NewLogger returns a log that writes to w from a level up.
func NewLogger(w io.Writer, level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: level}))
}
