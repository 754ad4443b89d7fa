package match

import "time"

// A survey is what one pass over a side's accounts shows.
type survey struct {
	newest time.Time
	births birthCalendar
	fault  *Fault
}

func (t *table) surveySides(now time.Time) *[2]survey {
	var sides [2]survey
	bounds := [...]row{0, t.firstCurrent, t.len()}
	t.spread(len(sides), func() func(int) {
		return func(side int) { sides[side].take(t, bounds[side], bounds[side+1], now) }
	})
	return &sides
}

func (s *survey) take(t *table, from, to row, now time.Time) {
	for r := from; r < to; r++ {
		account := t.record(r)
		s.newest = laterActivity(s.newest, account.lastSeen(), now)
		s.births.add(account.birth())

		// Some systems point every survivor at itself, so that is a loop only on a merged account.
		if account.status() != Merged {
			continue
		}
		if id, mergedInto := account.ids(); id == mergedInto {
			s.fault = t.loopFault(r)
			return
		}
	}
}
