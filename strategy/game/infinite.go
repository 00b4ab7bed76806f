package game

import (
	"math"
	"math/big"
)

// infiniteSets names the sets that may follow "take".
var infiniteSets = map[Kind]string{Squares: "squares", Primes: "primes", Fibonacci: "fibonacci"}

// Infinite reports whether the rule takes the members of an infinite set other than Nim's.
func (r Rule) Infinite() bool { return Squares <= r.kind && r.kind <= Fibonacci }

// after returns the least member of an infinite set that exceeds n, for n from 0 to MaxSize.
func (k Kind) after(n int64) int64 {
	switch k {
	case Squares:
		root := int64(math.Sqrt(float64(n))) // off by one at most
		for root*root <= n {
			root++
		}
		return root * root
	case Primes:
		for n++; !prime(n); {
			n++
		}
		return n
	default:
		a, b := int64(1), int64(2)
		for a <= n {
			a, b = b, a+b
		}
		return a
	}
}

// has reports whether an infinite set holds n, for n from 1 to MaxSize.
func (k Kind) has(n int64) bool {
	if k == Primes {
		return prime(n) // without the walk to the next prime
	}
	return k.after(n-1) == n
}

func prime(n int64) bool {
	const dividesFaster = 1 << 26
	if n > dividesFaster {
		return big.NewInt(n).ProbablyPrime(0) // exact below 2^64
	}
	for d := int32(2); d*d <= int32(n); d += 1 + d%2 {
		if int32(n)%d == 0 {
			return false
		}
	}
	return n > 1
}

// infiniteSet reads the name of a set, in the singular too, if one comes next.
func (p *parser) infiniteSet() (Rule, bool) {
	for kind, name := range infiniteSets {
		if text := p.peek(0).text; text == name || text+"s" == name || text == name+"s" {
			p.next++
			_ = p.skip("numbers") || p.skip("number")
			return Rule{kind: kind}, true
		}
	}
	return Rule{}, false
}
