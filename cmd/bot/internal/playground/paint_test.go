package playground

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
)

func TestMarkdown(t *testing.T) {
	m := newMarkdown([]discordtest.User{{ID: "1", Name: "<i>Ada"}}, []Room{{Channel: discordtest.Channel{ID: "3", GuildID: "4"}, Name: "a&b"}})
	for source, want := range map[string]string{
		"a\n**b**":                 "<p>a<br><strong>b</strong></p>",
		"a\n-# *b*\nc":             "<p>a</p><small><em>b</em></small><p>c</p>",
		"a\n\n-# b\n\nc":           `<p>a</p><small class="apart">b</small><p class="apart">c</p>`,
		"    a":                    "<p>a</p>",
		"<@1> <@2>":                `<p><span class="mention">@&lt;i&gt;Ada</span> <span class="mention">@unknown-user</span></p>`,
		"<#3> <#5>":                `<p><a class="mention" href="https://discord.com/channels/4/3">#a&amp;b</a> <span class="mention">#unknown</span></p>`,
		"<t:5><t:5:S>":             `<p><time data-unix="5" data-style="f"></time><time data-unix="5" data-style="S"></time></p>`,
		"<t:5:R>":                  `<p><time data-unix="5" data-style="R"></time></p>`,
		"</shop buy:7>":            `<p><button class="mention" data-command="shop buy">/shop buy</button></p>`,
		`\<\@1\> \*a\*`:            "<p>&lt;@1&gt; *a*</p>",
		"`<@1>`\n```\n-# <b>\n```": "<p><code>&lt;@1&gt;</code></p><pre><code>-# &lt;b&gt;</code></pre>",
		"<script>a</script> &lt;":  "<p>&lt;script&gt;a&lt;/script&gt; &amp;lt;</p>",
		"[a](javascript:b)":        `<p><a href="">a</a></p>`,
		"![a](/b)":                 `<p>!<a href="/b">a</a></p>`,
	} {
		html, err := m.render(source)
		if got := strings.ReplaceAll(string(html), "\n", ""); err != nil || got != want {
			t.Errorf("%q\n got %s, %v\nwant %s", source, got, err, want)
		}
	}
}

func TestFilesAndControls(t *testing.T) {
	png := []byte("\x89PNG\r\n\x1a\n")
	var out strings.Builder
	err := newPainter(nil, nil).Execute(&out, message{Orphan: true, Message: discordtest.Message{
		Files: []discordtest.File{{Name: "a.png", Alt: `a "chart"`, Data: png}, {Name: "b.png", Data: png}, {Name: "c.txt"}},
		Rows:  [][]discordtest.Component{{{Type: discordtest.Button, Label: "<b>"}, {Type: discordtest.Menu, Options: []discordtest.MenuOption{{Label: "One"}, {Label: "Two", Default: true}}}}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	html := out.String()
	for part, want := range map[string]int{
		`<img src="data:image/png;base64,`: 2, `alt="a &#34;chart&#34;"`: 1, `download="c.txt"`: 1,
		"<span>&lt;b&gt;</span></button>": 1,
		">Two</button>":                   1, "Original message was deleted": 1,
	} {
		if got := strings.Count(html, part); got != want {
			t.Errorf("%s occurs %d times, want %d, in\n%s", part, got, want, html)
		}
	}
}
