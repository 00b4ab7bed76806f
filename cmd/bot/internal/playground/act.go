package playground

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/nimbot/nimbot/bot/discordtest"
)

const maxActBytes = 1 << 20

// An act is something that a person did on the page.
type act struct {
	Kind    string            `json:"kind"`
	Command string            `json:"command"`
	Focused string            `json:"focused"`
	Args    map[string]string `json:"args"` // a command's options or a form's inputs
	Message string            `json:"message"`
	Control string            `json:"control"`
	Value   string            `json:"value"`
	Form    discordtest.Form  `json:"form"`
}

// serveAct answers with a form or choices, if the bot gave any. Messages go by the event stream.
func (p *playground) serveAct(w http.ResponseWriter, r *http.Request) {
	in, err := p.start(w, r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	outcome, err := answer(r.Context(), in)
	if err != nil {
		http.Error(w, err.Error(), http.StatusGatewayTimeout)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(outcome) // fails only if the page has gone
}

func (p *playground) start(w http.ResponseWriter, r *http.Request) (*discordtest.Interaction, error) {
	actor, err := p.actor(r)
	if err != nil {
		return nil, err
	}
	var a act
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxActBytes)).Decode(&a); err != nil {
		return nil, fmt.Errorf("reading the request: %w", err)
	}
	switch a.Kind {
	case "command":
		return actor.Command(a.Command, a.Args)
	case "autocomplete":
		return actor.Autocomplete(a.Command, a.Focused, a.Args)
	case "submit":
		return actor.Submit(a.Form, a.Args)
	case "press", "pick":
		m, ok := p.discord.Message(a.Message)
		if !ok {
			return nil, errors.New("the message was deleted")
		}
		// The page may be a moment behind. As in Discord, it is for the bot to refuse a control that has gone.
		m.Rows = [][]discordtest.Component{{
			{Type: discordtest.Button, CustomID: a.Control},
			{Type: discordtest.Menu, CustomID: a.Control, Options: []discordtest.MenuOption{{Value: a.Value}}},
		}}
		if a.Kind == "press" {
			return actor.Press(m, a.Control)
		}
		return actor.Pick(m, a.Control, a.Value)
	}
	return nil, fmt.Errorf("there is no kind of act %q", a.Kind)
}

// answer waits only for the acknowledgement, because a bot that defers may never send more.
func answer(ctx context.Context, in *discordtest.Interaction) (discordtest.Outcome, error) {
	callback, err := in.Acknowledged(ctx)
	if callback == discordtest.CallbackForm || callback == discordtest.CallbackChoices {
		return in.Wait(ctx)
	}
	return discordtest.Outcome{}, err
}
