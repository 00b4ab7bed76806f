package main

import (
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/hosting"
	"github.com/nimbot/nimbot/storage/storagetest"
)

func TestUnfitServerGetsItsOwnRemedy(t *testing.T) {
	db := storagetest.Postgres(t)
	wantRemedy := func(t *testing.T, key, value, want string) {
		location, err := url.Parse(string(db))
		if err != nil {
			t.Fatal(err)
		}
		password, ok := location.User.Password()
		if !ok {
			password = os.Getenv("PGPASSWORD")
		}
		query := location.Query()
		query.Set(key, value)
		location.RawQuery = query.Encode()
		_, opening := abilities.Open(t.Context(), location.String(), nil)
		_, checking := hosting.Check(t.Context(), location.String())
		for _, err := range []error{opening, checking} {
			text := databaseError(location.String(), err).Error()
			if !strings.Contains(text, want) || password != "" && strings.Contains(text, ":"+password) {
				t.Errorf("%s=%s: got %q, want %q and no password", key, value, text, want)
			}
		}
	}
	wantRemedy(t, "sslmode", "on", "none of disable, allow")
	wantRemedy(t, "connect_timeout", "soon", "has a parameter")
	wantRemedy(t, "search_path", "not_created", "CREATE SCHEMA")
	t.Run("encoding", func(t *testing.T) {
		name := "nimbot_test_" + strings.ToLower(rand.Text())
		if err := db.Try(`CREATE DATABASE ` + name + ` ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0`); err != nil {
			t.Skip("the test user cannot create a database:", err)
		}
		defer db.Exec(t, `DROP DATABASE `+name+` WITH (FORCE)`)
		wantRemedy(t, "dbname", name, "LATIN1\nCreate a database with createdb --encoding UTF8")
	})
}
