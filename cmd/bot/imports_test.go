package main

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/nimbot/nimbot/"

// In these tables a path stands for a package and all that are under it.

// layers run from the bottom up. A package is in the layer of the longest path that fits it,
// and may not depend on a later layer.
var layers = [][]string{
	{"strategy/game", "strategy/internal"},
	{"strategy/games"},
	{"strategy/notation"},
	{"strategy"},
	{"migrations", "internal"},
	{"storage"},
	{"referee/question"},
	{"referee/match"},
	{"referee/internal", "referee/guard", "referee/people", "referee/rating", "referee/review"},
	{"referee"},
	{"referee/archive"},
	{"referee/tables"},
	{"referee/class", "referee/contest", "referee/course", "referee/puzzle", "referee/tournament"},
	{"referee/club"},
	{"referee/internal/clubtest"},
	{"bot/discordtest"},
	{"bot/internal"},
	{features},
	{"bot/terminal"},
	{"bot"},
	{harness},
	{"cmd/bot/internal"},
	{"cmd/bot"},
}

const features, harness = "bot/internal/feature", "bot/internal/bottest"

var (
	sqlLibraries     = []string{"database/sql", "modernc.org", "github.com/jackc", "github.com/pressly", "migrations"}
	discordgo        = []string{"github.com/bwmarrin/discordgo"}
	discordLibraries = []string{"github.com/bwmarrin/discordgo", "github.com/gorilla/websocket"}
	translation      = []string{"bot/internal/words"}
	operatingSystem  = []string{"os", "net", "log", "syscall", "io/fs"}
	nim              = []string{"referee", "storage", "strategy"}
)

// neverReaches lists what a package may not depend on, even through other packages.
var neverReaches = map[string][]string{
	"strategy":                    slices.Concat(sqlLibraries, discordLibraries, translation, operatingSystem),
	"migrations":                  {"strategy"},
	"storage":                     slices.Concat(discordLibraries, translation, []string{"strategy"}),
	"referee":                     slices.Concat(discordLibraries, translation),
	"referee/match":               slices.Concat(sqlLibraries, operatingSystem, []string{"storage"}),
	"bot/discordtest":             slices.Concat(sqlLibraries, nim, discordgo),
	"bot/internal":                {"bot/discordtest"},
	"bot/internal/discord":        slices.Concat(sqlLibraries, nim, translation),
	"bot/internal/picture":        slices.Concat(nim, discordLibraries, translation),
	"bot/internal/ui":             discordLibraries,
	"bot/internal/words":          discordLibraries,
	"bot/internal/face":           slices.Concat(discordLibraries, []string{"bot/internal/games"}),
	"bot/internal/games":          discordLibraries,
	"bot/internal/explain":        discordLibraries,
	"bot/internal/position":       discordLibraries,
	"cmd/bot/internal/playground": slices.Concat(sqlLibraries, nim, discordgo, translation, []string{"bot/internal"}),
}

// neverImports lists what a package may use only through other packages.
var neverImports = map[string][]string{
	"referee":      sqlLibraries,
	"bot":          sqlLibraries,
	features:       {"storage"},
	"bot/terminal": {"storage", "bot/internal/discord"},
	"cmd/bot":      sqlLibraries,
}

// speakToDiscord are the only packages that may import the discordLibraries. The last three use only types and constants.
var speakToDiscord = []string{"bot/internal/discord", "bot/discordtest", "bot/internal/respond", "bot/internal/serve", features}

func TestImportsRunOneWay(t *testing.T) {
	own, imports := importGraph(t)
	for _, pkg := range own {
		if layerOf(pkg) < 0 {
			t.Errorf("%s belongs to no layer", pkg)
			continue
		}
		for _, chain := range chainsFrom(pkg, imports) {
			if fault := faultOf(chain); fault != "" {
				t.Errorf("%s: %s", strings.Join(chain, " → "), fault)
			}
		}
	}
}

// faultOf says why the first package of a chain of imports may not depend on the last, if it may not.
func faultOf(chain []string) string {
	pkg, dependency, direct := chain[0], chain[len(chain)-1], len(chain) == 2
	switch {
	case pkg == harness: // it stands above the bot, and looks behind its back
	case pkg == features+"/account" && dependency == "storage": // it keeps a player's settings
	case layerOf(dependency) > layerOf(pkg):
		return "that is in a higher layer"
	case featureOf(pkg) != "" && featureOf(dependency) != "" && featureOf(pkg) != featureOf(dependency):
		return "a feature may not use another"
	case direct && namesAGame(pkg, dependency):
		return "only the list and the game's own folder may name a game"
	case forbids(neverReaches, pkg, dependency):
		return "it must know nothing of that"
	case direct && forbids(neverImports, pkg, dependency), direct && under(dependency, discordLibraries...) && !under(pkg, speakToDiscord...):
		return "that is another package's job"
	}
	return ""
}

// namesAGame reports whether a package of the bot imports the folder of a game that is not its own.
func namesAGame(pkg, dependency string) bool {
	const shown = "bot/internal/games"
	folder, name := path.Split(dependency)
	switch {
	case folder == shown+"/":
		return pkg != shown
	case name == "heap" && under(pkg, features+"/course", features+"/play", shown+"/fibnim", "bot/internal/screentest"):
		return false // the lessons teach heaps, and Fibonacci Nim has their moves
	}
	return folder == "strategy/games/" && under(pkg, "bot") && pkg != shown+"/"+name
}

// importGraph returns this module's packages, without the module's path, and what they and their libraries import.
// It leaves out the standard packages that others import: fmt needs os, and that says nothing about fmt's users.
func importGraph(t *testing.T) (own []string, imports map[string][]string) {
	t.Helper()
	list := exec.Command("go", "list", "-deps", "-f", `{{if not .Standard}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, module+"...")
	list.Stderr = t.Output()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	imports = make(map[string][]string)
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(strings.ReplaceAll(line, module, ""))
		pkg, imported := fields[0], fields[1:]
		if strings.HasPrefix(line, module) {
			own = append(own, pkg)
		} else { // go list prints a package after those that it imports
			imported = slices.DeleteFunc(imported, func(path string) bool { _, listed := imports[path]; return !listed })
		}
		imports[pkg] = imported
	}
	if len(own) == 0 {
		t.Fatal("go list found no package of", module)
	}
	return own, imports
}

// chainsFrom returns a shortest chain of imports from pkg to each package that it depends on.
func chainsFrom(pkg string, imports map[string][]string) [][]string {
	chains, seen := [][]string{{pkg}}, make(map[string]bool)
	for i := 0; i < len(chains); i++ {
		for _, next := range imports[chains[i][len(chains[i])-1]] {
			if !seen[next] {
				seen[next] = true
				chains = append(chains, append(slices.Clone(chains[i]), next))
			}
		}
	}
	return chains[1:]
}

// layerOf returns the index of a package's layer, or -1.
func layerOf(pkg string) int {
	layer, longest := -1, 0
	for i, paths := range layers {
		for _, path := range paths {
			if under(pkg, path) && len(path) > longest {
				layer, longest = i, len(path)
			}
		}
	}
	return layer
}

// featureOf returns the name of the feature that a package is part of, or "".
func featureOf(pkg string) string {
	rest, ok := strings.CutPrefix(pkg, features+"/")
	if !ok {
		return ""
	}
	name, _, _ := strings.Cut(rest, "/")
	return name
}

func forbids(table map[string][]string, pkg, dependency string) bool {
	for path, forbidden := range table {
		if under(pkg, path) && under(dependency, forbidden...) {
			return true
		}
	}
	return false
}

func under(pkg string, paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(pkg+"/", path+"/") })
}
