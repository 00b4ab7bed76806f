package settings

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestEnvFileInEveryEncoding(t *testing.T) {
	want := map[string]string{"A": "Žofie", "B": "2"}
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			data, err := e.NewEncoder().Bytes([]byte(strings.Join([]string{"A=Žofie", "", "# note", "B=2"}, end)))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := parseEnv(data); err != nil || !cmp.Equal(got, want) {
				t.Errorf("%v with %q: got %v, %v", e, end, got, err)
			}
		}
	}
}

func TestUTF16WithoutItsMarkIsRefused(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, text := range []string{"A=hush", "# note\r\nA=hush", "\nA=hush"} {
			data, err := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().Bytes([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			if _, err := parseEnv(data); err == nil || !strings.Contains(err.Error(), "save the file as UTF-8") {
				t.Errorf("%q: got %v", text, err)
			}
		}
	}
}

func TestEnvValues(t *testing.T) {
	for line, want := range map[string]string{
		"  export A = x y\t":    "x y",
		"a=\u00a0x":             "x",
		"A=x\x1a":               "x",
		`A="it's" # Ada's`:      "it's",
		`A=it's # one # two`:    "it's",
		`A="x #1" # "note"`:     "x #1",
		`A=x # note`:            "x",
		`A=x # one # two`:       "x",
		`A='say "x"'`:           `say "x"`,
		`A=Ada’s.db`:            "Ada’s.db",
		"other.tool=1\nA=x":     "x",
		`A= # note`:             "",
		`A=x#1=$HOME${B}`:       "x#1=$HOME${B}",
		`A=C:\new\table.db`:     `C:\new\table.db`,
		`A="\\host\c$\new\"`:    `\\host\c$\new\`,
		"A=old\nA=new\nA=":      "new",
		"# caf\xe9\nA=x # \xe9": "x",
	} {
		if got, err := parseEnv([]byte(line)); err != nil || got["A"] != want {
			t.Errorf("%q: got %q, %v; want %q", line, got["A"], err, want)
		}
	}
}

func TestBrokenEnvLineIsNumberedNotQuoted(t *testing.T) {
	for _, line := range []string{"hush", "A hush", "set A=hush", `A="hush" B=1`, "=hush", `A="hush`, `A="hush" x`, "\u200bA=hush", "A\x00=\x00hush"} {
		_, err := parseEnv([]byte("B=1\r\n\r\n" + line + "\r\nC=\"1\""))
		if err == nil || !strings.HasPrefix(err.Error(), ".env, line 3: ") || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q: got %v", line, err)
		}
	}
}

func TestADamagedSettingIsRefusedByName(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("DATABASE_URL", "")
	for _, value := range []string{"“hush”", "„hush“", "‘hush'", "hush”", "hush\u200b", "\u202ahush", "hu\u00adsh", "hush\xe9"} {
		if err := os.WriteFile(".env", []byte("OTHER=“x”\nDATABASE_URL="+value), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(); err == nil || !strings.HasPrefix(err.Error(), "DATABASE_URL holds") || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q: got %v", value, err)
		}
	}
}
