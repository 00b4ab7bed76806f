// Package playground serves a chat page in which a person can use any bot that is connected
// to a [discordtest.Server]. The page draws what the bot sends and offers what it registered.
//
// Give [New] the server, the people and their rooms, and serve the handler that it returns. The page
// posts what a person does to /act, and gets that person's view of a room from /events.
//
// There is no login: a visitor picks whom to be. The package knows nothing of Nim.
package playground

import (
	"embed"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"

	"github.com/nimbot/nimbot/bot/discordtest"
)

//go:embed page
var page embed.FS

// A Suggestion is a command that the page offers to run with one click.
type Suggestion struct {
	Label   string
	Command string
	Args    string // the options, as in the query of a URL
}

// Config says who is where and what they are invited to try.
type Config struct {
	Rooms       []Room             // everyone needs one, and starts in their first
	Users       []discordtest.User // the page starts as the first
	Suggestions []Suggestion
	Languages   []Language // that a user may choose besides English
}

// A Language is a locale of Discord, and what it calls itself.
type Language struct{ Locale, Name string }

type playground struct {
	Config
	discord *discordtest.Server
}

// New returns the page and its API. Its event streams last until their request's context ends.
func New(discord *discordtest.Server, config Config) http.Handler {
	discord.AddUsers(config.Users...)
	for _, r := range config.Rooms {
		discord.SetChannel(r.Channel)
	}
	p := &playground{config, discord}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", p.serveIndex)
	mux.Handle("GET /page/", http.FileServerFS(page))
	mux.HandleFunc("GET /events", p.serveEvents)
	mux.HandleFunc("POST /act", p.serveAct)
	return sameOriginOnly(mux)
}

// actor returns the person whom a request names in its query, in the room that it names.
func (p *playground) actor(r *http.Request) (discordtest.Actor, error) {
	id := r.URL.Query().Get("user")
	i := slices.IndexFunc(p.Users, func(u discordtest.User) bool { return u.ID == id })
	if i < 0 {
		return discordtest.Actor{}, fmt.Errorf("there is no user %q", id)
	}
	user := p.Users[i]
	user.Locale = r.URL.Query().Get("locale")
	id = r.URL.Query().Get("room")
	rooms := p.rooms()
	i = slices.IndexFunc(rooms, func(room Room) bool { return room.ID == id && room.admits(user) })
	if i < 0 {
		return discordtest.Actor{}, fmt.Errorf("%s is in no room %q", user.Name, id)
	}
	return p.discord.As(user, rooms[i].Channel), nil
}

// members lists everyone, the bot last.
func (p *playground) members() []discordtest.User {
	return append(slices.Clone(p.Users), p.discord.Bot())
}

const policy = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// sameOriginOnly refuses requests from other sites, and forbids the page to load anything from them.
func sameOriginOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		switch {
		case !isIPOrLocalhost(r.Host):
			http.Error(w, "Open this page by its IP address or as localhost.", http.StatusForbidden)
		case isCrossSite(r):
			http.Error(w, "Requests from other origins are refused.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isIPOrLocalhost checks a Host header. Any other name may be a site that has pointed its DNS at this machine.
func isIPOrLocalhost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	_, err := netip.ParseAddr(name)
	return err == nil || name == "localhost"
}

// isCrossSite reports whether another site made the request, other than by linking to the page.
func isCrossSite(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return origin != "http://"+r.Host
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && r.URL.Path != "/"
}
