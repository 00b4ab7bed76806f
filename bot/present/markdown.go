package present

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
)

// maxText is the most that a Discord message holds, in UTF-16 units.
const maxText = 2000

// length counts UTF-16 units, the stricter reading of Discord's "characters".
func length(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// clip shortens text to at most limit UTF-16 units, ending a shortened one with an ellipsis.
func clip(text string, limit int) string {
	if length(text) <= limit {
		return text
	}
	n := 0
	for i, r := range text {
		if n += utf16.RuneLen(r); n >= limit {
			return text[:i] + "…"
		}
	}
	return text
}

// printable drops what could break a line or turn the text around it.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
}

// escape makes a user's text print as it is: no formatting, link, mention or emoji code.
func escape(text string) string {
	var out strings.Builder
	for _, r := range printable(text) {
		if strings.ContainsRune("\\*_~`|<>[]#-:@.", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// code prints text, which may be a user's, as inline code.
func code(text string) string {
	return "`" + strings.ReplaceAll(printable(text), "`", "'") + "`"
}

// block prints lines in a fixed-width font.
func block(lines []string) string {
	return "```\n" + strings.Join(lines, "\n") + "\n```"
}

var markup = regexp.MustCompile("(?m)^```\n|\n```$|^-# |^#+ |\\*\\*")

// Plain removes the markdown that a terminal would show as clutter.
func Plain(text string) string {
	return markup.ReplaceAllString(text, "")
}
