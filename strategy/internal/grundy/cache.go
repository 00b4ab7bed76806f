package grundy

import (
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/nimbot/nimbot/strategy/game"
)

// A cache holds the most recently used tables, up to a number of bytes. Its
// lock is never held while values are computed.
type cache struct {
	mu     sync.Mutex
	tables *simplelru.LRU[game.Rule, *table]
	free   int // bytes
}

func newCache(bytes int) *cache {
	// Only a size below 1 is an error, and the bytes run out before the entries.
	tables, _ := simplelru.NewLRU[game.Rule, *table](max(bytes, 1), nil)
	return &cache{tables: tables, free: bytes}
}

func (c *cache) get(rule game.Rule) (*table, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.tables.Get(rule)
}

// put stores t, unless another caller has got further meanwhile.
func (c *cache) put(rule game.Rule, t *table) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old, ok := c.tables.Peek(rule); ok {
		if old.scanned >= t.scanned {
			return
		}
		c.free += old.bytes()
	}
	c.tables.Add(rule, t)
	c.free -= t.bytes()
	for c.free < 0 {
		_, oldest, _ := c.tables.RemoveOldest()
		c.free += oldest.bytes()
	}
}
