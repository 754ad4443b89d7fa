package match

import (
	"slices"
	"sync"
)

// An index holds, for each legacy row, the current rows that may share an identifier with it.
type index struct {
	*table
	first   []row         // nearly every row has at most one
	more    map[row][]row // the others
	hasMore rowSet
	merges
}

type pair struct{ from, to row }

// A crowd is the rows that share a key, when they are enough for it to be a placeholder.
type crowd struct {
	key  key
	rows []row
}

// findings are what the groups of some partitions show.
type findings struct {
	pairs      []pair // a legacy row, a current row
	mergedInto []pair
	repeated   []pair // a row, an earlier one with its ID
	crowds     []crowd
}

// newIndex proposes the plain pairs. What else it finds is for complete.
func newIndex(t *table) (*index, findings) {
	x := &index{table: t, first: make([]row, t.firstCurrent), more: map[row][]row{}, hasMore: newRowSet(t.firstCurrent)}
	var all findings
	var mutex sync.Mutex
	t.spread(partitionCount, func() func(int) {
		var g grouper
		var f findings
		note := func(k key, rows []row) { f.note(t, k, rows) }
		return func(partition int) {
			f = findings{pairs: f.pairs[:0]}
			g.groups(t, partition, note)

			mutex.Lock()
			defer mutex.Unlock()
			x.propose(f.pairs)
			all.mergedInto = append(all.mergedInto, f.mergedInto...)
			all.repeated = append(all.repeated, f.repeated...)
			all.crowds = append(all.crowds, f.crowds...)
		}
	})
	return x, all
}

// complete follows merges and counts crowds. It returns the identifiers that too many people share.
func (x *index) complete(all findings) (placeholders []Placeholder, err error) {
	if len(all.repeated) > 0 {
		p := slices.MinFunc(all.repeated, byFrom)
		return nil, x.fault(p.from, "the ID was already used on line %d: keep one row for each account", x.record(p.to).line())
	}
	if err := x.resolveMerges(all.mergedInto); err != nil {
		return nil, err
	}
	for _, c := range all.crowds {
		placeholders = append(placeholders, x.disperse(c)...)
	}
	return placeholders, nil
}

func byFrom(a, b pair) int { return int(a.from) - int(b.from) }

func (f *findings) note(t *table, k key, rows []row) {
	legacy, current := t.sides(rows)
	switch {
	case k&isID != 0:
		f.noteIDs(t, legacy)
		f.noteIDs(t, current)
	case len(legacy) >= CrowdSize || len(current) >= CrowdSize:
		f.crowds = append(f.crowds, crowd{k, slices.Clone(rows)})
	default:
		f.pairs = appendPairs(f.pairs, legacy, current)
	}
}

// noteIDs takes rows of one side that have, or were merged into, what may be the same ID.
func (f *findings) noteIDs(t *table, rows []row) {
	if len(rows) < 2 {
		return
	}
	holders := map[ID]row{}
	for _, r := range rows {
		if holder, taken := holders[t.id(r)]; !taken {
			holders[t.id(r)] = r
		} else if holder != r {
			f.repeated = append(f.repeated, pair{r, holder})
		}
	}
	for _, r := range rows {
		_, mergedInto := t.record(r).ids()
		if target, found := holders[mergedInto]; found && target != r {
			f.mergedInto = append(f.mergedInto, pair{r, target})
		}
	}
}

func appendPairs(pairs []pair, legacy, current []row) []pair {
	for _, l := range legacy {
		for _, c := range current {
			pairs = append(pairs, pair{l, c})
		}
	}
	return pairs
}

func (x *index) propose(pairs []pair) {
	for _, p := range pairs {
		if first := x.first[p.from]; first == 0 || first == p.to {
			x.first[p.from] = p.to
		} else {
			x.more[p.from] = append(x.more[p.from], p.to)
			x.hasMore.add(p.from)
		}
	}
}

// disperse counts a crowd exactly. Merged accounts count as one person and withdrawn ones as none,
// so what remains may be few enough to be candidates after all.
func (x *index) disperse(c crowd) (placeholders []Placeholder) {
	holders := map[Identifier][]row{}
	var a Account
	for _, r := range c.rows {
		survivor := x.survivorOf(r)
		if x.record(survivor).status() == Withdrawn {
			continue
		}
		x.record(r).unpack(&a)
		for id := range a.Identifiers() {
			if keyOf(id) == c.key {
				holders[id] = append(holders[id], survivor)
			}
		}
	}
	for id, people := range holders {
		slices.Sort(people)
		legacy, current := x.sides(slices.Compact(people))
		if len(legacy) >= CrowdSize || len(current) >= CrowdSize {
			placeholders = append(placeholders, Placeholder{id, len(people)})
		} else {
			x.propose(appendPairs(nil, legacy, current))
		}
	}
	return placeholders
}
