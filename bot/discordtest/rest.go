package discordtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
)

// A Route is a kind of request, whatever ids and tokens its path holds.
type Route string

// The routes that the server serves.
const (
	RouteGateway     Route = "gateway"     // both lookups and the socket
	RouteApplication Route = "application" // the application and its user
	RouteCommands    Route = "commands"
	RouteCallback    Route = "callback"
	RouteReplyGet    Route = "reply get"  // by interaction token
	RouteReplyEdit   Route = "reply edit" // @original or a follow-up
	RouteReplyDelete Route = "reply delete"
	RouteFollowUp    Route = "follow-up"
	RouteSend        Route = "channel send"
	RouteEdit        Route = "channel edit"
	RouteDelete      Route = "channel delete"
	RouteThread      Route = "thread"
	RouteMember      Route = "member"
	RouteGuild       Route = "guild" // one guild, or the list of them
	RouteCommandList Route = "command list"
	RouteUnknown     Route = "unknown"
)

const (
	maxFileSize    = 10 << 20
	maxRequestSize = 25 << 20
)

// A refusal is an error as Discord words it. It is the bot's own fault, and
// recorded as a violation, if it has a reason.
type refusal struct {
	Code       int     `json:"code"`
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after,omitzero"`
	Global     bool    `json:"global,omitzero"`
	status     int
	reason     string
}

func refuse(status, code int, message string) *refusal {
	return &refusal{Code: code, Message: message, status: status}
}

func (r *refusal) because(reason string) *refusal {
	r.reason = reason
	return r
}

func invalid(err error) *refusal {
	return refuse(http.StatusBadRequest, 50035, "Invalid Form Body: "+err.Error()).because(err.Error())
}

func unknownMessage() *refusal { return refuse(http.StatusNotFound, 10008, "Unknown Message") }
func unknownChannel() *refusal { return refuse(http.StatusNotFound, 10003, "Unknown Channel") }
func missingAccess() *refusal  { return refuse(http.StatusForbidden, 50001, "Missing Access") }
func missingPermissions() *refusal {
	return refuse(http.StatusForbidden, 50013, "Missing Permissions")
}

type request struct {
	*http.Request
	route        Route
	body         []byte
	uploads      []File // ID is the n of "files[n]"
	fault        Fault
	answerHeader http.Header
}

// An endpoint returns the JSON of its answer, or nil for none.
type endpoint func(*request) (any, *refusal)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	handle := func(method, path string, route Route, e endpoint) {
		if path != "/gateway" && !strings.Contains(path, "{token}") {
			e = s.authorized(e)
		}
		mux.Handle(method+" /api/v9"+path, s.serve(route, e))
	}
	const reply, message = "/webhooks/{app}/{token}/messages/{message}", "/channels/{channel}/messages/{message}"
	handle("GET", "/gateway", RouteGateway, s.getGateway)
	handle("GET", "/gateway/bot", RouteGateway, s.getBotGateway)
	handle("GET", "/oauth2/applications/@me", RouteApplication, s.getApplication)
	handle("GET", "/users/@me", RouteApplication, s.getUser)
	handle("PUT", "/applications/{app}/commands", RouteCommands, s.putCommands)
	handle("PUT", "/applications/{app}/guilds/{guild}/commands", RouteCommands, s.putCommands)
	handle("POST", "/interactions/{id}/{token}/callback", RouteCallback, withBody(s, s.callback))
	handle("POST", "/webhooks/{app}/{token}", RouteFollowUp, withBody(s, s.followUp))
	handle("GET", reply, RouteReplyGet, s.locked(s.getReply))
	handle("PATCH", reply, RouteReplyEdit, withBody(s, s.editReply))
	handle("DELETE", reply, RouteReplyDelete, s.locked(s.deleteReply))
	handle("POST", "/channels/{channel}/messages", RouteSend, withBody(s, s.sendMessage))
	handle("POST", "/channels/{channel}/threads", RouteThread, withBody(s, s.startThread))
	handle("PATCH", message, RouteEdit, withBody(s, s.editMessage))
	handle("DELETE", message, RouteDelete, s.locked(s.deleteMessage))
	handle("GET", "/guilds/{guild}/members/{user}", RouteMember, s.locked(s.getMember))
	handle("GET", "/guilds/{guild}", RouteGuild, s.locked(s.getGuild))
	handle("GET", "/users/@me/guilds", RouteGuild, s.locked(s.listGuilds))
	handle("GET", "/applications/{app}/commands", RouteCommandList, s.locked(s.getCommands))
	handle("GET", "/applications/{app}/guilds/{guild}/commands", RouteCommandList, s.locked(s.getCommands))
	mux.HandleFunc("GET /ws/", s.serveGateway)
	mux.Handle("/", s.serve(RouteUnknown, func(r *request) (any, *refusal) {
		// The rest of the path may hold a token.
		resource, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path[1:], "api/v9/"), "/")
		return nil, refuse(http.StatusNotFound, 0, "404: Not Found").because("no such " + r.Method + " under /" + resource)
	}))
	return mux
}

func (s *Server) serve(route Route, e endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, hr *http.Request) {
		r := &request{Request: hr, route: route, answerHeader: w.Header()}
		answer, refused := s.answer(r, e)
		status := http.StatusOK
		switch {
		case refused != nil:
			s.holdAgainst(route, refused)
			answer, status = refused, refused.status
		case answer == nil:
			status = http.StatusNoContent
		case route == RouteThread:
			status = http.StatusCreated
		}
		if r.fault.LoseReply {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(answer) // fails only if the client has left, or the status takes no body
	}
}

// answer takes a call past all that may turn it away, to its endpoint.
func (s *Server) answer(r *request, e endpoint) (any, *refusal) {
	unreadable := r.read()
	for _, hurdle := range []func(*request) *refusal{s.blocked, s.injectFault, s.overLimit} {
		if refused := hurdle(r); refused != nil {
			return nil, refused
		}
	}
	if unreadable != nil {
		return nil, unreadable
	}
	return e(r)
}

func (s *Server) authorized(e endpoint) endpoint {
	return func(r *request) (any, *refusal) {
		if r.Header.Get("Authorization") != "Bot "+s.token {
			return nil, refuse(http.StatusUnauthorized, 0, "401: Unauthorized")
		}
		return e(r)
	}
}

// locked runs an endpoint under the server's lock.
func (s *Server) locked(e endpoint) endpoint {
	return func(r *request) (any, *refusal) {
		s.mu.Lock()
		defer s.unlock()
		return e(r)
	}
}

// withBody is [Server.locked] for an endpoint with a body. That is checked first, since it is the slow part.
func withBody[B payload](s *Server, e func(*request, B) (any, *refusal)) endpoint {
	return func(r *request) (any, *refusal) {
		var body B
		if refused := parse(s, r.route, r.body, &body); refused != nil {
			return nil, refused
		}
		s.mu.Lock()
		defer s.unlock()
		return e(r, body)
	}
}

// read takes in the JSON body and any files.
func (r *request) read() *refusal {
	tooLarge := refuse(http.StatusRequestEntityTooLarge, 40005, "Request entity too large")
	body, err := io.ReadAll(io.LimitReader(r.Body, maxRequestSize+1))
	kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case err != nil:
		panic(http.ErrAbortHandler) // the client has left
	case len(body) > maxRequestSize:
		return tooLarge.because("the request is over 25 MiB")
	case kind == "application/json" || len(body) == 0:
		r.body = body
		return nil
	case kind != "multipart/form-data":
		return invalid(fmt.Errorf("content type %q is neither JSON nor multipart", kind))
	}
	parts := multipart.NewReader(bytes.NewReader(body), params["boundary"])
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return invalid(err)
		}
		data, err := io.ReadAll(part)
		index, isFile := strings.CutPrefix(part.FormName(), "files[")
		switch {
		case err != nil:
			return invalid(err)
		case len(data) > maxFileSize:
			return tooLarge.because("a file is over 10 MiB")
		case part.FormName() == "payload_json":
			r.body = data
		case isFile:
			r.uploads = append(r.uploads, File{
				ID: strings.TrimSuffix(index, "]"), Name: part.FileName(), Data: data,
				ContentType: cmp.Or(part.Header.Get("Content-Type"), "application/octet-stream"),
			})
		default:
			return invalid(fmt.Errorf("part %q is neither payload_json nor files[n]", part.FormName()))
		}
	}
}

// A payload can tell which of Discord's rules it breaks, and its name in the OpenAPI description.
type payload interface {
	check(*checker)
	schema(Route) string
}

// parse decodes a body and checks it against the rules and its schema. It refuses unknown keys,
// which Discord would ignore: a misspelt one is a fault that nothing else shows.
func parse[B payload](s *Server, route Route, data []byte, body *B) *refusal {
	c := checker{jsonv2.Unmarshal(data, body, jsonv2.RejectUnknownMembers(true), jsonv2.MatchCaseInsensitiveNames(true))}
	(*body).check(&c)
	if c.err == nil && s.opts.Validate != nil {
		c.err = s.opts.Validate((*body).schema(route), data)
	}
	if c.err != nil {
		return invalid(c.err)
	}
	return nil
}

func (s *Server) gatewayURL() string { return "ws://" + s.addr + "/ws/" }

func (s *Server) getGateway(*request) (any, *refusal) { return object{"url": s.gatewayURL()}, nil }

func (s *Server) getBotGateway(*request) (any, *refusal) {
	const daily, dayMillis = 1000, 24 * 60 * 60 * 1000
	return object{"url": s.gatewayURL(), "shards": s.opts.Shards, "session_start_limit": object{
		"total": daily, "remaining": max(0, daily-s.Stats().Identifies),
		"reset_after": dayMillis, "max_concurrency": cmp.Or(s.opts.MaxConcurrency, s.opts.Shards),
	}}, nil
}

func (s *Server) getApplication(*request) (any, *refusal) {
	installs := object{"0": object{}}
	if s.opts.UserInstall {
		installs["1"] = object{}
	}
	return object{
		"id": AppID, "name": s.opts.BotName, "bot": s.Bot().wire(), "bot_public": true, "flags": 0,
		"integration_types_config": installs,
	}, nil
}

func (s *Server) getUser(*request) (any, *refusal) { return s.Bot().wire(), nil }
