// Package factor lists the divisors of a number, within milliseconds even if it has 18 digits.
//
// Trial division finds the small primes, and Pollard's rho method the few that can remain.
package factor

import (
	"math/big"
	"math/bits"
	"slices"
)

// trialLimit bounds the primes that are found by trial division.
const trialLimit = 1 << 10

// Divisors returns the divisors of a positive n in ascending order, from 1 to n.
func Divisors(n int64) []int64 {
	divisors := []int64{1}
	for n > 1 {
		// Each power of a prime adds as many divisors as there were without that prime.
		for p, count := primeFactor(n), len(divisors); n%p == 0; n /= p {
			for _, d := range divisors[len(divisors)-count:] {
				divisors = append(divisors, d*p)
			}
		}
	}
	slices.Sort(divisors)
	return divisors
}

// primeFactor returns a prime that divides n, which is above 1.
func primeFactor(n int64) int64 {
	for p := int64(2); p < trialLimit && p*p <= n; p += 1 + p%2 {
		if n%p == 0 {
			return p
		}
	}
	if n < trialLimit*trialLimit || big.NewInt(n).ProbablyPrime(0) { // exact below 2^64
		return n
	}
	return primeFactor(int64(rho(uint64(n))))
}

// rho returns a divisor of a composite n other than 1 and n. The walk x → x²+c meets itself modulo
// a prime factor long before it does modulo n, and a gcd then shows that factor.
func rho(n uint64) uint64 {
	for c := uint64(1); ; c++ {
		step := func(x uint64) uint64 {
			hi, lo := bits.Mul64(x, x)
			return (bits.Rem64(hi, lo, n) + c) % n
		}
		slow, fast, d := uint64(2), uint64(2), uint64(1)
		for d == 1 {
			slow, fast = step(slow), step(step(fast))
			d = gcd(max(slow, fast)-min(slow, fast), n)
		}
		if d != n {
			return d
		}
	}
}

// gcd is Stein's algorithm for an odd b. It needs no division.
func gcd(a, b uint64) uint64 {
	for a != 0 {
		a >>= bits.TrailingZeros64(a)
		a, b = max(a, b)-min(a, b), min(a, b)
	}
	return b
}
