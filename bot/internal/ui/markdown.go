package ui

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/nimbot/nimbot/referee"
)

// Length counts UTF-16 units, the stricter reading of Discord's "characters".
func Length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Clip shortens text to at most limit UTF-16 units, ending a shortened one with an ellipsis.
// It closes any [Isolate] that it cuts.
func Clip(text string, limit int) string {
	if Length(text) <= limit {
		return text
	}
	n, open := 0, 0
	for i, r := range text {
		closing := strings.Repeat(string(isolateEnd), open)
		switch r {
		case isolateStart:
			open++
		case isolateEnd:
			open = max(0, open-1)
		}
		if n += utf16.RuneLen(r); n+open >= limit {
			return text[:i] + "…" + closing
		}
	}
	return text
}

const isolateStart, isolateEnd = '\u2068', '\u2069'

// Isolate sets a name between invisible marks, so that one written right to left does not reorder the line around it.
func Isolate(name string) string { return string(isolateStart) + name + string(isolateEnd) }

// Printable drops what could break a line or turn the text around it.
func Printable(text string) string {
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

// Escape makes a user's text print as it is: no formatting, link, mention or emoji code.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range Printable(text) {
		if strings.ContainsRune("\\*_~`|<>[]#-:@.", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Code prints text, which may be a user's, as inline code.
func Code(text string) string {
	if text = Printable(text); strings.HasPrefix(text, "/") { // or it would be sent as the mention of a command
		text = "\u200b" + text
	}
	return "`" + strings.ReplaceAll(text, "`", "'") + "`"
}

// Block prints lines in a fixed-width font.
func Block(lines []string) string {
	return "```\n" + strings.Join(lines, "\n") + "\n```"
}

var markup = regexp.MustCompile("(?m)^```\n|\n```$|^-# |^#+ |\\*\\*|[\u2068\u2069]")

// Plain removes the markdown that a terminal would show as clutter.
func Plain(text string) string {
	return markup.ReplaceAllString(text, "")
}

// Mention names a person so that Discord highlights it. Whether it notifies them is up to the sender.
func Mention(id string) string { return Isolate("<@" + id + ">") }

// Relative prints a time that each reader's Discord counts down by itself.
func Relative(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

// Link returns the address of a message in a place.
func Link(place referee.Place, m referee.Message) string {
	return "https://discord.com/channels/" + cmp.Or(place.Guild, "@me") + "/" + m.Channel + "/" + m.ID
}

// Small prints a line, unless it is empty, as a footnote.
func Small(line string) string {
	if line == "" {
		return ""
	}
	return "-# " + line
}

// Paragraphs makes a paragraph of each part that is not empty.
func Paragraphs(parts ...string) string { return join(parts, "\n\n") }

// Lines makes a line of each part that is not empty.
func Lines(parts ...string) string { return join(parts, "\n") }

func join(parts []string, gap string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), gap)
}

// TimeOfDay prints a time as each reader's clock shows it. Unlike [Relative], it stays true on a phone.
func TimeOfDay(t time.Time) string { return fmt.Sprintf("<t:%d:T>", t.Unix()) }

// DateAndTime prints a day and a time to the minute, in each reader's calendar and clock.
func DateAndTime(t time.Time) string { return Date(t) + fmt.Sprintf(" <t:%d:t>", t.Unix()) }

// Date prints the day of a time in each reader's calendar.
func Date(t time.Time) string { return fmt.Sprintf("<t:%d:d>", t.Unix()) }

// Channel links to a channel.
func Channel(id string) string { return "<#" + id + ">" }

// Emoji counts the emoji in a text.
func Emoji(text string) (n int) {
	for _, r := range text {
		if r >= 0x1F000 || r > unicode.MaxLatin1 && strings.ContainsRune("✅❌➖⬜⬛⭐⏳⚠▫⏸⚪⚫", r) {
			n++
		}
	}
	return n
}
