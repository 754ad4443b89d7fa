package account

import "github.com/onefold/onefold/internal/problem"

// An Erasure says how much of an ID is gone. All the IDs of a merged account have the same, for good.
type Erasure int

// The degrees of erasure.
const (
	Intact Erasure = iota
	// Erased has no personal data and takes none. Facts still reach its books.
	Erased
	// Purged has no books either.
	Purged
)

// CheckIntact refuses what would need the person, or bring them back.
func (a *Account) CheckIntact() error {
	if a.Erasure == Intact {
		return nil
	}
	return problem.New(problem.ErasedAccount, "account %q was erased: if the customer has come back, give them a new account", a.ID)
}
