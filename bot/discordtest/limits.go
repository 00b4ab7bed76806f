package discordtest

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// A checker keeps the first broken rule.
type checker struct{ err error }

func (c *checker) require(ok bool, format string, args ...any) {
	if !ok && c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

func (c *checker) within(what string, n, least, most int) {
	if n < least || n > most {
		c.require(false, "%s is %d, outside %d to %d", what, n, least, most)
	}
}

// text checks the length of s and returns it.
func (c *checker) text(what, s string, least, most int) int {
	n := length(s)
	if n < least || n > most {
		c.within("length of "+what, n, least, most)
	}
	return n
}

func (c *checker) unique(what, s string, seen map[string]bool) {
	if seen[s] {
		c.require(false, "duplicate %s %q", what, s)
	}
	seen[s] = true
}

// length counts UTF-16 units, the strictest reading of Discord's "characters".
func length(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

func (c *checker) rows(rows []wireRow) {
	c.within("number of rows", len(rows), 0, 5)
	ids := map[string]bool{}
	for _, row := range rows {
		c.require(row.Type == actionRow, "a component is outside a row")
		c.within("number of components in a row", len(row.Components), 1, 5)
		for _, item := range row.Components {
			switch item.Type {
			case Button:
				c.button(item, ids)
			case Menu:
				c.require(len(row.Components) == 1, "a menu shares its row")
				c.menu(item, ids)
			default:
				c.require(false, "component type %d is neither a button nor a string menu", item.Type)
			}
		}
	}
}

func (c *checker) customID(id string, seen map[string]bool) {
	c.text("custom_id", id, 1, 100)
	c.unique("custom_id", id, seen)
}

func (c *checker) button(b Component, ids map[string]bool) {
	c.customID(b.CustomID, ids)
	c.within("button style", b.Style, 1, 4)
	c.text("button label", b.Label, 0, 80)
	c.require(strings.TrimSpace(b.Label) != "", "a button has no label")
}

func (c *checker) menu(m Component, ids map[string]bool) {
	c.customID(m.CustomID, ids)
	c.text("menu placeholder", m.Placeholder, 0, 150)
	c.within("number of menu options", len(m.Options), 1, 25)
	values, defaults := map[string]bool{}, 0
	for _, o := range m.Options {
		c.text("option label", o.Label, 1, 100)
		c.text("option value", o.Value, 1, 100)
		c.text("option description", o.Description, 0, 100)
		c.unique("option value", o.Value, values)
		if o.Default {
			defaults++
		}
	}
	c.within("number of default options", defaults, 0, 1)
}

const maxInputLength = 4000

func (c *checker) form(customID, title string, rows []wireRow) {
	c.text("form custom_id", customID, 1, 100)
	c.text("form title", title, 1, 45)
	c.within("number of form rows", len(rows), 1, 5)
	ids := map[string]bool{}
	for _, row := range rows {
		if row.Type != actionRow || len(row.Components) != 1 || row.Components[0].Type != TextInput {
			c.require(false, "a form's row must hold exactly one text input")
			return
		}
		input := row.Components[0]
		most := valueOr(input.MaxLength, maxInputLength)
		c.customID(input.CustomID, ids)
		c.text("input label", input.Label, 1, 45)
		c.text("input placeholder", input.Placeholder, 0, 100)
		c.within("input style", input.Style, 1, 2)
		c.within("max_length", most, 1, maxInputLength)
		c.text("input value", input.Value, 0, most)
		c.require(!input.Disabled, "a form's input is disabled")
	}
}

// choices checks the values that an option offers, and returns what they add to a command's length.
func (c *checker) choices(choices []Choice) (total int) {
	c.within("number of choices", len(choices), 0, 25)
	for _, choice := range choices {
		total += c.translated("choice name", choice.Name, choice.NameLocalizations) + c.text("choice value", choice.Value, 0, 100)
	}
	return total
}
