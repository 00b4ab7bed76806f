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

// A painter turns messages into HTML.
type painter struct{ message *template.Template }

func newPainter(members []discordtest.User, rooms []Room) painter {
	return painter{template.Must(template.New("message.html").Funcs(template.FuncMap{
		"markdown": newMarkdown(members, rooms).render,
		"isMenu":   func(c discordtest.Component) bool { return c.Type == discordtest.Menu },
		"picked":   picked,
		"attach":   attach,
	}).ParseFS(templates, "message.html"))}
}

// picked is what a closed menu shows of the options that the bot marked.
func picked(menu discordtest.Component) string {
	var labels []string
	for _, o := range menu.Options {
		if o.Default {
			labels = append(labels, o.Label)
		}
	}
	return strings.Join(labels, ", ")
}

func (p painter) paint(m message) (string, error) {
	var out strings.Builder
	err := p.message.Execute(&out, m)
	return out.String(), err
}

// paintThread draws the line by which a channel leads to one of its threads.
func (p painter) paintThread(thread discordtest.Thread) (string, error) {
	var out strings.Builder
	err := p.message.ExecuteTemplate(&out, "thread", thread)
	return out.String(), err
}

// A message is one as one person sees it.
type message struct {
	discordtest.Message
	Pings  bool // that person
	Orphan bool // it answers a message that is deleted, or private to someone else
}

// An attachment carries its data with it, so that it needs no URL that another user could open.
type attachment struct {
	Name, Alt string
	Size      int
	Picture   bool
	URL       template.URL
}

func attach(f discordtest.File) *attachment {
	kind := http.DetectContentType(f.Data)
	picture := strings.HasPrefix(kind, "image/")
	if !picture {
		kind = "application/octet-stream"
	}
	url := "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(f.Data)
	return &attachment{f.Name, f.Alt, len(f.Data), picture, template.URL(url)}
}
