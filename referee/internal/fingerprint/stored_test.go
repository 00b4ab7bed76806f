package fingerprint

import (
	"testing"

	"github.com/nimbot/nimbot/strategy/notation"
)

// Fingerprints are stored, so one that changed would no longer guard its position.
func TestFingerprintsAreTheStoredOnes(t *testing.T) {
	for text, want := range map[string]string{
		"3 4 5 misere":                  "37d368583cf7f446ad259960ae1ca1ea",
		"11 take squares; 9 take 1,3,4": "1bb5bbcc35c8f78b2ce89755600b139e",
		"7 kayles; 8 take half":         "bd36b646c445de6aa42f5c812635f00f",
		"chomp 4 2":                     "fe443a9e9206b564e2419e4986d01ea9",
		"cram ..../..##":                "430c8d56765f8057b5a5e754ad63ef19",
		"wythoff 5 3":                   "920107b31a7517656afb3b62e7bf721a",
		"fibnim 9 max 4":                "b12bf9d723416d5d442625c8c76cee6b",
		"staircase 1 0 2 0":             "6f9b40dfcd961d3a5e2b6c733eeec414",
		"turtles THHT":                  "3df1dbe3714ee23f3cd874fc952e09ca",
		"graph a>b a>c b>c":             "3d34f9b501ae4dc2e16a8345fca285ca",
	} {
		p, err := notation.Parse(text)
		if got := Of(p); err != nil || got != want {
			t.Errorf("%s has the fingerprint %s (error %v), want %s", text, got, err, want)
		}
	}
}
