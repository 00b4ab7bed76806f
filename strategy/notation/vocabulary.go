package notation

import (
	"strconv"

	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// wordOther stands for any game or rule that is known only by name.
const wordOther = "othergame"

// vocabulary gives each word of the grammar its English, Polish and Czech forms, a line for each.
// A word that is not here reaches the games as it was typed.
var vocabulary = scan.NewGlossary(everyGame.Phrases, map[string]string{
	"take": `tak(es|ing), remov(e|es|ing), subtract(|s|ing), (take|takes|taking) away, pick(|s) (|up), draw,
		(|allowed|legal|possible) moves, move set, subtraction set,
		(|za)bierz(|e|emy|esz|cie), (|za)brać, bior(ę|ą), we(ź|źcie|źmie|źmiesz), wziąć, zabiera(|j|ć|my|sz|ją), usu(ń|wa|waj|wamy|wać|nąć),
		(ode|zde)jm(ij|uj|uje|ujemy|ować), (od|zd)jąć, (|dozwolone) ruchy, zbiór (ruchów|odejmowania),
		(|ode|se)ber(|e|te|eme|eš|u|ou), (|ode|se)brat, vezm(i|e|ěte|eme|eš), vem, vzít, odebír(ej|á|áme|at|ají), odeč(ti|íst|ítej|ítáme),
		odstra(ň|nit), (|povolené) tahy, množina tahů`,
	"take (":      `s (, sub (, subtraction (`,
	"take {":      `s {, s [`,
	"take =":      `s =, s :`,
	"' s":         `'s`, // so that "Somebody's (9)" holds no set
	"subtraction": `subtraction game, take(|-| )away game, gra w odejmowanie, (odčítací|odečítací|odebírací) hra`,
	"tokens": `(token|stick|stone|coin|counter|chip|object|item|pebble|bean|marble|matchstick|toothpick|piece|pin|card|ball)(|s), match(|es),
		(żeton|kamyk|patyk|pionk|klock|element|przedmiot|cukierk|kamyczk|patyczk)(|y|i|a|u|ów|ami|ach), (pion|patycz|cukier|kamycz)ek, kamie(ń|nie|ni|nia|niami|niach),
		zapał(ka|kę|ki|ek|kami|kach), monet(|a|ę|y|ami|ach), kul(ka|kę|ki|ek|kami),
		(sir|zápal|kulič|tyčin)(ka|ku|ky|ek|kami|kách), kámen(|y|e|ů|ech), kamín(ek|ky|ků|cích), minc(e|i|emi|ích), žetonech, předmět(|y|ů)`,
	"heap": `pile, row, board, stack,
		stos(|u|ie|em|ik), kup(ka|kę|ce), stert(a|ę), rz(ąd|ędu|ędzie), plansza,
		hromád(ka|ku|ce|kou|a|u), řad(a|u|ě)`,
	"heaps": `(pile|row|board|stack)s, (heap|pile|row|board) sizes,
		stos(y|ów|ach|ami|iki), kup(ki|ek|kach|kami), stert(|y|ach), rzęd(y|ów|ach), plansz(|e|y|ach),
		hromád(ky|ek|kách|kami|y), řad(|y|ách)`,
	"size": `sizes, n =, position, start(|ing) (|with|at|from),
		rozmiar(|y|ze|ach), pozycja, velikost(|i|ech|mi), pozice`,
	"of":      `with, containing, po, o, se`,
	"from":    `out of, z, ze, od`,
	"and":     `i, oraz`,
	"but":     `ale`,
	"or":      `either, lub, albo, bądź, czy, nebo, anebo, či, buď`,
	"to":      `through, thru`,
	"upto":    `up to, do, až, až (do|po)`,
	"between": `(|po)między, mezi`,
	"most": `at most, max(|.|imum|imally), maximum of, (no|not) more than, or (fewer|less), <=, ≤,
		(|co) najwyżej, maks(|.|imum|ymalnie), nie więcej niż,
		nejvýš(|e), nanejvýš, maximálně, nejvíc(|e), ne více než`,
	"least":   `at least, min(|.|imum), minimum of, >=, ≥, (|co) najmniej, przynajmniej, minimalnie, a(|le)spoň, nejméně, minimálně`,
	"more":    `or more, lub więcej, nebo víc(|e)`,
	"any":     `dowoln(a|ą|ie|y|ej|ego), ile chcesz, libovoln(ý|é|ě|ou), kolik chceš`,
	"number":  `numbers, amount, liczb(a|ę|y), ilość, počet, čísl(o|a), množství`,
	"exactly": `only, dokładnie, tylko, přesně, právě, jen, pouze`,
	"...":     `. . ., ⋯, \(|l|c)dots`,
	"each":    `every, każd(ego|ej|y|a|ym), každ(é|ého|á|ý|ém)`,
	"all":     `both, several, multiple, many, wszystkich, obu, kilku, wielu, všech, obou, několika`,
	// Words that say nothing about the position, where gap.go allows them.
	"game":    `rule(|s), gr(a|ę|y|ze), reguła, zasad(a|y), hr(a|u|y|e), pravidl(o|a)`,
	"version": `variant, wersj(a|i), wariant, verze, varianta`,
	"in":      `on, w, na, v`,
	"inrow":   `in a row, w rzędzie, v řadě`,
	"is":      `are, there, where, jest, są, mamy, je, jsou, máme`,
	"may":     `you, can, must, (each|a) player, można, wolno, możesz, może, lze, můžeš, může, smí(|š)`,
	"players": `gracz(|e|y), hráč(|i|ů)`,
	"duel":    `(two|2)(|-) player(|s)`,
	"perturn": `(per|each|a|in a|in one|on each|on your) (turn|move), at a time, at once,
		naraz, (w|na) (|jednym|każdym) ruch(|u), najednou, (v|na|za) (|jednom|každém) tah(|u)`,

	// The views of an explanation, which people add to a position.
	"values":  `value, wartości, hodnoty`,
	"working": `steps, obliczenia, postup`,

	"misere": `mizer(|e|ka|ny|na), (nędzn|odwrotn|odwrócon)(y|a|ej), betl(|ová|ový|ové), reverse`,
	"normal": `normaln(y|a|ej|í)`,
	"who":    `whoever, (|the) player (who|that), (|ten|ten，) (kto|kdo|który|který)`, // the wide comma is part of its phrase
	"last":   `the last, ostatni(|a|ą|ego|e), poslední`,
	"loses":  `lose, przegr(ywa|a|ał), prohr(ává|aje|ál)`,
	"loser":  `the loser, przegrywający, przegrany, poražený`,
	"winner": `the winner, zwycięzca, vítěz`,
	"stuck":  `(cannot|can't|can not) move, has no move, nie ma ruchu, nie może wykonać ruchu, nemůže táhnout, nemá tah`,
	"wins":   `win, wygr(ywa|a|ał), vyhr(ává|aje|ál), vítězí`,

	// Games and rules that are not here. Some would otherwise read as one that is.
	"moore": `moore('s|'a|a|s|ův|ova)`,
	wordOther: `euclid(|'s), euklides(|a), euklid(|ova), mock turtle(|s), twins, ruler, (|green) hackenbush, (|white) knight, empty and divide,
		bachet(|'s|a|ova), rims, rayles, northcott(|'s), nimble, silver dollar, treblecross, sprouts, domineering, marienbad, notakto, welter(|'s), tac(|-) tix, tactix,
		(poker|circular|greedy|bogus|building|index-k) nim,
		any (|number of) (divisor|factor)(|s), dowoln(y|e) (|po)dzielnik(|i), libovoln(ý|é|ého) dělitel(|e),
		(at least|more than) half, (co najmniej|przynajmniej) połowę, a(|le)spoň polovinu,
		odd, even, (|nie)parzyst(ą|e|a), (lich|sud)(ý|é|á), power(|s) of, potęg(i|ę), all but, except, oprócz, kromě`,
})

// endings are sentences in the words of the vocabulary that say who wins.
var endings = scan.NewGlossary(map[string]string{"?": "who wins", "misere": ending("loses", "loser", "wins"), "normal": ending("wins", "winner", "loses")})

// ending lists the ways to say what becomes of whoever moves last, who they are, and what becomes of the other.
func ending(fate, role, otherFate string) string {
	const last = `last (|tokens|one|move|player|players|player to move|to move|to take|ruch|tah)`
	return `(|who) (|take) ` + last + ` (|，) (` + fate + `|is ` + role + `), ` + fate + ` (|，) who take ` + last + `, ` +
		role + ` (|is who) take ` + last + `, who stuck (|，) ` + otherFate + `, ` + otherFate + ` (|，) who stuck`
}

// numberWords has the parts that [scan.Reader.JoinNumbers] puts together.
var numberWords = scan.NewGlossary(withCzechCompounds(map[string]string{
	"0":    `zero, nula`,
	"1":    `one, single, jed(en|na|no|nej|nego|nym|nu|né|noho|nou)`,
	"2":    `two, dw(a|ie|óch|u|oma|iema), dv(a|ě|ou|ěma)`,
	"3":    `three, trz(y|ech|ema), tř(i|ech|emi)`,
	"4":    `four, czter(y|ech|ema), čtyř(|i|ech|mi)`,
	"5":    `five, pię(ć|ciu|cioma), pět(|i)`,
	"6":    `six, sześ(ć|ciu|cioma), šest(|i)`,
	"7":    `seven, sied(em|miu|mioma), sedm(|i)`,
	"8":    `eight, osiem, ośmi(u|oma), osm(|i)`,
	"9":    `nine, dziewię(ć|ciu|cioma), dev(ět|íti)`,
	"10":   `ten, dziesię(ć|ciu|cioma), deset(|i)`,
	"11":   `eleven, jedena(ście|stu), jedenáct(|i)`,
	"12":   `twelve, dwanaście, dwunastu, dvanáct(|i)`,
	"13":   `thirteen, trzyna(ście|stu), třináct(|i)`,
	"14":   `fourteen, czterna(ście|stu), čtrnáct(|i)`,
	"15":   `fifteen, piętna(ście|stu), patnáct(|i)`,
	"16":   `sixteen, szesna(ście|stu), šestnáct(|i)`,
	"17":   `seventeen, siedemna(ście|stu), sedmnáct(|i)`,
	"18":   `eighteen, osiemna(ście|stu), osmnáct(|i)`,
	"19":   `nineteen, dziewiętna(ście|stu), devatenáct(|i)`,
	"20":   `twenty, dwadzieścia, dwudziestu, dvacet(|i)`,
	"30":   `thirty, trzydzie(ści|stu), třicet(|i)`,
	"40":   `forty, czterdzie(ści|stu), čtyřicet(|i)`,
	"50":   `fifty, pięćdziesi(ąt|ęciu), padesát(|i)`,
	"60":   `sixty, sześćdziesi(ąt|ęciu), šedesát(|i)`,
	"70":   `seventy, siedemdziesi(ąt|ęciu), sedmdesát(|i)`,
	"80":   `eighty, osiemdziesi(ąt|ęciu), osmdesát(|i)`,
	"90":   `ninety, dziewięćdziesi(ąt|ęciu), devadesát(|i)`,
	"100":  `hundred, st(o|u|a|ě)`,
	"200":  `dwieście`,
	"300":  `trzysta`,
	"400":  `czterysta`,
	"500":  `pięćset`,
	"600":  `sześćset`,
	"700":  `siedemset`,
	"800":  `osiemset`,
	"900":  `dziewięćset`,
	"1000": `thousand, tysi(ąc|ące|ęcy), tisíc(|e)`,
}))

// withCzechCompounds adds the numbers that Czech also says backwards, as "one-and-twenty".
func withCzechCompounds(words map[string]string) map[string]string {
	for i, tens := range []string{"dvacet", "třicet", "čtyřicet", "padesát", "šedesát", "sedmdesát", "osmdesát", "devadesát"} {
		for j, unit := range []string{"jed(n|en)", "dva", "tři", "čtyři", "pět", "šest", "sedm", "osm", "devět"} {
			words[strconv.Itoa(20+10*i+j+1)] = unit + "a" + tens + "(|i)"
		}
	}
	return words
}
