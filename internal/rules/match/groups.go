package match

import (
	"math/bits"
	"slices"
)

// A grouper finds the rows that share a key, one partition at a time. It keeps its buffers.
type grouper struct {
	entries []entry
	counts  []uint8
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
	if g.gather(t, partition); len(g.entries) < 3 {
		return
	}
	g.dropLoners()
	g.chain()
	entries := g.entries
	for _, at := range g.shared {
		g.group = g.group[:0]
		for i := g.slots[at]; i != 0; i = entries[i].previous {
			g.group = append(g.group, entries[i].row)
		}
		slices.Reverse(g.group)
		visit(key(partition)<<32|key(entries[g.slots[at]].key), g.group)
	}
}

func (g *grouper) gather(t *table, partition int) {
	entries := append(g.entries[:0], entry{})
	for i, page := range t.pages {
		if i%fetchCount == 0 {
			prefetchKeys(t.pages[i:min(i+fetchCount, len(t.pages))], partition)
		}
		first := t.firstRows[i]
		for _, k := range page.keys.of(partition) {
			entries = append(entries, entry{key: uint32(k >> 24), row: first + row(k&(1<<24-1))})
		}
	}
	g.entries = entries
}

// dropLoners drops most of the keys that occur once, which are half of all. It never branches on a
// key, so it costs a fraction of what they would in the table.
func (g *grouper) dropLoners() {
	width := min(bits.Len(uint(len(g.entries)))+2, 31)
	counts, entries, shift := zeroed(g.counts, 1<<width), g.entries[1:], uint(32-width)%32
	const once, again = 1, 2
	for _, e := range entries {
		counts[e.key>>shift] = counts[e.key>>shift]&once*again | once
	}
	kept := 0
	for _, e := range entries {
		entries[kept] = e
		kept += int(counts[e.key>>shift] / again)
	}
	g.counts, g.entries = counts, g.entries[:1+kept]
}

// chain ties each entry to the one before with its key.
func (g *grouper) chain() {
	entries, size := g.entries, 2<<bits.Len(uint(len(g.entries)))
	slots, shared, mask := zeroed(g.slots, size), g.shared[:0], uint32(size-1)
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
}

func zeroed[T uint8 | uint32](buffer []T, size int) []T {
	return append(buffer[:0], make([]T, size)...)
}
