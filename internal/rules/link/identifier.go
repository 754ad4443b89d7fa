package link

import (
	"iter"

	"github.com/onefold/onefold/internal/rules/match"
)

// CurrentSide takes the place of a legacy system for the current accounts.
const CurrentSide System = ""

// MergedInto is the kind of identifier by which a survivor finds the accounts that an export says
// were merged into it.
const MergedInto match.Kind = 255

// SurvivorIdentifier returns the identifier of the accounts that were merged into the given one.
func SurvivorIdentifier(survivor match.ID) match.Identifier {
	return match.Identifier{Kind: MergedInto, Text: string(survivor)}
}

// IdentifiersOf yields everything by which an account is found.
func IdentifiersOf(a *match.Account) iter.Seq[match.Identifier] {
	return func(yield func(match.Identifier) bool) {
		if a.MergedInto == "" || yield(SurvivorIdentifier(a.MergedInto)) {
			a.Identifiers()(yield)
		}
	}
}
