package store

import "sync"

const maxRemembered = 1 << 17

// A memory holds rows as this process last read or wrote them. Nobody changes them, and nobody
// believes them: see Guess. It keeps nothing until it is opened.
type memory[K comparable, R any] struct {
	// isSmall picks the rows to keep, so that a bound on their number is one on bytes.
	isSmall func(*R) bool

	mu   sync.Mutex
	rows map[K]*R
}

func (m *memory[K, R]) open() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.rows == nil {
		m.rows = map[K]*R{}
	}
}

func (m *memory[K, R]) get(key K) *R {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.rows[key]
}

func (m *memory[K, R]) put(key K, row *R) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.rows == nil || !m.isSmall(row) {
		delete(m.rows, key)
		return
	}
	if m.rows[key] = row; len(m.rows) > maxRemembered {
		for random := range m.rows {
			delete(m.rows, random)
			break
		}
	}
}
