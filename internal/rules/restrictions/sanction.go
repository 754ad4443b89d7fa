package restrictions

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A Name is the company's ID for a sanction. It need be unique only within an account.
type Name string

// A Kind is the company's word for what a sanction forbids.
type Kind string

// Ban is the one kind that onefold enforces itself: it refuses decisions.
const Ban Kind = "ban"

// A SanctionID names one ID's share of a sanction.
type SanctionID struct {
	Origin id.Account
	Name   Name
}

// A Sanction is one ID's share of a sanction. A row with no kind is a lift that came first.
type Sanction struct {
	SanctionID
	Owner id.Account
	// Tick is when the sanction first bound this ID.
	Tick tick.Time
	// ImposedOn is the ID that the imposition addressed. It ties the shares together, so that one
	// lift reaches them all, even after an undo.
	ImposedOn id.Account
	Kind      Kind
	Until     tick.Time
	Lifted    bool
	// Pardoned marks a victim's share that a takeover undo lifted.
	Pardoned bool
	// Reason is encrypted.
	Reason []byte
}

// Impose adds an imposition to the row. Of two under one name the stricter terms hold, so their
// order does not matter.
func (s *Sanction) Impose(kind Kind, until tick.Time) {
	if s.Kind != Ban && (kind == Ban || kind > s.Kind) {
		s.Kind = kind
	}
	s.Until, s.Pardoned = max(s.Until, until), false
}

// A Standing is what an account's rows for one sanction come to.
type Standing struct {
	Name   Name
	Kind   Kind
	Until  tick.Time
	Active bool
}

// FoldSanctions folds an account's rows for one sanction. The kind is empty if it was never imposed.
// A lift counts only for the shares that it reached, so no merge can lift a sanction.
func FoldSanctions(rows []*Sanction, now tick.Time) Standing {
	var all, active Sanction
	for _, row := range rows {
		all.Impose(row.Kind, row.Until)
		if !row.Lifted && !row.Pardoned && row.Until > now {
			active.Impose(row.Kind, row.Until)
		}
	}
	if active.Kind != "" {
		return Standing{rows[0].Name, active.Kind, active.Until, true}
	}
	return Standing{rows[0].Name, all.Kind, all.Until, false}
}
