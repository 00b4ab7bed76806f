package settings

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	lineBreak = regexp.MustCompile(`\r\n?|[\n\x1a]`)
	validName = regexp.MustCompile(`^[\w.]+$`)
	// godotenv would cut an unquoted value at its last #, not its first.
	comment = regexp.MustCompile(`^([^=]*=(?:\s*[^\s"'].*?)??)\s+#.*`)
	// It would also expand $ and \, which passwords and Windows paths hold. So they pass through it as noncharacters.
	shield, unshield = strings.NewReplacer(`$`, "\ufdd0", `\`, "\ufdd1"), strings.NewReplacer("\ufdd0", `$`, "\ufdd1", `\`)
)

// parseEnv gives godotenv a line at a time. Its errors quote the line, so they are replaced by the line's number.
func parseEnv(data []byte) (map[string]string, error) {
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	values := make(map[string]string)
	for i, line := range lineBreak.Split(text, -1) {
		pairs, err := godotenv.Unmarshal(shield.Replace(comment.ReplaceAllString(line, "$1")))
		bad := err != nil || len(pairs) > 1
		for name, value := range pairs {
			if bad = bad || !validName.MatchString(name); value != "" { // a blank left over from the example hides nothing
				values[strings.ToUpper(name)] = unshield.Replace(value)
			}
		}
		if bad {
			return nil, fmt.Errorf(".env, line %d: write NAME=value, close any quote, start a comment with #, and save the file as UTF-8", i+1)
		}
	}
	return values, err
}
