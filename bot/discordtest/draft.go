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

// A draft is the body of a request that sends or edits a message. An edit leaves alone what is nil:
// unlike an empty list, null has been seen to leave the buttons in place.
type draft struct {
	Content     *string           `json:"content"`
	Embeds      []json.RawMessage `json:"embeds"`
	Components  []wireRow         `json:"components"`
	Attachments []struct {
		ID          string `json:"id"`
		Filename    string `json:"filename"`
		Description string `json:"description"`
	} `json:"attachments"`
	AllowedMentions *struct {
		Parse       []string `json:"parse"`
		Users       []string `json:"users"`
		RepliedUser bool     `json:"replied_user"`
	} `json:"allowed_mentions"`
	Flags        int    `json:"flags"`
	Nonce        string `json:"nonce"`
	EnforceNonce bool   `json:"enforce_nonce"`

	// Accepted without effect. ID and Channel leak from discordgo's MessageEdit.
	TTS, ID, Channel json.RawMessage
	StickerIDs       json.RawMessage `json:"sticker_ids"`
}

func (draft) schema(route Route) string {
	return map[Route]string{
		RouteFollowUp: "IncomingWebhookRequestPartial", RouteReplyEdit: "IncomingWebhookUpdateRequestPartial",
		RouteSend: "MessageCreateRequest", RouteEdit: "MessageEditRequestPartial",
	}[route]
}

func (d draft) check(c *checker) {
	c.text("content", valueOr(d.Content, ""), 0, 2000)
	c.within("the number of emoji, of which the client draws only so many", countEmoji(valueOr(d.Content, "")), 0, 150)
	c.require(len(d.Embeds) == 0, "embeds are not served")
	c.rows(d.Components)
	c.require(d.Flags&^(flagSuppressEmbeds|flagEphemeral|flagSilent) == 0, "flags %d cannot be set", d.Flags)
	for _, a := range d.Attachments {
		c.text("alt text", a.Description, 0, 1024)
	}
	if m := d.AllowedMentions; m != nil {
		c.require(len(m.Parse) == 0, "allowed_mentions parses the text, and may only list users")
		c.within("number of allowed users", len(m.Users), 0, 100)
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

func (d draft) ephemeral() bool { return d.Flags&flagEphemeral != 0 }

var mention = regexp.MustCompile(`<@!?(\d+)>`)

// mentions lists the users in content whom the draft allows to be mentioned.
func (d draft) mentions(content string) (mentioned []string) {
	for _, match := range mention.FindAllStringSubmatch(content, -1) {
		if id := match[1]; d.AllowedMentions != nil && slices.Contains(d.AllowedMentions.Users, id) && !slices.Contains(mentioned, id) {
			mentioned = append(mentioned, id)
		}
	}
	return mentioned
}

// post stores the draft as the new message m.
func (s *Server) post(r *request, d draft, m Message) (Message, *refusal) {
	if d.Flags&flagSilent == 0 {
		m.Pinged = d.mentions(valueOr(d.Content, ""))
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
func (s *Server) edit(r *request, d draft, m Message) (Message, *refusal) {
	if d.ephemeral() && m.EphemeralFor == "" {
		s.recordViolation(r.route, "a public message cannot become ephemeral")
	}
	if !m.Loading {
		m.Edits++
	}
	m.Loading = false
	return s.apply(r, d, m)
}

func (s *Server) apply(r *request, d draft, m Message) (Message, *refusal) {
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
	m.Content = valueOr(d.Content, m.Content)
	m.Mentions = d.mentions(m.Content)
	if d.Components != nil {
		m.Rows = nil
		for _, row := range d.Components {
			m.Rows = append(m.Rows, row.Components)
		}
	}
	var err error
	m.Files, err = s.attach(m.Files, r.uploads, d)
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
// if the draft lists attachments, no old file survives.
func (s *Server) attach(old, uploads []File, d draft) (files []File, err error) {
	if d.Attachments == nil {
		files = slices.Clone(old)
	}
	for _, a := range d.Attachments {
		i := slices.IndexFunc(uploads, func(f File) bool { return f.ID == a.ID })
		if i < 0 {
			return nil, fmt.Errorf("attachment %q is not uploaded", a.ID)
		}
		uploads[i].Name, uploads[i].Alt = cmp.Or(a.Filename, uploads[i].Name), a.Description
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
