package playground

import (
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// maxMessages is how many of the latest messages the page holds.
const maxMessages = 100

func latest(actor discordtest.Actor) []discordtest.Message {
	messages := actor.Messages()
	return messages[max(0, len(messages)-maxMessages):]
}

// A view is all that one person sees.
type view struct {
	Commands []discordtest.Command `json:"commands,omitempty"`
	Messages []entry               `json:"messages,omitempty"`
	Pings    []ping                `json:"pings,omitempty"`
	Doors    map[string][]door     `json:"doors,omitempty"` // left out unless the rooms have changed
}

type entry struct {
	ID   string `json:"id"`
	HTML string `json:"html,omitempty"` // left out if the stream has carried this version before
}

// serveEvents sends a person's view at once and after every change.
func (p *playground) serveEvents(w http.ResponseWriter, r *http.Request) {
	actor, err := p.actor(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	s := stream{playground: p, viewer: r.URL.Query().Get("user"), room: r.URL.Query().Get("room"), actor: actor}
	for {
		changed := p.discord.Changed()
		if err := s.send(w); err != nil {
			return // the page says that the stream broke, and opens another
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}

type stream struct {
	*playground
	viewer  string
	room    string
	known   int // how many rooms the page and the painter know
	actor   discordtest.Actor
	painter *template.Template
	sent    map[version]bool
}

type version struct {
	id      string
	edits   int
	loading bool
	orphan  bool
}

func (s *stream) send(w http.ResponseWriter) error {
	v := view{Commands: s.actor.Commands(), Pings: s.pings()}
	if rooms := s.rooms(); len(rooms) != s.known {
		s.known, s.painter, v.Doors = len(rooms), newPainter(s.members(), rooms), s.doors()
	}
	var err error
	sent := make(map[version]bool)
	show := func(current version, name string, data any) {
		var html strings.Builder
		if !s.sent[current] {
			err = errors.Join(err, s.painter.ExecuteTemplate(&html, name, data))
		}
		sent[current], v.Messages = true, append(v.Messages, entry{current.id, html.String()})
	}
	for _, thread := range s.discord.Threads(s.room) {
		show(version{id: thread.ID}, "thread", thread)
	}
	for _, m := range latest(s.actor) {
		source, exists := s.discord.Message(m.ReplyTo)
		orphan := m.ReplyTo != "" && (!exists || source.EphemeralFor != "" && source.EphemeralFor != s.viewer)
		show(version{m.ID, m.Edits, m.Loading, orphan}, "message.html", message{m, slices.Contains(m.Pinged, s.viewer), orphan})
	}
	if err != nil {
		return err
	}
	s.sent = sent
	slices.SortFunc(v.Messages, func(a, b entry) int { return strings.Compare(a.ID, b.ID) }) // ids have one length and grow with time
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "data: %s\n\n", data); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
}
