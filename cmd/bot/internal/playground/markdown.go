package playground

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/nimbot/nimbot/bot/discordtest"
)

// markdown renders Discord's flavour. It has no parser for HTML, which therefore stays text.
type markdown struct{ goldmark.Markdown }

func newMarkdown(members []discordtest.User, rooms []Room) markdown {
	names := make(map[string]string)
	for _, u := range members {
		names[u.ID] = u.Name
	}
	return markdown{goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(prioritized(
				subtextParser{parser.NewATXHeadingParser()}, parser.NewListParser(), parser.NewListItemParser(), parser.NewATXHeadingParser(),
				parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(), paragraphParser{parser.NewParagraphParser()},
			)...),
			parser.WithInlineParsers(prioritized(
				parser.NewCodeSpanParser(), tagParser{names, rooms}, parser.NewLinkParser(),
				parser.NewAutoLinkParser(), parser.NewEmphasisParser(),
			)...),
		)),
		goldmark.WithExtensions(extension.Strikethrough),
		goldmark.WithRendererOptions(html.WithHardWraps()),
	)}
}

func prioritized(parts ...any) (ordered []util.PrioritizedValue) {
	for i, part := range parts {
		ordered = append(ordered, util.Prioritized(part, i))
	}
	return ordered
}

func (m markdown) render(source string) (template.HTML, error) {
	var out strings.Builder
	document := m.Parser().Parse(text.NewReader([]byte(source)))
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		// Discord keeps a blank line next to small print, as it does between paragraphs.
		before := block.PreviousSibling()
		if before != nil && block.HasBlankPreviousLines() && (isSubtext(before) || isSubtext(block)) {
			block.SetAttributeString("class", []byte("apart"))
		}
	}
	err := m.Renderer().Render(&out, []byte(source), document)
	return template.HTML(subtextTags.Replace(out.String())), err
}

// paragraphParser also takes indented lines, which are not code in Discord.
type paragraphParser struct{ parser.BlockParser }

func (paragraphParser) CanAcceptIndentedLine() bool { return true }

// tagParser reads mentions and timestamps, and keeps entities and images from being read as such.
type tagParser struct {
	names map[string]string
	rooms []Room
}

var tag = regexp.MustCompile(`^(?:<@!?(\d+)>|<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>|</([\pL\pN_ -]+):\d+>|<#(\d+)>|[&!])`)

func (tagParser) Trigger() []byte { return []byte("<&!") }

func (p tagParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	found := tag.FindStringSubmatch(string(line))
	if found == nil {
		return nil
	}
	block.Advance(len(found[0]))
	const mention = `<span class="mention">%s</span>`
	out := template.HTMLEscapeString(found[0])
	switch user, seconds, style, command, channel := found[1], found[2], found[3], found[4], found[5]; {
	case user != "":
		out = fmt.Sprintf(mention, "@"+template.HTMLEscapeString(cmp.Or(p.names[user], "unknown-user")))
	case seconds != "":
		out = fmt.Sprintf(`<time data-unix="%s" data-style="%s"></time>`, seconds, cmp.Or(style, "f"))
	case command != "":
		out = fmt.Sprintf(`<button class="mention" data-command="%[1]s">/%[1]s</button>`, command)
	case channel != "":
		out = fmt.Sprintf(mention, "#unknown")
		if i := slices.IndexFunc(p.rooms, func(r Room) bool { return r.ID == channel && r.GuildID != "" }); i >= 0 {
			r := p.rooms[i]
			out = fmt.Sprintf(`<a class="mention" href="https://discord.com/channels/%s/%s">#%s</a>`, r.GuildID, r.ID, template.HTMLEscapeString(r.Name))
		}
	}
	node := ast.NewString([]byte(out))
	node.SetCode(true) // written as it is
	return node
}

// subtextParser reads a line of small print as a heading of a level that no other line can have.
type subtextParser struct{ parser.BlockParser }

const subtextMark, subtextLevel = "-# ", 0

var subtextTags = strings.NewReplacer("<h0", "<small", "</h0>", "</small>")

func (subtextParser) Trigger() []byte { return []byte{subtextMark[0]} }

func (subtextParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if !bytes.HasPrefix(line, []byte(subtextMark)) {
		return nil, parser.NoChildren
	}
	segment.Start += len(subtextMark)
	node := ast.NewHeading(subtextLevel)
	node.Lines().Append(segment.TrimRightSpace(reader.Source()))
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func isSubtext(node ast.Node) bool {
	heading, ok := node.(*ast.Heading)
	return ok && heading.Level == subtextLevel
}
