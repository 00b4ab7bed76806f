// Package openapi checks request bodies against Discord's OpenAPI description,
// the openapi.json of github.com/discord/discord-api-spec. It stands apart from
// package discordtest so that programs without the file need not link a validator.
package openapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const resource = "urn:discord"

// A Spec is a loaded description. It is safe for concurrent use. Loading is
// slow, so tests should share one.
type Spec struct {
	mu       sync.Mutex
	compiler *jsonschema.Compiler // keeps what it has compiled
}

// Load reads the description at path.
func Load(path string) (*Spec, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c := jsonschema.NewCompiler()
	c.DefaultDraft(jsonschema.Draft2020)
	c.AssertFormat()
	if err := c.AddResource(resource, doc); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Spec{compiler: c}, nil
}

// Validate checks a JSON body against the named schema. It fits the Validate
// field of discordtest.Options.
func (s *Spec) Validate(schema string, body []byte) error {
	s.mu.Lock()
	compiled, err := s.compiler.Compile(resource + "#/components/schemas/" + schema)
	s.mu.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	// The description wants a number here, where Discord documents a string.
	const permissions = "default_member_permissions"
	if fields, ok := value.(map[string]any); ok {
		if text, ok := fields[permissions].(string); ok {
			fields[permissions] = json.Number(text)
		}
	}
	return compiled.Validate(value)
}
