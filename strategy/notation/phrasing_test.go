package notation_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// phrasings lists, for each position, ways to put it in words, with a bar or a new line between them.
var phrasings = map[string]string{
	"20 take 1,3,4": `20 S(1,3,4) | 20 S={1,3,4} | 20, S = {1, 3, 4} | S(1,3,4) 20 | S={1,3,4}, n=20 | n = 20, S = {1,3,4} | 20 {1,3,4}
		20 subtraction set {1,3,4} | subtraction set 1,3,4: 20 | subtraction game S={1,3,4}, heap of 20 | subtraction game {1,3,4} with 20 tokens
		20 tokens, moves 1, 3, 4 | 20 stones, remove 1, 3 or 4 | twenty coins, take one, three or four | 20 S=\{1,3,4\} | 20 S[1,3,4]
		20 take either 1, 3 or 4 | 20 take any of 1, 3, 4 | take 1, 3 or 4 from 20 | 20 weź 1, 3 lub 4 | 20 wez 1, 3 albo 4
		20 kamieni, dozwolone ruchy: 1, 3, 4 | 20 ber 1, 3 nebo 4 | 20 kamenů, povolené tahy 1, 3 a 4 | 20 take 1 stone or 3 or 4 stones`,
	"21 take 1-3": `21 sticks, take at most 3 | 21 matches, take up to three | twenty-one sticks, take 1 to 3 | twenty one take 1-3
		a pile of 21 stones, remove between 1 and 3 | 21 take from 1 to 3 | 21 take at least 1 and at most 3 | 21 take no more than 3
		21 take 3 or fewer | 21 take 3 at most | 21 max 3 | 21 sticks, at most 3 per turn | 21 take <= 3 | 21 take ≤3
		21 coins, you may take 1, 2 or 3 at a time | take 1-3 from a pile of 21 | take up to 3 tokens from 21 | 21 take any number from 1 to 3
		21 take 1-3 from one pile | one pile of 21, take 1-3 | 21 take 1-3, last stick wins | 21 take 1-3 normal play | 21 {1,2,3}
		There are 21 matches. Players may take 1 through 3. | subtraction game with 21 tokens, take 1-3 | 21 take away 1-3
		21 zapałek, weź od 1 do 3 | 21 zapalek, wez od 1 do 3 | 21 ŻETONÓW, BIERZ 1-3 | 21 kamieni, można zabrać co najwyżej 3
		dwadzieścia jeden patyczków, bierzemy jeden, dwa lub trzy | weź 1-3 z 21 | 21 monet, zabierz maksymalnie trzy | 21 bierz do trzech
		stos 21 zapałek, bierz po 1-3 | 21 weź nie więcej niż 3 | odejmij 1-3 od 21 | 21 weź między 1 a 3
		21 sirek, ber 1 až 3 | 21 sirek, vezmi nejvýše 3 | jednadvacet zápalek, odeber jednu, dvě nebo tři | dvacet jedna ber 1-3
		21 kamenu, odeber maximalne tri | hromádka s 21 sirkami, lze odebrat od 1 do 3 | vezmi 1-3 z 21 | 21 ber alespoň 1 a nejvýše 3`,
	"3 4 5": `three four five | three, four and five | piles of 3, 4 and 5 | 3 piles: 3, 4, 5 | three heaps of 3, 4 and 5 stones | heap sizes 3 4 5
		3 piles: 3; 4; 5 | heaps = 3, 4, 5 | rows of 3, 4, 5 matches | nim with heaps 3 4 5 | take any number from 3 4 5 | 3 4 5 take one or more
		3 4 5 take at least 1 | 3 4 5, take any number of tokens from any pile | {3,4,5} | (3), (4), (5) | 3-4-5 | 3 - 4 - 5 | 3,4, 5 | 3 sticks, 4 sticks, 5 sticks
		trzy cztery pięć | kupki 3, 4 i 5 | trzy stosy: 3, 4, 5 | 3 4 5 weź dowolną liczbę | gra nim 3 4 5 | tři čtyři pět | hromádky 3, 4 a 5
		tři hromádky o 3, 4 a 5 sirkách | 3 4 5 ber libovolný počet`,
	"2 2":             `1. 2 2 | 1) 2 2 | 12.) 2, 2 | a) 2 2 | (b) 2 2 | iv. 2 2 | #3 2 2 | - 2 2 | • 2 2 | ① 2 2 | Problem 1: 2 2 | Zadanie 2. 2 2 | Uloha 3: 2 2 | 1.2. 2 2`,
	"3 5 7 misere":    `3, 5, 7, loser takes the last stick | 3 5 7, whoever cannot move wins | 3 5 7 kto nie ma ruchu, wygrywa | 3 5 7 kdo nemůže táhnout, vyhrává`,
	"5 kayles; 3 nim": `Kayles(5) + Nim(3) | kayles 5 + 3 nim | (5 kayles) ⊕ (3 nim)`,
	"3 nim; 5 kayles": `Nim(3) + Kayles(5)`,
	"chomp 3x8":       `3-by-8 Chomp | chomp 3-by-8 | Chomp on a 3 by 8 board`,
	"34 take squares": `34 Subtract-a-Square`,
	"5 5":             `2 piles of 5 | two heaps of five | 2 rows with 5 coins each | dwie kupki po 5 | dvě hromádky po pěti sirkách | 2 piles, 5 each | 2 piles, 5 in each`,
	"5 5 7":           `2 piles of 5 and a pile of 7 | two piles of 5 and one pile of 7 | pile 5, pile 5, pile 7`,
	"1 3 5 7 misere": `1 3 5 7 last loses | 1-3-5-7, whoever takes the last match loses | 1 3 5 7 last player to move loses | misère nim 1,3,5,7
		piles 1,3,...,7 misere | 1 3 5 7 kto weźmie ostatnią zapałkę przegrywa | 1 3 5 7 ostatni przegrywa | 1 3 5 7 wersja mizerna | 1 3 5 7, przegrywa ten, kto weźmie ostatni
		1 3 5 7 kdo vezme poslední sirku prohrává | 1 3 5 7 posledni prohrava | 1 3 5 7 betlová varianta`,
	"30 take 1-5":       `30 take 1,2,...,5 | 30 take 1, 2, …, 5 | 30 S={1,...,5} | 30 {1,2,3,…,5} | 30 take 1,2...5 | 30 S=\{1,2,\ldots,5\} | 30 take 1, 2, . . . , 5`,
	"30 take 1,3,5,7,9": `30 take 1,3,…,9 | 30 S={1,3,5,...,9} | 30 weź 1, 3, ... 9`,
	"30 take 1,3-5":     `30 take 1,3..5`,
	"5 5 take 1-2":      `take 1-2, 2 piles of 5 | 2 piles of 5, take one or two`,
	"5 octal 0.07":      `5 0.07 | 0.07: 5 | 5 tokens, game 0.07 | 5 kod ósemkowy 0,07 | 5 Dawsonovy kuželky | 5 kręgle Dawsona`,
	"9 kayles":          `9 0.77 | 9 kręgle | kuželky 9 | Kayles with a row of 9 pins`,
	"9 dawson":          `9 0.137 | 9 szachy Dawsona | 9 Dawsonovy šachy`,
	"9 grundy":          `9 gra Grundy'ego | Grundyho hra 9 | Grundy's (9)`,
	"50 take squares":   `50 subtract a square | 50 take perfect squares | 50 weź kwadraty | padesát ber čtverce`,
	"50 take primes":    `50 bierz liczby pierwsze | 50 odeber prvočíslo | fifty take a prime number`,
	"50 take fibonacci": `50 weź liczby Fibonacciego | 50 ber Fibonacciho čísla`,
	"125":               `one hundred twenty-five | sto dwadzieścia pięć | sto dvacet pět | a hundred twenty five`,
	"2300":              `two thousand three hundred | dwa tysiące trzysta | dva tisíce tři sta`,
}

// doubtful lists refused texts by the reading that is offered for them, which may be none.
var doubtful = map[string]string{
	"17 18 19 take 1-4": `17 18 19 1-4 | 17, 18, 19, 1–4 | 17 18 19 (1-4) | 17 18 19 1..4 | 17 18 19 1 to 4 | 1-4 17 18 19 | 17-18-19 1-4
		17; 18; 19; 1-4 | take 1-4 17 18 19 | 17 18 19 1,2,3,4 | 17 18 19 1 - 4 | 1-4: 17 18 19`,
	"20 take 1,3,4":      `20 1,3,4 | 20 (1,3,4) | 20 [1, 3, 4] | {1,3,4} 20 | take 1,3,4 20`,
	"21 take 1-3":        `take 1-3, 21 sticks | 21 sticks 1-3`,
	"21 take 1-3 misere": `21 1-3 misere`,
	"3 4 5":              `3 4. 5 | 3 > 4 > 5 nim | (3 4 5 | 3 4 / 5 | 3_ 4 5 | 3(4 5) | 3 4 5 + | 3 4? 5 | 3 4: 5`,
	"3 5 kayles":         `3 + 5 kayles`,
	"5 5 5":              `3 heaps, 5`,
	"1 3 5 7":            `1,3,...,7`,
	"5 officers":         `5 0.6`,
	"5 octal 0.07":       `5 0,07`,
	"5 octal 4.25":       `5 4.25`,
	"105":                `one hundred and five`,
	"take squares":       `50 take 1,4,9,...`,
	"take 1,3,5,7,9":     `30 take 1,3...9`,
	"": `3.5 4 | 3 piles of 4 and 5 | 20 tokens in 3 piles | pile 1: 3, pile 2: 4 | 3 of 5 | 3 or 4 | 2 hundred | 30 take 1,2,4,...,16 | 30 take 1,3,...,8
		9 take at least 2 | 9 take 2 or more | 9 normal misere | 5 0.99 | A3 | 3,4,5 piles | 3 piles of at most 5 | 9 take 1-2 piles
		3 4 5, 3 players | 21 sticks, 3 at a time | 21 sticks, 3 players take 1-3 | nim version 2 | 3 4 5 variant 2 | 4 in a row | 3 pile nim | 2-nim | three 5
		9 take 1-5 but 3 | take any but 2 | 9 take 2 in a row | 3 4 take any pile | 3 4 misere 5 | 9 take 1 or | 10! | 3 4 5 per turn | 3 in 5 | 9 take 1,3 max 5
		20 tokens in 2 piles of 10 | Kayles(5) + *3 | 3 4 5 start at 2 | 3a 4 | take any two | 1, 3, 5, ... | Nim(3), Kayles | subtraction game 20 | 21 up to 3`,
}

func eachPhrase(table map[string]string, check func(text, want string)) {
	for want, list := range table {
		for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == '|' || r == '\n' }) {
			check(strings.TrimSpace(text), want)
		}
	}
}

func TestParseReadsPhrasings(t *testing.T) {
	eachPhrase(phrasings, func(text, want string) {
		if p, err := notation.Parse(text); err != nil || p.String() != want {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, p, err, want)
		}
	})
}

func TestDoubtIsRefusedWithTheLikelyReading(t *testing.T) {
	eachPhrase(doubtful, func(text, want string) {
		s, err := notation.ParseSetup(text)
		if got, ok := errors.AsType[*game.SyntaxError](err); !ok || got.Suggestion != want {
			t.Errorf("ParseSetup(%q) = %q, %#v; want a refusal that offers %q", text, s, err, want)
		}
	})
}
