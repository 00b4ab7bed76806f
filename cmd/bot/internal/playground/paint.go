package playground

import (
	"embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"strings"

	"github.com/nimbot/nimbot/bot/discordtest"
)

//go:embed *.html
var templates embed.FS

var index = template.Must(template.ParseFS(templates, "index.html"))

func (p *playground) serveIndex(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = index.Execute(w, struct { // fails only if the page has gone
		Config
		Bot     discordtest.User
		Members []discordtest.User
		Doors   map[string][]door
	}{p.Config, p.discord.Bot(), p.members(), p.doors()})
}

// newPainter returns the templates that turn a message, or the line that leads to a thread, into HTML.
func newPainter(members []discordtest.User, rooms []Room) *template.Template {
	return template.Must(template.New("message.html").Funcs(template.FuncMap{
		"markdown": newMarkdown(members, rooms).render,
		"isMenu":   func(c discordtest.Component) bool { return c.Type == discordtest.Menu },
		"attach":   attach,
	}).ParseFS(templates, "message.html"))
}

// A message is one as one person sees it.
type message struct {
	discordtest.Message
	Pings  bool // that person
	Orphan bool // it answers a message that is deleted, or private to someone else
}

// An attachment carries its data with it, so that it needs no URL that another user could open.
type attachment struct {
	discordtest.File
	Picture bool
	URL     template.URL
}

func attach(f discordtest.File) *attachment {
	kind := http.DetectContentType(f.Data)
	picture := strings.HasPrefix(kind, "image/")
	if !picture {
		kind = "application/octet-stream"
	}
	url := "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(f.Data)
	return &attachment{f, picture, template.URL(url)}
}
