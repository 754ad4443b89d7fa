package match

import "time"

// A survey is what one pass over a side's accounts shows.
type survey struct {
	newest time.Time
	births birthCalendar
	fault  *Fault
}

func (s *survey) take(t *table, from, to row, now time.Time) {
	var newest uint32
	for r := from; r < to; r++ {
		account := t.record(r)
		if account.number(lastSeenAt) > newest {
			s.newest = laterActivity(s.newest, account.lastSeen(), now)
			newest = packTime(s.newest)
		}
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
