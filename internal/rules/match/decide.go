package match

import (
	"slices"
	"sync"
	"time"
)

// Known is what whole exports show and a few accounts cannot. Store it, and give it to Decide.
type Known struct {
	Placeholders   Placeholders
	NewestActivity time.Time
}

// Match decides every account of one legacy system against every current account. It adds what the
// accounts show to what was known. Activity later than now is ignored. Any error is a *Fault.
func Match(legacy, current []*Page, known Known, now time.Time) (*Result, error) {
	return run(newTable(legacy, current), known, now, true)
}

// Decide is Match for a few accounts. The decision on a legacy account is the one that Match would
// give on everything, provided that these are present, each with the accounts it is merged with:
// the current accounts that share one of its Identifiers, and the legacy accounts that share one of
// theirs. Known placeholders need not be followed.
func Decide(legacy, current []Account, known Known, now time.Time) (*Result, error) {
	return run(newTable(pack(legacy), pack(current)), known, now, false)
}

func pack(accounts []Account) (pages []*Page) {
	for some := range slices.Chunk(accounts, 4*strideRows) {
		packer := NewPacker()
		for i := range some {
			packer.Add(&some[i])
		}
		pages = append(pages, packer.Page())
	}
	return pages
}

// run looks for common birth dates only in whole exports: a few related accounts are no sample.
func run(t *table, known Known, now time.Time, whole bool) (*Result, error) {
	x, found := newIndex(t)
	var crowded []Placeholder
	var err error
	var sides [2]survey
	t.sideBySide(
		func() { crowded, err = x.complete(found) },
		func() { sides[0].take(t, 0, t.firstCurrent, now) },
		func() { sides[1].take(t, t.firstCurrent, t.len(), now) },
	)
	if err != nil {
		return nil, err
	}
	known.Placeholders = known.Placeholders.With(crowded...)
	for _, s := range sides {
		if s.fault != nil {
			return nil, s.fault
		}
		known.NewestActivity = laterActivity(known.NewestActivity, s.newest, now)
		if whole {
			known.Placeholders = known.Placeholders.With(s.births.placeholders()...)
		}
	}
	r := &Result{Known: known, index: x, reasons: make([]Reason, t.firstCurrent), several: map[row][]row{}}
	r.findCandidates(newJudge(&r.Known, now))
	r.findRivals()
	return r, nil
}

// findCandidates weighs each legacy survivor against the rows proposed for it. Afterwards its first
// row is a candidate, or none.
func (r *Result) findCandidates(j judge) {
	x := r.index
	var mutex sync.Mutex
	x.spread((r.Len()+strideRows-1)/strideRows, func() func(int) {
		w := weigher{index: x, judge: j}
		return func(stride int) {
			from, to := row(stride*strideRows), row(min((stride+1)*strideRows, r.Len()))
			for l := from; l < to; l++ {
				if l%fetchCount == 0 {
					proposed := x.first[l:min(l+fetchCount, to)]
					x.involved.prefetch(proposed)
					x.prefetch(proposed)
				}
				if x.survivorOf(l) != l {
					continue
				}
				reason, candidates := w.decide(l)
				if r.reasons[l], x.first[l] = reason, 0; len(candidates) > 0 {
					x.first[l] = candidates[0]
				}
				if len(candidates) > 1 {
					mutex.Lock()
					r.several[l] = slices.Clone(candidates)
					mutex.Unlock()
				}
			}
		}
	})
}

// A weigher decides one legacy person at a time, apart from rivals. It keeps its buffers.
type weigher struct {
	*index
	judge
	legacy, current person
	proposed        []row
}

func (w *weigher) decide(survivor row) (reason Reason, candidates []row) {
	if w.record(survivor).status() == Withdrawn {
		return AccountWithdrawn, nil
	}
	w.proposed = w.appendProposed(w.proposed[:0], survivor)
	for _, l := range w.absorbedBy(survivor) {
		w.proposed = w.appendProposed(w.proposed, l)
	}
	if len(w.proposed) == 0 {
		return NothingShared, nil
	}
	slices.Sort(w.proposed)

	w.legacy = w.load(w.legacy, survivor)
	dismissal := NothingShared
	candidates = w.proposed[:0]
	for _, c := range slices.Compact(w.proposed) {
		if w.current = w.load(w.current, c); w.current[0].Status == Withdrawn {
			continue
		}
		if verdict := w.weigh(w.legacy, w.current); verdict.isCandidate() {
			reason, candidates = verdict, append(candidates, c)
		} else {
			dismissal = max(dismissal, verdict)
		}
	}
	switch len(candidates) {
	case 0:
		return dismissal, nil
	case 1:
		return reason, candidates
	default:
		return SeveralCandidates, candidates
	}
}

func (x *index) appendProposed(survivors []row, legacy row) []row {
	if x.first[legacy] == 0 {
		return survivors
	}
	survivors = append(survivors, x.survivorOf(x.first[legacy]))
	if x.hasMore.has(legacy) {
		for _, c := range x.more[legacy] {
			survivors = append(survivors, x.survivorOf(c))
		}
	}
	return survivors
}

// findRivals sends to review every legacy person whose only candidate is also another's.
func (r *Result) findRivals() {
	claimed, contested := newRowSet(r.index.len()), newRowSet(r.index.len())
	for l := range r.index.firstCurrent {
		for _, c := range r.candidates(l) {
			if claimed.has(c) {
				contested.add(c)
			}
			claimed.add(c)
		}
	}
	r.claimants = map[row][]row{}
	for l := range r.index.firstCurrent {
		for _, c := range r.candidates(l) {
			if !contested.has(c) {
				continue
			}
			if r.claimants[c] = append(r.claimants[c], l); r.reasons[l] != SeveralCandidates {
				r.reasons[l] = RivalAccounts
			}
		}
	}
}
