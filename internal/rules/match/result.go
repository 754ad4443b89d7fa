package match

import (
	"iter"
	"slices"
)

// A Result holds a decision for each legacy account, numbered from 0 in the order given. It is safe
// for concurrent use.
type Result struct {
	Known Known // what was known, and what these accounts added

	// By survivor. Accounts merged into one share its decision.
	index     *index
	reasons   []Reason
	several   map[row][]row // candidates, where there is more than one
	claimants map[row][]row // by current survivor, where there is more than one
}

// A Verdict is the short form of a decision.
type Verdict struct {
	Legacy  ID
	Reason  Reason
	Current ID // the current survivor; empty unless linked
}

// A Decision is a verdict with everything that a reviewer needs. It names survivors only.
type Decision struct {
	Verdict
	Survivor   ID   // Legacy itself, unless it was merged
	Candidates []ID // current accounts
	Rivals     []ID // other legacy accounts that have one of those candidates
}

// Len returns the number of legacy accounts.
func (r *Result) Len() int { return len(r.reasons) }

// Verdicts yields the verdicts on accounts from to to-1, without allocating.
func (r *Result) Verdicts(from, to int) iter.Seq[Verdict] {
	return func(yield func(Verdict) bool) {
		for i := from; i < to; i++ {
			if (i-from)%fetchCount == 0 {
				r.index.prefetch(r.index.first[i:min(i+fetchCount, to)])
			}
			if !yield(r.verdict(row(i))) {
				return
			}
		}
	}
}

func (r *Result) verdict(l row) Verdict {
	survivor := r.index.survivorOf(l)
	v := Verdict{Legacy: r.index.id(l), Reason: r.reasons[survivor]}
	if v.Reason.links() {
		v.Current = r.index.id(r.index.first[survivor])
	}
	return v
}

// Decision returns the decision on account i.
func (r *Result) Decision(i int) Decision {
	survivor := r.index.survivorOf(row(i))
	d := Decision{Verdict: r.verdict(row(i)), Survivor: r.index.id(survivor)}
	for _, c := range r.candidates(survivor) {
		d.Candidates = append(d.Candidates, r.index.id(c))
		for _, l := range r.claimants[c] {
			if rival := r.index.id(l); l != survivor && !slices.Contains(d.Rivals, rival) {
				d.Rivals = append(d.Rivals, rival)
			}
		}
	}
	return d
}

// Counts returns how many legacy accounts have each reason.
func (r *Result) Counts() (counts [ReasonCount]int) {
	for l := range r.index.firstCurrent {
		counts[r.reasons[r.index.survivorOf(l)]]++
	}
	return counts
}

// candidates is empty for an account that was merged into another.
func (r *Result) candidates(l row) []row {
	switch {
	case r.index.first[l] == 0 || r.index.survivorOf(l) != l:
		return nil
	case r.reasons[l] == SeveralCandidates:
		return r.several[l]
	default:
		return r.index.first[l : l+1]
	}
}
