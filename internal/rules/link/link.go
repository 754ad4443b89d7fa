// Package link holds the rules for what becomes of a match: which links stand, which batches are
// live, and what goes to review. Package match says who matches whom; this one weighs that against
// what has been decided before.
package link

import (
	"regexp"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A System names a legacy platform.
type System string

var systemPattern = regexp.MustCompile(`^[\pL\pN][\pL\pN\pM ._-]*$`)

// Check refuses a name that would be awkward in a path, a file or a terminal.
func (s System) Check(field string) error {
	if len(s) > id.MaxBytes || !systemPattern.MatchString(string(s)) {
		return problem.Invalid("%s is not a system's name: use 1 to %d bytes of letters, digits, spaces, dots, dashes and underscores", field, id.MaxBytes)
	}
	return nil
}

// A Legacy stands for a legacy account wherever its ID must not: it is a keyed hash of the system
// and the ID, of HashLength characters.
type Legacy string

// HashLength makes 89 bits, so that among a billion accounts or orders the odds of two sharing a
// hash are below one in a billion, and yet an index entry is three words.
const HashLength = 15

// A Key is how the company's systems name a link. It is made from the Ref with the key file.
type Key string

// A Ref is how the database names a link. It is the Legacy, by which it is found, and a random Secret,
// by which it dies with the link. No caller is shown one.
type Ref string

// Legacy returns the link's legacy account.
func (r Ref) Legacy() Legacy { return Legacy(r[:min(len(r), HashLength)]) }

// A Link gives one legacy account's history to a current account. A legacy account has at most one.
type Link struct {
	Legacy Legacy
	// Person is the survivor of the legacy accounts that were merged with this one, or else itself.
	Person Legacy
	System System
	Secret string
	// Origin is the representative that the link was made to. Tick is that account's clock then.
	Origin, Owner id.Account
	Tick, MadeAt  tick.Time
	// Batch decides whether the link is live. One that a person made has none, and always is.
	Batch BatchID
	Rule  Reason
	// Suspended says that the link was made while merged, and that merge was undone.
	Suspended bool
}

// Ref returns the link's name in the database. Callers get ledger.Tx.LinkKey of it.
func (l *Link) Ref() Ref { return Ref(string(l.Legacy) + l.Secret) }

// A State says whether a link grants anything. Only a live one does.
type State string

// The states of a link.
const (
	Absent    State = ""
	Live      State = "live"
	Staged    State = "staged"
	Suspended State = "suspended"
	Reverted  State = "reverted"
)

// State derives the state from the link's batch, so that a batch of any size is released, held back
// or reverted in one write. The link may be nil.
func (l *Link) State(batch *Batch) State {
	switch {
	case l == nil:
		return Absent
	case l.Batch != 0 && batch.State == BatchReverted:
		return Reverted
	case l.Suspended:
		return Suspended
	case l.Batch == 0 || batch.Releases(l.Rule):
		return Live
	}
	return Staged
}
