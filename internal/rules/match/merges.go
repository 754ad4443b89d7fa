package match

import (
	"fmt"
	"slices"
)

// MaxMerged is the most accounts that may have been merged into one. Every one of them is compared
// with every candidate.
const MaxMerged = 1000

// A Fault is a mistake in one side's accounts that leaves nothing to decide on.
type Fault struct {
	Legacy bool // else the current side
	Line   int
	Cause  string
}

func (f *Fault) Error() string { return fmt.Sprintf("line %d: %s", f.Line, f.Cause) }

func (t *table) fault(r row, format string, args ...any) *Fault {
	return &Fault{Legacy: r < t.firstCurrent, Line: t.record(r).line(), Cause: fmt.Sprintf(format, args...)}
}

// merges are the accounts that count as one, on either side.
type merges struct {
	involved  rowSet // spares most rows a look in the maps
	survivors map[row]row
	absorbed  map[row][]row
}

func (m *merges) survivorOf(r row) row {
	if m.involved.has(r) {
		if survivor, merged := m.survivors[r]; merged {
			return survivor
		}
	}
	return r
}

func (m *merges) absorbedBy(survivor row) []row {
	if !m.involved.has(survivor) {
		return nil
	}
	return m.absorbed[survivor]
}

// resolveMerges follows each account's chain of merges to its end.
func (x *index) resolveMerges(mergedInto []pair) error {
	slices.SortFunc(mergedInto, byFrom)
	mergedInto = slices.Compact(mergedInto)
	x.merges = merges{newRowSet(x.len()), make(map[row]row, len(mergedInto)), make(map[row][]row, len(mergedInto))}
	for _, p := range mergedInto {
		x.involved.add(p.from)
		x.involved.add(p.to)
		x.survivors[p.from] = p.to
	}
	for _, p := range mergedInto {
		survivor := p.to
		for steps := 0; x.survivorOf(survivor) != survivor; steps++ {
			if steps > len(mergedInto) {
				return x.loopFault(survivor)
			}
			survivor = x.survivorOf(survivor)
		}
		x.survivors[p.from] = survivor
		if x.absorbed[survivor] = append(x.absorbed[survivor], p.from); len(x.absorbed[survivor]) > MaxMerged {
			return x.fault(survivor, "over %d accounts were merged into this one, so it is not one person: clear their merged_into", MaxMerged)
		}
	}
	return nil
}

func (t *table) loopFault(r row) *Fault {
	return t.fault(r, "merged_into leads back to this account in a loop: clear it on the account that survived")
}

// load unpacks a survivor and the accounts merged into it, reusing p. A survivor that names an
// account which is not here gets the status Merged, whatever it had short of Withdrawn.
func (x *index) load(p person, survivor row) person {
	absorbed := x.absorbedBy(survivor)
	p = slices.Grow(p[:0], 1+len(absorbed))[:1+len(absorbed)]
	x.record(survivor).unpack(&p[0])
	for i, r := range absorbed {
		x.record(r).unpack(&p[i+1])
	}
	if s := &p[0]; s.MergedInto != "" && s.MergedInto != s.ID && s.Status != Withdrawn {
		s.Status = Merged
	}
	return p
}
