package serve

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
)

// declaredRefusals reads from the module's source every value of a type named Refusal, so that a new one cannot be forgotten.
func declaredRefusals(t *testing.T) (refusals []string) {
	t.Helper()
	collect := func(typ ast.Expr, values []ast.Expr) {
		if typ == nil || !strings.HasSuffix(types.ExprString(typ), "Refusal") {
			return
		}
		for _, value := range values {
			if text, err := strconv.Unquote(types.ExprString(value)); err == nil {
				refusals = append(refusals, text)
			}
		}
	}
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "testdata") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.ValueSpec: // ErrBusy Refusal = "busy"
				collect(n.Type, n.Values)
			case *ast.CallExpr: // Refusal("busy")
				collect(n.Fun, n.Args)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return slices.Compact(slices.Sorted(slices.Values(refusals)))
}

func TestEveryRefusalHasASentence(t *testing.T) {
	const released = 44 // none of them can go, so to find fewer is to look in the wrong place
	refusals := declaredRefusals(t)
	if len(refusals) < released {
		t.Errorf("found only %d refusals, want at least %d: %q", len(refusals), released, refusals)
	}
	for _, refusal := range refusals {
		text, ok := Reason(words.In("en"), &referee.WaitError{Refusal: referee.Refusal(refusal)})
		if !ok || !strings.HasSuffix(text, ".") || strings.Contains(text, "<no value>") {
			t.Errorf("%s is worded %q", refusal, text)
		}
	}
}
