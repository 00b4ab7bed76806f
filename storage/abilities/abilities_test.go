package abilities

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/storagetest"
)

func openAt(t *testing.T, db storagetest.Database) *storage.Store {
	t.Helper()
	s, err := Open(t.Context(), string(db), nil)
	check(t, err, nil)
	t.Cleanup(func() { check(t, s.Close(), nil) })
	return s
}

func check(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func forget(ctx context.Context, s *storage.Store, player, alias string) error {
	return errors.Join(s.BeginForgetting(ctx, player, alias), s.FinishForgetting(ctx, player))
}

func TestNoStoreOpensWithoutAnAbility(t *testing.T) {
	for i, left := range all() {
		table := slices.Concat(left.Aliased, left.Others)[0]
		_, err := storage.Open(t.Context(), string(storagetest.SQLite(t)), nil, slices.Delete(all(), i, i+1))
		if err == nil || !strings.Contains(err.Error(), table) {
			t.Errorf("without the ability of %s: %v", table, err)
		}
	}
}
