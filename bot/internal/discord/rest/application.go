package rest

import (
	"cmp"
	"context"
	"net/http"
)

// Application is what Discord knows of the bot.
type Application struct {
	ID        string
	Name      string
	BotUserID string

	// HasEndpoint means that an interactions endpoint URL is set, and so the
	// gateway will deliver no interactions.
	HasEndpoint bool

	// UserInstall means that people may add the application to their accounts.
	UserInstall bool
}

// Application asks Discord whose token this is.
func (c *Client) Application(ctx context.Context) (Application, error) {
	var app struct {
		ID       string           `json:"id"`
		Name     string           `json:"name"`
		Bot      withID           `json:"bot"`
		Endpoint string           `json:"interactions_endpoint_url"`
		Installs map[int]struct{} `json:"integration_types_config"`
	}
	err := request[noBody]{op: "read application", method: http.MethodGet, path: "/oauth2/applications/@me"}.call(ctx, c, &app)
	_, byUsers := app.Installs[userInstall]
	return Application{
		ID: app.ID, Name: app.Name, BotUserID: cmp.Or(app.Bot.ID, app.ID),
		HasEndpoint: app.Endpoint != "", UserInstall: byUsers,
	}, err
}

// How the app can be installed.
const (
	guildInstall = 0
	userInstall  = 1
)

// Advice is what Discord says about connecting to the gateway.
type Advice struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Limit  struct {
		Total       int   `json:"total"`
		Remaining   int   `json:"remaining"`
		ResetAfter  int64 `json:"reset_after"`
		Concurrency int   `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

// Advice asks Discord how to connect to the gateway.
func (c *Client) Advice(ctx context.Context) (a Advice, err error) {
	err = request[noBody]{op: "find gateway", method: http.MethodGet, path: "/gateway/bot"}.call(ctx, c, &a)
	return a, err
}
