package link

import (
	"math"

	"github.com/onefold/onefold/internal/rules/id"
)

const (
	// DefaultSampleSize is the fewest links that, if all are right, bound a rule's errors below 1%.
	DefaultSampleSize = 299
	// MaxSampleSize bounds the sample of one rule.
	MaxSampleSize = 10_000

	doubt = 0.05
)

// A Verdict is what a person found of a sampled link.
type Verdict string

// The verdicts.
const (
	Pending Verdict = "pending"
	Right   Verdict = "right"
	Wrong   Verdict = "wrong"
)

// A SampleID is a link's place in a batch's sample.
type SampleID struct {
	Batch  BatchID
	Person Legacy
}

// A Sample is a link as it was when it was drawn.
type Sample struct {
	SampleID
	Rule     Reason
	Account  id.Account
	Verdict  Verdict
	Reviewer string
}

// A Tally is how one rule's sample stands.
type Tally struct {
	Links   int64 `json:"links" doc:"The people that the batch links by this rule."`
	Sampled int64 `json:"sampled"`
	Right   int64 `json:"right"`
	Wrong   int64 `json:"wrong"`
}

// Judged reports whether enough is known to release the rule or hold it back.
func (t Tally) Judged() bool { return t.Links == 0 || t.Wrong > 0 || t.Passes() }

// Passes reports whether there is a sample, and all of it is right.
func (t Tally) Passes() bool { return t.Sampled > 0 && t.Right == t.Sampled }

// ErrorBound returns the share of wrong links that the rule stays below, at 95% confidence. It is the
// exact one-sided binomial (Clopper–Pearson) bound, which errs on the high side for a small batch.
func (t Tally) ErrorBound() float64 {
	judged := t.Right + t.Wrong
	if t.Right == 0 {
		return 1
	}
	low, high := 0.0, 1.0
	for range 50 {
		if rate := (low + high) / 2; chanceOfAtMost(t.Wrong, judged, rate) > doubt {
			low = rate
		} else {
			high = rate
		}
	}
	return high
}

// chanceOfAtMost sums the binomial terms by their logarithms, since the first may underflow.
func chanceOfAtMost(wrong, judged int64, rate float64) (chance float64) {
	term := float64(judged) * math.Log1p(-rate)
	for k := range wrong + 1 {
		chance += math.Exp(term)
		term += math.Log(float64(judged-k) / float64(k+1) * rate / (1 - rate))
	}
	return chance
}
