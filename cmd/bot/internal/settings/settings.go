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
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/storage/locate"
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

var (
	tokenPrefix = regexp.MustCompile(`(?i)^bot[\s\pZ]+`)
	// Docker's --env-file and Windows' set keep the quotes of a value.
	quoted = regexp.MustCompile(`^(?:"(.*?)"|'(.*?)')(?:\s+#.*)?$`)
	// Word processors and chats leave these. In a path they would name another file.
	damaged = regexp.MustCompile(`^[\p{Pi}\p{Pf}„‚]|[\p{Pi}\p{Pf}]$|[\pC\x{FFFD}]`)
)

func unquote(value string) string {
	return strings.TrimSpace(quoted.ReplaceAllString(strings.TrimSpace(value), "$1$2"))
}

// A source gives settings from the environment, else from .env, and gathers what is wrong with them.
type source struct {
	file map[string]string
	err  error
}

func newSource() *source {
	data, err := os.ReadFile(".env")
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return &source{err: err}
	}
	file, err := parseEnv(data)
	return &source{file, err}
}

func (from *source) get(name string) string {
	value := cmp.Or(unquote(os.Getenv(name)), strings.TrimSpace(from.file[name]))
	if damaged.MatchString(value) {
		from.err = errors.Join(from.err, fmt.Errorf("%s holds a curly quote, or a character that cannot be seen or read: retype it, and save .env as UTF-8", name))
		return ""
	}
	return value
}

func (from *source) logLevel() (level slog.Level) {
	if level.UnmarshalText([]byte(cmp.Or(from.get("LOG_LEVEL"), "info"))) != nil {
		from.err = errors.Join(from.err, errors.New("LOG_LEVEL must be debug, info, warn or error"))
	}
	return level
}

// LogLevel reads LOG_LEVEL and no other setting.
func LogLevel() (slog.Level, error) {
	from := newSource()
	level := from.logLevel()
	return level, from.err
}

// Load reads all the settings.
func Load() (_ *Settings, err error) {
	from := newSource()
	s := &Settings{
		Token:   unquote(tokenPrefix.ReplaceAllString(from.get("DISCORD_TOKEN"), "")),
		GuildID: from.get("DISCORD_GUILD_ID"), APIURL: from.get("DISCORD_API_URL"), HTTPAddr: from.get("HTTP_ADDR"),
		Database: cmp.Or(from.get("DATABASE_URL"), "nimbot.db"), LogLevel: from.logLevel(),
		shardCount: from.get("SHARD_COUNT"), shardIDs: from.get("SHARD_IDS"), PrivacyURL: from.get("PRIVACY_URL"),
	}
	if s.DatabaseName, err = locate.Name(s.Database); err != nil {
		err = fmt.Errorf("DATABASE_URL %w", err)
	}
	return s, errors.Join(from.err, err)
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

// maxShards is enough for 25 million servers.
const maxShards = 10_000

// Shards reads SHARD_COUNT and SHARD_IDS. A count of 0 takes Discord's advice, and no ids means all shards.
func (s *Settings) Shards() (count int, ids []int, err error) {
	if s.shardCount == "" {
		if s.shardIDs != "" {
			return 0, nil, errors.New("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together")
		}
		return 0, nil, nil
	}
	if count, err = strconv.Atoi(s.shardCount); err != nil || count < 1 || count > maxShards {
		return 0, nil, fmt.Errorf("SHARD_COUNT must be a number from 1 to %d, or empty to take Discord's advice", maxShards)
	}
	if s.shardIDs == "" {
		return count, nil, nil
	}
	for item := range strings.SplitSeq(s.shardIDs, ",") {
		first, last, err := shardRange(item)
		if err != nil {
			return 0, nil, err
		}
		if last >= count {
			return 0, nil, fmt.Errorf("SHARD_IDS names shard %d, but with SHARD_COUNT=%d the last is %d", last, count, count-1)
		}
		for id := first; id <= last; id++ {
			if slices.Contains(ids, id) {
				return 0, nil, fmt.Errorf("SHARD_IDS names shard %d twice", id)
			}
			ids = append(ids, id)
		}
	}
	return count, ids, nil
}

// shardRange reads "4" or "4-7".
func shardRange(item string) (first, last int, err error) {
	from, to, isRange := strings.Cut(item, "-")
	if !isRange {
		to = from
	}
	low, errLow := strconv.ParseUint(strings.TrimSpace(from), 10, 16)
	high, errHigh := strconv.ParseUint(strings.TrimSpace(to), 10, 16)
	if errLow != nil || errHigh != nil || low > high {
		return 0, 0, errors.New("SHARD_IDS must be shard numbers and rising ranges, such as 0,2,4-7")
	}
	return int(low), int(high), nil
}
