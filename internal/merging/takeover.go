package merging

import (
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/restrictions"
	"github.com/onefold/onefold/internal/store"
)

// takeoverSteps are what an undo adds when it names a victim.
var takeoverSteps = []step{
	{name: "takeover_sanctions", run: pardonSanctions, abandonable: true},
	{name: "takeover_logins", run: restoreLogins, abandonable: true},
	{name: "takeover_orders", run: contestOrders, abandonable: true},
}

// pardonSanctions lifts the victim's share of the sanctions imposed since the reservation.
func pardonSanctions(j *job) bool {
	victims := store.AllSanctions.Of(j.membersOf(j.merge.Undo.Victim), store.Filter{})
	return walk(j, j.Sanctions, victims, func(share *restrictions.Sanction) {
		if share.Tick > j.merge.Reservation.At && !share.Lifted && !share.Pardoned {
			share.Pardoned = true
			j.Sanctions.Put(share)
			j.journal(merge.Lifted, share.Origin, merge.ItemID(share.Name))
		}
	})
}

// restoreLogins brings back the victim's logins that were removed since, if they are still free.
// One that was removed and then added on the other side is not free to stay there. They stay
// unproven until the split gives them their old status.
func restoreLogins(j *job) bool {
	m := j.merge
	for _, before := range m.Reservation.Logins {
		old := j.Logins.Get(before.ID)
		if m.SideOf(old.Origin) != m.Undo.Victim || !old.Removed {
			continue
		}
		if taken := j.FindLogin(j.target(), old.Fingerprint); taken != nil && taken.Origin != old.Origin {
			taken.Removed = true
			j.Logins.Put(taken)
		}
		if j.LoginHolder(old.Fingerprint) == "" {
			restored := *old
			restored.Tick, restored.Owner, restored.Status, restored.Removed = j.Tick(old.Origin), m.Target, logins.Unproven, false
			j.Logins.Put(&restored)
			j.journal(merge.Restored, restored.Origin, merge.ItemID(restored.String()))
		}
	}
	return true
}

// contestOrders sends the orders paid since the reservation to reconciliation.
func contestOrders(j *job) bool {
	m := j.merge
	return walk(j, j.Orders, store.OrdersSince.Of(j.target().Members(), store.Filter{Tick: m.Reservation.At}), func(order *orders.Order) {
		if order.Payment != nil {
			m.Open(merge.Adjustment{Asset: merge.Orders, Debtor: m.Other(m.Undo.Victim), Creditor: m.Undo.Victim, Amount: 1})
			j.journal(merge.Contested, order.Origin, merge.ItemID(order.ID))
		}
	})
}
