package store

import (
	"hash/maphash"
	"sync"

	"github.com/onefold/onefold/internal/rules/wire"
)

// These bound a memory's bytes.
const maxRemembered, maxRememberedBytes = 1 << 17, 1024

// A memory holds rows as this process last read or wrote them. Nobody believes them: see Guess. It
// keeps nothing until it is opened.
//
// A row is packed into one text, under a hash of its key, so that the collector has little to follow.
type memory[K comparable, R any] struct {
	table *table[K, R]

	mu     sync.Mutex
	rows   map[uint64]wire.Reader
	packed wire.Writer
}

var memorySeed = maphash.MakeSeed()

func (m *memory[K, R]) open() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.rows == nil {
		m.rows = map[uint64]wire.Reader{}
	}
}

// get returns a row of the caller's own, or nil.
func (m *memory[K, R]) get(key K) *R {
	m.mu.Lock()
	packed := m.rows[maphash.Comparable(memorySeed, key)]
	m.mu.Unlock()
	if packed == "" {
		return nil
	}
	row, value := new(R), new(cell)
	for i := range m.table.columns {
		value.text, value.number, value.flag = packed.Text(), packed.Number(), packed.Flag()
		m.table.columns[i].set(row, value)
	}
	if *m.table.key(row) != key {
		return nil
	}
	return row
}

// put takes a row that has no blob.
func (m *memory[K, R]) put(row *R) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.rows == nil {
		return
	}
	m.packed = m.packed[:0]
	for i := range m.table.columns {
		value := m.table.columns[i].get(row)
		m.packed = m.packed.Text(value.text).Number(value.number).Flag(value.flag)
	}
	hash := maphash.Comparable(memorySeed, *m.table.key(row))
	if len(m.packed) > maxRememberedBytes {
		delete(m.rows, hash)
	} else if m.rows[hash] = wire.Reader(m.packed); len(m.rows) > maxRemembered {
		for random := range m.rows {
			delete(m.rows, random)
			break
		}
	}
}
