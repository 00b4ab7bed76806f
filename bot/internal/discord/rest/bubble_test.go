package rest

import (
	"net/http"
	"reflect"
	"testing"
	"testing/synctest"

	"github.com/nimbot/nimbot/bot/internal/discord/pipetest"
)

const (
	botToken         = "bot.secret"
	interactionToken = "interaction-secret"
)

// inMemory returns a client whose every connection reaches h, inside a synctest bubble.
func inMemory(t *testing.T, h http.HandlerFunc) *Client {
	t.Helper()
	c, err := New(Config{Token: botToken, APIURL: "http://api.invalid"})
	if err != nil {
		t.Fatal(err)
	}
	pipetest.Serve(t, c.Transport(), c.Close, h)
	return c
}

// routesInUse counts the routes that take memory, once the bubble has come to rest.
func routesInUse(c *Client) int {
	synctest.Wait()
	return reflect.ValueOf(&c.limits.routes).Elem().FieldByName("inUse").Len()
}
