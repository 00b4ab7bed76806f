// Package openapi checks request bodies against Discord's OpenAPI description,
// the openapi.json of github.com/discord/discord-api-spec. It stands apart from
// package discordtest so that programs without the file need not link a validator.
package openapi

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

var (
	mu       sync.Mutex
	compiler = jsonschema.NewCompiler() // keeps what it has loaded, which is slow
)

// Validate checks a JSON body against the named schema, if the folder that NIMBOT_TEST_DATA names
// is at hand. It fits the Validate field of discordtest.Options.
func Validate(schema string, body []byte) error {
	dir := os.Getenv("NIMBOT_TEST_DATA")
	if dir == "" {
		return nil
	}
	mu.Lock()
	compiler.AssertFormat()
	compiled, err := compiler.Compile(filepath.Join(dir, "discord", "openapi.json") + "#/components/schemas/" + schema)
	mu.Unlock()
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
