package spool

import (
	"bytes"
	"cmp"
	"container/heap"
	"slices"

	"github.com/onefold/onefold/internal/rules/wire"
	"github.com/onefold/onefold/internal/vault"
)

const defaultRunBytes = 8 << 20

// A Sorter gives values back in the order of their keys, and those with one key in the order in which
// they came. It sorts a run at a time into a part of a spool, and merges the parts.
type Sorter struct {
	spool    *Spool
	runBytes int
	run      []byte
	entries  []entry
}

// An entry is where a key starts in the run, where its value starts, and where that ends.
type entry struct{ key, value, end uint32 }

// NewSorter returns an empty sorter, which must be closed.
func NewSorter(keys *vault.Vault) *Sorter {
	return &Sorter{spool: New(keys), runBytes: defaultRunBytes}
}

// Close removes the sorter's file.
func (s *Sorter) Close() { s.spool.Close() }

// Add copies a value in.
func (s *Sorter) Add(key string, value []byte) error {
	start := len(s.run)
	s.run = append(append(s.run, key...), value...)
	s.entries = append(s.entries, entry{uint32(start), uint32(start + len(key)), uint32(len(s.run))})
	if len(s.run) < s.runBytes {
		return nil
	}
	return s.endRun()
}

func (s *Sorter) endRun() error {
	slices.SortFunc(s.entries, func(a, b entry) int {
		return cmp.Or(bytes.Compare(s.run[a.key:a.value], s.run[b.key:b.value]), cmp.Compare(a.end, b.end))
	})
	part := s.spool.Parts()
	var record wire.Writer
	for _, e := range s.entries {
		record = record[:0].Text(string(s.run[e.key:e.value])).Text(string(s.run[e.value:e.end]))
		if err := s.spool.Add(part, record); err != nil {
			return err
		}
	}
	s.run, s.entries = s.run[:0], s.entries[:0]
	return nil
}

// Each visits the values in order.
func (s *Sorter) Each(visit func(value string) error) error {
	if err := s.endRun(); err != nil {
		return err
	}
	runs := make(cursors, s.spool.Parts())
	for part := range runs {
		runs[part] = &cursor{part: part}
		if _, err := runs[part].advance(s.spool); err != nil { // No run is empty.
			return err
		}
	}
	for heap.Init(&runs); len(runs) > 0; {
		if err := visit(runs[0].value); err != nil {
			return err
		}
		switch more, err := runs[0].advance(s.spool); {
		case err != nil:
			return err
		case more:
			heap.Fix(&runs, 0)
		default:
			heap.Pop(&runs)
		}
	}
	return nil
}

// A cursor stands at one record of a run.
type cursor struct {
	part, nextPage int
	key, value     string
	rest           wire.Reader
}

func (c *cursor) advance(from *Spool) (more bool, _ error) {
	if c.rest == "" && c.nextPage < from.Pages(c.part) {
		page, err := from.Page(c.part, c.nextPage)
		if err != nil {
			return false, err
		}
		c.rest, c.nextPage = wire.Reader(page), c.nextPage+1
	}
	more = c.rest != ""
	c.key = c.rest.Text()
	c.value = c.rest.Text()
	return more, nil
}

// cursors are a heap.
type cursors []*cursor

func (h cursors) Len() int      { return len(h) }
func (h cursors) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *cursors) Push(c any)   { *h = append(*h, c.(*cursor)) }

func (h cursors) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(h[i].key, h[j].key), h[i].part-h[j].part) < 0
}

func (h *cursors) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
