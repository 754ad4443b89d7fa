package orders

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
)

// Purge takes some erased IDs out of the order. If it was theirs, only its ID is left, and what other
// accounts rest on: whether it is void, and their spends on it.
func (o *Order) Purge(members []id.Account) {
	o.Purged = true
	o.Spends = slices.DeleteFunc(o.Spends, func(s Spend) bool { return slices.Contains(members, s.Use.Origin) })
	if !slices.Contains(members, o.Origin) {
		return
	}
	left := Facts{Purged: true, Cancelled: o.Cancelled || o.fullyRefunded(), Spends: o.Spends}
	if o.hasDispute(Lost) {
		left.Disputes = map[DisputeID]Outcome{"purged": Lost}
	}
	*o = Order{ID: o.ID, Facts: left}
}
