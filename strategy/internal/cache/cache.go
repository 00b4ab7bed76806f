// Package cache holds the most recently used results, up to a number of bytes.
//
// A caller gets or takes a result, improves it on its own time, and offers it back. So nobody
// waits for another's computation, and of two rival results the better one stays.
package cache

import (
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// A Cache is safe for concurrent use. Its lock is never held while results are computed.
type Cache[K comparable, V any] struct {
	bytes func(V) int

	mu      sync.Mutex
	entries *simplelru.LRU[K, V]
	free    int
}

// New returns a Cache of a capacity in bytes. A value's size must not change while it is held.
func New[K comparable, V any](capacity int, bytes func(V) int) *Cache[K, V] {
	c := &Cache[K, V]{bytes: bytes, free: capacity}
	// Only a size below 1 is an error, and the bytes run out before the entries.
	c.entries, _ = simplelru.NewLRU(max(capacity, 1), func(_ K, v V) { c.free += bytes(v) })
	return c
}

// Get returns the value of a key, or the zero V.
func (c *Cache[K, V]) Get(key K) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	v, _ := c.entries.Get(key)
	return v
}

// Size returns the bytes of a key's value, or 0.
func (c *Cache[K, V]) Size(key K) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	if v, ok := c.entries.Get(key); ok {
		return c.bytes(v)
	}
	return 0
}

// Take is Get, but also removes the value.
func (c *Cache[K, V]) Take(key K) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	v, _ := c.entries.Peek(key)
	c.entries.Remove(key)
	return v
}

// Offer stores v, unless the key has a value that v does not improve on.
func (c *Cache[K, V]) Offer(key K, v V, improves func(old V) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old, ok := c.entries.Peek(key); ok && !improves(old) {
		return
	}
	c.entries.Remove(key)
	c.entries.Add(key, v)
	c.adjust(-c.bytes(v))
}

// Resize adds some bytes to the capacity, or takes them away. While it is below 0, nothing is held.
func (c *Cache[K, V]) Resize(bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.adjust(bytes)
}

func (c *Cache[K, V]) adjust(free int) {
	for c.free += free; c.free < 0 && c.entries.Len() > 0; {
		c.entries.RemoveOldest()
	}
}
