package match

import (
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// Finding equal values among millions is a hash join, and one big table would miss the cache on
// every probe. So each page sorts its keys into partitions while it is still in cache, and each
// partition is later joined alone, in a table that fits.
const partitionCount = 256

// A key is 40 bits of a value's hash: a partition's number, then 32 bits of which the last says
// whether the value is an account's ID.
type key uint64

const isID key = 1

func keyOfID(id ID) key { return key(xxhash.Sum64String(string(id))>>24) | isID }

func keyOf(id Identifier) key {
	const goldenRatio = 0x9E3779B97F4A7C15
	hash := id.Number
	if id.Text != "" {
		hash = xxhash.Sum64String(id.Text)
	}
	high, low := bits.Mul64(hash+uint64(id.Kind), goldenRatio)
	return key((high^low)>>24) &^ isID
}

// A pageKey is a key, then the 24-bit place of its account in the page.
type pageKey uint64

func (k pageKey) partition() uint8 { return uint8(k >> 56) }

func appendKeys(keys []pageKey, a *Account, place int) []pageKey {
	keys = append(keys, pageKey(keyOfID(a.ID))<<24|pageKey(place))
	if a.MergedInto != "" && a.MergedInto != a.ID {
		keys = append(keys, pageKey(keyOfID(a.MergedInto))<<24|pageKey(place))
	}
	for id := range a.Identifiers() {
		keys = append(keys, pageKey(keyOf(id))<<24|pageKey(place))
	}
	return keys
}

type partitionedKeys struct {
	keys   []pageKey
	starts [partitionCount + 1]uint32
}

func partition(keys []pageKey) partitionedKeys {
	p := partitionedKeys{keys: make([]pageKey, len(keys))}
	for _, k := range keys {
		p.starts[int(k.partition())+1]++
	}
	for i := range partitionCount {
		p.starts[i+1] += p.starts[i]
	}
	next := p.starts
	for _, k := range keys {
		p.keys[next[k.partition()]] = k
		next[k.partition()]++
	}
	return p
}

// A grouper finds the rows that share a key, one partition at a time. It keeps its buffers.
type grouper struct {
	entries []entry
	slots   []uint32 // by key: the latest entry with it
	shared  []uint32 // the slots that more than one entry has reached
	group   []row
}

// Entries are numbered from 1, so that 0 is none.
type entry struct {
	key      uint32
	row      row
	previous uint32 // the entry before with the same key
}

// groups visits each key of the partition that occurs more than once, with its rows in order.
func (g *grouper) groups(t *table, partition int, visit func(key, []row)) {
	entries := append(g.entries[:0], entry{})
	for i, page := range t.pages {
		for _, k := range page.keys.keys[page.keys.starts[partition]:page.keys.starts[partition+1]] {
			entries = append(entries, entry{key: uint32(k >> 24), row: t.firstRows[i] + row(k&(1<<24-1))})
		}
	}
	if g.entries = entries; len(entries) < 3 {
		return
	}
	size := 2 << bits.Len(uint(len(entries)))
	slots, shared, mask := slices.Grow(g.slots[:0], size)[:size], g.shared[:0], uint32(size-1)
	clear(slots)
	for i := 1; i < len(entries); i++ {
		e := &entries[i]
		at := e.key >> 1 & mask
		for slots[at] != 0 && entries[slots[at]].key != e.key {
			at = (at + 1) & mask
		}
		if e.previous, slots[at] = slots[at], uint32(i); e.previous != 0 && entries[e.previous].previous == 0 {
			shared = append(shared, at)
		}
	}
	g.slots, g.shared = slots, shared

	for _, at := range shared {
		g.group = g.group[:0]
		for i := slots[at]; i != 0; i = entries[i].previous {
			g.group = append(g.group, entries[i].row)
		}
		slices.Reverse(g.group)
		visit(key(partition)<<32|key(entries[slots[at]].key), g.group)
	}
}
