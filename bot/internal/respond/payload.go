package respond

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/ui"
)

// Payload returns a screen as it goes on the wire.
func Payload(m ui.Message) discord.Message {
	out := discord.Message{Content: m.Text}
	if m.Picture != nil {
		out.Files = append(out.Files, discord.File{Name: "picture.png", ContentType: "image/png", Data: m.Picture.PNG, Alt: m.Picture.Alt, AsText: m.Picture.AsText})
	}
	if m.CSV != nil {
		out.Files = append(out.Files, discord.File{Name: fileName(m.CSVName) + ".csv", ContentType: "text/csv", Data: m.CSV})
	}
	if m.Zip != nil {
		out.Files = append(out.Files, discord.File{Name: fileName(m.CSVName) + ".zip", ContentType: "application/zip", Data: m.Zip})
	}
	for _, row := range m.Rows {
		out.Rows = append(out.Rows, discord.Row(controls(row)...))
	}
	return out
}

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// fileName keeps only what Discord and every file system leave alone.
func fileName(title string) string {
	return strings.Trim(notInFileName.ReplaceAllString("nimbot "+strings.Map(func(r rune) rune {
		if r == 'ł' {
			return 'l'
		}
		return []rune(norm.NFD.String(string(r)))[0] // without its accent
	}, strings.ToLower(title)), "-"), "-")
}

var buttonStyles = [...]discordgo.ButtonStyle{
	ui.Quiet: discordgo.SecondaryButton, ui.Main: discordgo.PrimaryButton, ui.Yes: discordgo.SuccessButton, ui.Danger: discordgo.DangerButton,
}

func controls(row ui.Row) []discord.Component {
	if m := row.Menu; m != nil {
		menu := discord.Component{Type: discordgo.SelectMenuComponent, CustomID: m.Action.String(), Placeholder: m.Placeholder}
		for _, item := range m.Items {
			menu.Options = append(menu.Options, discord.MenuItem(item))
		}
		return []discord.Component{menu}
	}
	buttons := make([]discord.Component, len(row.Buttons))
	for i, b := range row.Buttons {
		buttons[i] = discord.Component{
			Type: discordgo.ButtonComponent, CustomID: b.Action.String(), Label: b.Label, Style: int(buttonStyles[b.Style]), Disabled: b.Disabled,
		}
	}
	return buttons
}

func formPayload(f ui.Form) discord.Form {
	field := discord.Component{
		Type: discordgo.TextInputComponent, CustomID: "text", Label: f.Label, Placeholder: f.Placeholder, Value: f.Text,
		Style: int(discordgo.TextInputShort), MaxLength: ui.MaxMove,
	}
	if f.Long {
		field.Style, field.MaxLength = int(discordgo.TextInputParagraph), ui.MaxForm
	}
	return discord.Form{ID: f.Action.String(), Title: f.Title, Rows: []discord.Component{discord.Row(field)}}
}
