// Package logins holds the rules for the ways into an account: which survive a merge, and which
// come back when it is undone.
package logins

import (
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// MaxPerAccount bounds the logins that events may add to one account.
const MaxPerAccount = 1000

// A Provider names who vouches for a login.
type Provider string

// A Subject is the provider's name for the person. It is personal data.
type Subject string

// A Fingerprint is the keyed hash of a provider and a subject.
type Fingerprint string

// A Status says whether a login opens the account.
type Status string

// The statuses of a login. Only an active one opens the account, but each keeps others from
// taking it.
const (
	Active   Status = "active"
	Unproven Status = "unproven"
	Dropped  Status = "dropped"
)

// An ID is a login's origin and the time when it was added.
type ID struct {
	Origin id.Account `json:"origin"`
	Tick   tick.Time  `json:"tick"`
}

func (l ID) String() string { return fmt.Sprintf("%s:%d", l.Origin, l.Tick) }

// A Login is kept after it is removed, so that a takeover undo can bring it back.
type Login struct {
	ID
	Owner       id.Account
	Provider    Provider
	Fingerprint Fingerprint
	// Subject is encrypted.
	Subject []byte
	Status  Status
	Removed bool
}

// A Choice says whose logins at one provider stay.
type Choice string

// The choices.
const (
	KeepSource Choice = "source"
	KeepTarget Choice = "target"
	KeepBoth   Choice = "both"
)

// A Plan is what a merge would do to both sides' logins.
type Plan struct {
	Outcomes []Outcome
	// Undecided lists the providers that both sides use, and that have no choice yet.
	Undecided []Provider
}

// An Outcome is one login's status after the merge.
type Outcome struct {
	*Login
	After Status
}

// Merge plans the merge of two accounts' logins. A source login stays active only if it is proven.
func Merge(source, target []*Login, proven []Fingerprint, choices map[Provider]Choice, leaveBehind bool) Plan {
	var plan Plan
	conflict := func(provider Provider) bool {
		return !leaveBehind && uses(source, provider) && uses(target, provider)
	}
	for _, login := range source {
		after := Unproven
		switch {
		case leaveBehind || login.Status == Dropped || conflict(login.Provider) && choices[login.Provider] == KeepTarget:
			after = Dropped
		case slices.Contains(proven, login.Fingerprint):
			after = Active
		}
		plan.Outcomes = append(plan.Outcomes, Outcome{login, after})
		if conflict(login.Provider) && choices[login.Provider] == "" && !slices.Contains(plan.Undecided, login.Provider) {
			plan.Undecided = append(plan.Undecided, login.Provider)
		}
	}
	for _, login := range target {
		after := login.Status
		switch {
		case conflict(login.Provider) && choices[login.Provider] == KeepSource:
			after = Dropped
		case after == Unproven && slices.Contains(proven, login.Fingerprint):
			after = Active
		}
		plan.Outcomes = append(plan.Outcomes, Outcome{login, after})
	}
	return plan
}

func uses(side []*Login, provider Provider) bool {
	return slices.ContainsFunc(side, func(l *Login) bool { return l.Provider == provider && l.Status != Dropped })
}

// Before is a login's status as a reservation found it.
type Before struct {
	ID          ID          `json:"id"`
	Fingerprint Fingerprint `json:"fingerprint"`
	Status      Status      `json:"status"`
}

// Undo returns the status that a login goes back to. One that was added while merged is unproven,
// and so is one that is suspect because it served a takeover as proof.
func Undo(login *Login, before []Before, suspect []Fingerprint) Status {
	i := slices.IndexFunc(before, func(b Before) bool {
		return b.Fingerprint == login.Fingerprint && b.ID.Origin == login.Origin
	})
	if i < 0 || slices.Contains(suspect, login.Fingerprint) {
		return Unproven
	}
	return before[i].Status
}
