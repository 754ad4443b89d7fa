package linking

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// A place is a row of a file that is held in pages. It has no pointer, so tens of millions cost the
// garbage collector nothing.
type place struct {
	// head is the start of the row's key, which settles most comparisons without a look at the page.
	head     uint64
	page, at uint32
}

// sorted is a file's rows in the order of their keys, which is the order in which they are stored.
type sorted struct {
	places []place
	keyAt  func(place) string
}

func headOf(key string) uint64 {
	var head [8]byte
	copy(head[:], key)
	return binary.BigEndian.Uint64(head[:])
}

// sort keeps rows with one key in the file's order.
func (s *sorted) sort() {
	slices.SortFunc(s.places, func(a, b place) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		return cmp.Or(strings.Compare(s.keyAt(a), s.keyAt(b)), cmp.Compare(a.page, b.page), cmp.Compare(a.at, b.at))
	})
}

func (s *sorted) key(row int) string { return s.keyAt(s.places[row]) }

func (s *sorted) find(key string) (row int, found bool) {
	return slices.BinarySearchFunc(s.places, headOf(key), func(p place, head uint64) int {
		if p.head != head {
			return cmp.Compare(p.head, head)
		}
		return strings.Compare(s.keyAt(p), key)
	})
}

func (s *sorted) has(key string) bool {
	_, found := s.find(key)
	return found
}
