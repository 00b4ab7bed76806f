package locate

import (
	"fmt"
	"strings"
	"testing"
)

func TestMalformedAddressesAreNotQuoted(t *testing.T) {
	for _, location := range []string{
		"postgres://ada:hush@127.0.0.1:port/nim", "postgres://ada:hush%zz@127.0.0.1/nim", "postgres://ada:hush",
		"postgres://ada:1/hush@127.0.0.1/nim", "postgres://ada:x@hush@127.0.0.1/nim", "postgres://ada:1?hush@127.0.0.1",
		"postgres://127.0.0.1/nim&password=hush", "postgres://127.0.0.1/nim?password=hush&sslmode=hush",
		"postgres:/ada:hush@127.0.0.1/nim", "mysql://ada:hush@127.0.0.1/nim", "ada:hush@127.0.0.1/nim",
		"host=127.0.0.1 password=hush", "host=127.0.0.1 dbname=hush", "Server=127.0.0.1;Pwd=hush",
		"ada:hush/x@127.0.0.1:5432/nim", "postgres://ada%3Ahush@127.0.0.1/nim",
	} {
		if name, err := Name(location); err == nil || strings.Contains(fmt.Sprint(name, err), "hush") {
			t.Errorf("%s: got %q, %v", location, name, err)
		}
	}
	for _, path := range []string{"nim.db", `C:\Users\ada@home\nim.db`, "/srv/postgres/nim.db"} {
		if name, err := Name(path); name != path || err != nil {
			t.Errorf("%s: got %q, %v", path, name, err)
		}
	}
}
