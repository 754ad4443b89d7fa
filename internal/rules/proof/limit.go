package proof

import (
	"time"

	"github.com/onefold/onefold/internal/rules/tick"
)

// A Limit allows something so many times in a window, which opens with the first.
type Limit struct {
	// Name keeps its counts apart from other limits'.
	Name   string
	Times  int
	Window time.Duration
}

// The limits. Thirty tries a day guess a code about once in a century. A client may be a whole
// office or mobile network, so it gets more.
var (
	SendsPerAccount = []Limit{{"account sends", 5, time.Hour}, {"account sends daily", 15, 24 * time.Hour}}
	TriesPerAccount = []Limit{{"account tries", 10, time.Hour}, {"account tries daily", 30, 24 * time.Hour}}
	SendsPerClient  = []Limit{{"client sends", 30, time.Hour}}
	TriesPerClient  = []Limit{{"client tries", 60, time.Hour}}
)

// An Allowance is how much of one limit one account or client has used.
type Allowance struct {
	// Key is a keyed hash of the two.
	Key     string
	Expires tick.Time
	Used    int
}

// Wait returns how long it is until the limit allows more, or 0 if it does now. The allowance may be nil.
func (l Limit) Wait(a *Allowance, now tick.Time) time.Duration {
	if a == nil || a.Used < l.Times {
		return 0
	}
	return time.Duration(max(a.Expires-now, 0)) * time.Microsecond
}

// Use counts one more.
func (l Limit) Use(a *Allowance, now tick.Time) {
	if a.Expires <= now {
		a.Expires, a.Used = now.Add(l.Window), 0
	}
	a.Used++
}
