package link

import "github.com/onefold/onefold/internal/rules/match"

// A Claim is all that bears on a customer's proof of a legacy person, who is not linked to them yet.
type Claim struct {
	match.Likeness
	// OnlyCode says that a code is the whole proof. SharedContact says that it went to a contact that
	// another legacy person has too.
	OnlyCode, SharedContact bool
	// Stale says that the proof is a login that may not be fresh, with no code to back it up.
	Stale bool
	// Contested says that another account has a link to the person, or has claimed them.
	Contested bool
	// Second says that the customer has a live link to another person of the same system.
	Second bool
	// Refused says that an operator has ruled the pair out.
	Refused bool
	// Reissued and Unreleased say that the export itself is in doubt.
	Reissued, Unreleased bool
}

// Reason returns ByClaim, or why a person must look.
func (c Claim) Reason() Reason {
	switch {
	case c.Contested:
		return ClaimContested
	case c.Refused:
		return ClaimRefusedBefore
	case c.Contradicts:
		return ClaimContradicted
	case c.Second:
		return ClaimOfSecond
	case c.OnlyCode && c.Dormant:
		return ClaimOfDormant
	case c.OnlyCode && c.SharedContact && !c.Confirms:
		return ClaimBySharedContact
	case c.Stale:
		return ClaimNotFresh
	case c.Reissued || c.Unreleased:
		return ClaimOfUnsettled
	}
	return ByClaim
}

// Doubt orders the holders of one contact by how likely the customer is to mean each, the least first.
func (c Claim) Doubt(linkedAlready bool) int {
	switch {
	case c.Contradicts:
		return 3
	case linkedAlready:
		return 2
	case !c.Confirms:
		return 1
	}
	return 0
}
