// Package privacy erases and exports a person's data, and rotates the key that encrypts it.
//
// Each package that keeps personal data erases and exports its own. This one decides who may, and
// has them do it in one transaction.
package privacy

import (
	"github.com/onefold/onefold/internal/ledger"
)

// DefaultKeepYears is as long as most countries make a company keep its books, or longer. Keeping
// them too long can be mended, and removing them too soon cannot.
const DefaultKeepYears = 10

// Privacy is the use cases of one ledger. It is safe for concurrent use.
type Privacy struct {
	// KeepYears is how long amounts and orders outlast an erasure that names no date.
	KeepYears int

	ledger *ledger.Ledger
}

// New returns the use cases.
func New(l *ledger.Ledger) *Privacy {
	return &Privacy{KeepYears: DefaultKeepYears, ledger: l}
}
