package discordtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// A draft is the body of a request that sends or edits a message.
type draft struct {
	Content         optional[string]           `json:"content"`
	Embeds          []json.RawMessage          `json:"embeds"`
	Components      optional[[]wireRow]        `json:"components"`
	Attachments     optional[[]wireAttachment] `json:"attachments"`
	AllowedMentions *allowedMentions           `json:"allowed_mentions"`
	Flags           int                        `json:"flags"`

	Nonce        json.RawMessage `json:"nonce"`
	EnforceNonce bool            `json:"enforce_nonce"`

	// Accepted without effect. ID and Channel leak from discordgo's MessageEdit.
	TTS, ID, Channel json.RawMessage
	StickerIDs       json.RawMessage `json:"sticker_ids"`
}

type allowedMentions struct {
	Parse       []string `json:"parse"`
	Users       []string `json:"users"`
	Roles       []string `json:"roles"`
	RepliedUser bool     `json:"replied_user"`
}

func (d *draft) check(c *checker) {
	c.text("content", d.Content.value, 0, 2000)
	c.within("the number of emoji, of which the client draws only so many", countEmoji(d.Content.value), 0, 150)
	c.require(len(d.Embeds) == 0, "embeds are not served")
	c.rows(d.Components.value)
	c.require(d.Flags&^(flagSuppressEmbeds|flagEphemeral|flagSilent) == 0, "flags %d cannot be set", d.Flags)
	for _, a := range d.Attachments.value {
		c.text("alt text", a.Description, 0, 1024)
	}
	if m := d.AllowedMentions; m != nil {
		for _, kind := range m.Parse {
			c.require(kind == "users" || kind == "roles" || kind == "everyone", "allowed_mentions cannot parse %q", kind)
			c.require(kind != "users" || len(m.Users) == 0, "allowed_mentions both parses and lists users")
			c.require(kind != "roles" || len(m.Roles) == 0, "allowed_mentions both parses and lists roles")
		}
		c.within("number of allowed users", len(m.Users), 0, 100)
		c.within("number of allowed roles", len(m.Roles), 0, 100)
	}
}

func countEmoji(text string) (n int) {
	for _, r := range text {
		if r >= 0x1F000 || r >= '⬛' && r <= '⭕' || r == '✅' || r == '❌' || r == '➖' {
			n++
		}
	}
	return n
}

func (d *draft) ephemeral() bool { return d.Flags&flagEphemeral != 0 }

var mention = regexp.MustCompile(`^(?:<@!?(&?\d+)>|<?@(everyone|here))`)

// findMentions tries the pattern only at each @, which is many times faster than a search of the whole text.
func findMentions(content string) (found [][]string) {
	for at := range len(content) {
		if content[at] != '@' {
			continue
		}
		if match := mention.FindStringSubmatch(content[len(strings.TrimSuffix(content[:at], "<")):]); match != nil {
			found = append(found, match)
		}
	}
	return found
}

// mentions lists whom in content the draft allows to be mentioned, in the form of Message.Pinged.
func (d *draft) mentions(route Route, content string) (mentioned []string) {
	allowed := valueOr(d.AllowedMentions, allowedMentions{Parse: []string{"users"}})
	if d.AllowedMentions == nil && (route == RouteSend || route == RouteEdit) {
		allowed.Parse = []string{"users", "roles", "everyone"}
	}
	for _, match := range findMentions(content) {
		kind, listed := "everyone", false
		if role, ok := strings.CutPrefix(match[1], "&"); ok {
			kind, listed = "roles", slices.Contains(allowed.Roles, role)
		} else if match[1] != "" {
			kind, listed = "users", slices.Contains(allowed.Users, match[1])
		}
		who := match[1] + match[2]
		if (listed || slices.Contains(allowed.Parse, kind)) && !slices.Contains(mentioned, who) {
			mentioned = append(mentioned, who)
		}
	}
	return mentioned
}

// post stores the draft as the new message m.
func (s *Server) post(r *request, d *draft, m Message) (Message, *refusal) {
	if d.Flags&flagSilent == 0 {
		m.Pinged = d.mentions(r.route, d.Content.value)
	}
	m, refused := s.apply(r, d, m)
	if refused != nil {
		return m, refused
	}
	s.channels[m.ChannelID].join(m)
	if s.opts.OnPost != nil {
		s.opts.OnPost(m)
	}
	return m, nil
}

// edit stores the draft over the existing message m.
func (s *Server) edit(r *request, d *draft, m Message) (Message, *refusal) {
	if d.ephemeral() && m.EphemeralFor == "" {
		s.recordViolation(r.route, "a public message cannot become ephemeral")
	}
	if !m.Loading {
		m.Edits++
	}
	m.Loading = false
	return s.apply(r, d, m)
}

func (s *Server) apply(r *request, d *draft, m Message) (Message, *refusal) {
	ch := s.channels[m.ChannelID]
	if ch.deleted {
		return m, unknownChannel()
	}
	if len(r.uploads) > 0 && !ch.appPermissions().has(AttachFiles) {
		if r.route == RouteSend || r.route == RouteEdit {
			return m, missingPermissions()
		}
		return m, missingPermissions().because("a file was sent although app_permissions lacks Attach Files")
	}
	if d.Content.present {
		m.Content = d.Content.value
	}
	m.Mentions = slices.DeleteFunc(d.mentions(r.route, m.Content), func(who string) bool {
		return who[0] == '&' || who == "everyone" || who == "here"
	})
	// Unlike an empty list, null has been seen to leave the buttons in place.
	if d.Components.present && !d.Components.null {
		m.Rows = nil
		for _, row := range d.Components.value {
			m.Rows = append(m.Rows, row.Components)
		}
	}
	var err error
	m.Files, err = s.attach(m.Files, r.uploads, d.Attachments)
	switch {
	case err != nil:
		return m, invalid(err)
	case len(m.Files) > 10:
		return m, refuse(http.StatusBadRequest, 30015, "Maximum number of attachments in a message reached (10)").
			because("the message has over 10 files")
	case strings.TrimSpace(m.Content) == "" && len(m.Rows)+len(m.Files) == 0:
		return m, refuse(http.StatusBadRequest, 50006, "Cannot send an empty message").because("the message is empty")
	}
	if d.AllowedMentions == nil {
		s.recordViolation(r.route, "allowed_mentions is missing")
	}
	s.store(m)
	return m, nil
}

// attach returns a message's files after a request. Uploads are appended, and
// if the request lists attachments, only the listed old files survive.
func (s *Server) attach(old, uploads []File, listed optional[[]wireAttachment]) ([]File, error) {
	var files []File
	if !listed.present {
		files = slices.Clone(old)
	}
	for _, a := range listed.value {
		hasID := func(f File) bool { return f.ID == a.ID.String() }
		if i := slices.IndexFunc(uploads, hasID); i >= 0 {
			uploads[i].Name, uploads[i].Alt = cmp.Or(a.Filename, uploads[i].Name), a.Description
		} else if i := slices.IndexFunc(old, hasID); i >= 0 {
			files = append(files, old[i])
		} else {
			return nil, fmt.Errorf("attachment %q is neither uploaded nor on the message", a.ID)
		}
	}
	for _, f := range uploads {
		if len(f.Data) == 0 {
			return nil, fmt.Errorf("file %q is empty", f.Name)
		}
		f.ID = s.newID()
		files = append(files, f)
	}
	return files, nil
}
