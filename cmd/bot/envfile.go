package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
)

var (
	lineBreak  = regexp.MustCompile(`\r\n?|\n`)
	assignment = regexp.MustCompile(`^(?:export[\s\pZ]+)?([A-Za-z_][\w.-]*)[\s\pZ]*=(.*)$`)
	comment    = regexp.MustCompile(`[\s\pZ]#.*`)
	// Editors curl one quote of a pair and not the other, so any of a kind closes any other.
	quoted = regexp.MustCompile(`^(?:["“”„](.*?)["“”]|['‘’‚](.*?)['‘’])(?:[\s\pZ]*#.*)?$`)
	opened = regexp.MustCompile(`^["“”„'‘’‚]`)
)

// readEnvFile returns the settings in .env, and none if there is no such file.
func readEnvFile() (map[string]string, error) {
	data, err := os.ReadFile(".env")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return parseEnv(data)
}

// parseEnv reads lines of NAME=value. Unlike a shell or a dotenv library it takes $ and \ literally,
// which keeps Windows paths whole, and its errors quote nothing, as any line may hold the token.
func parseEnv(data []byte) (map[string]string, error) {
	data, err := encodingOf(data).NewDecoder().Bytes(data)
	if err != nil {
		return nil, fmt.Errorf(".env: %w", err)
	}
	values := make(map[string]string)
	for i, line := range lineBreak.Split(string(data), -1) {
		name, value, err := parseEnvLine(trim(line))
		if err != nil {
			return nil, fmt.Errorf(".env, line %d: %w", i+1, err)
		}
		if value != "" { // a blank left over from the example hides nothing
			values[name] = value
		}
	}
	return values, nil
}

// encodingOf knows UTF-16 by its byte-order mark, or by the zero half of its first character.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2:
	case data[1] == 0, string(data[:2]) == "\xff\xfe":
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case data[0] == 0, string(data[:2]) == "\xfe\xff":
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	}
	return utf.UTF8
}

func parseEnvLine(line string) (name, value string, err error) {
	errEncoding := errors.New("it has characters that cannot be read; retype it and save the file as UTF-8")
	if strings.ContainsRune(line, 0) { // such as UTF-16 that PowerShell appended
		return "", "", errEncoding
	}
	if line == "" || line[0] == '#' {
		return "", "", nil
	}
	parts := assignment.FindStringSubmatch(line)
	if parts == nil {
		return "", "", errors.New("write NAME=value on one line, or start a comment with #")
	}
	value, ok := unquote(parts[2])
	if !ok {
		value = trim(comment.ReplaceAllString(parts[2], ""))
	}
	switch {
	case !ok && opened.MatchString(value):
		return "", "", errors.New("the value starts with a quote but does not end with one")
	case strings.ContainsRune(value, utf8.RuneError):
		return "", "", errEncoding
	}
	return strings.ToUpper(parts[1]), value, nil
}

// unquote trims a value, and reports whether it also took off quotes and any comment after them.
func unquote(value string) (string, bool) {
	value = trim(value)
	if parts := quoted.FindStringSubmatch(value); parts != nil {
		return trim(parts[1] + parts[2]), true
	}
	return value, false
}

// trim drops spaces, and the invisible marks that saving and pasting leave around text.
func trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == '\x1a' })
}
