package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock   = regexp.MustCompile("(?ms)^```.*?^```")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN_-]`)
	linkOrImage = regexp.MustCompile(`(?:\]\(|src=")([^)"]+)`)
)

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page []byte) []string {
	var names []string
	for _, m := range heading.FindAllSubmatch(codeBlock.ReplaceAll(page, nil), -1) {
		name := strings.ReplaceAll(strings.ToLower(string(m[1])), " ", "-")
		names = append(names, notInAnchor.ReplaceAllString(name, ""))
	}
	return names
}

func TestManualHasNoBrokenLinkAndNoUnusedFile(t *testing.T) {
	root := os.DirFS("../..")
	pages, err := fs.Glob(root, "docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	linked := make(map[string]bool)
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		text, err := fs.ReadFile(root, page)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range linkOrImage.FindAllStringSubmatch(string(text), -1) {
			if strings.Contains(m[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(m[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
				linked[target] = true
			}
			content, err := fs.ReadFile(root, target)
			if err != nil {
				t.Errorf("%s links to %s: %v", page, m[1], err)
			} else if anchor != "" && !slices.Contains(anchors(content), anchor) {
				t.Errorf("%s links to %s, but there is no such heading", page, m[1])
			}
		}
	}
	err = fs.WalkDir(root, "docs", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && !linked[name] {
			t.Errorf("nothing links to %s", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
