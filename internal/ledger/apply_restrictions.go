package ledger

import (
	"cmp"
	"iter"
	"slices"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/restrictions"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

const reasonPurpose = store.ReasonPurpose

// coupon returns the member's row for the code, or a new one that is not yet put.
func (a *application) coupon(member id.Account, code restrictions.Code) *restrictions.Coupon {
	key := restrictions.CouponID{Origin: member, Code: code}
	if row := a.Coupons.Get(key); row != nil {
		return row
	}
	return &restrictions.Coupon{CouponID: key, Owner: a.to.ID, Tick: a.at}
}

func (a *application) grantCoupon(data *event.CouponGrant) {
	row := a.coupon(a.event.Account, data.Code)
	if row.Owner != a.to.ID {
		row.Owner, row.Tick = a.to.ID, a.at // a merge had left it behind
	}
	row.ExpiresAt = max(row.ExpiresAt, tick.Or(data.ExpiresAt, tick.Never))
	a.Coupons.Put(row)
}

func (a *application) coupons(code restrictions.Code) []*restrictions.Coupon {
	var rows []*restrictions.Coupon
	for _, member := range a.to.Members() {
		rows = append(rows, a.coupon(member, code))
	}
	return rows
}

func (a *application) redeem(data *event.Redemption) problem.Code {
	rows := a.coupons(data.Code)
	if status, _ := restrictions.FoldCoupons(rows, Only(a.to.ID).Has, a.at); status != restrictions.Available {
		return problem.CouponUnavailable
	}
	a.useCoupon(rows)
	return ""
}

func (a *application) useCoupon(rows []*restrictions.Coupon) {
	for _, row := range rows {
		row.UsedBy = cmp.Or(row.UsedBy, a.event.ID)
		a.Coupons.Put(row)
	}
}

// shares returns the members' rows for the sanction, with new ones, not yet put, for those who have none.
func (a *application) shares(members []id.Account, name restrictions.Name) []*restrictions.Sanction {
	rows := make([]*restrictions.Sanction, len(members))
	for i, member := range members {
		key := restrictions.SanctionID{Origin: member, Name: name}
		if rows[i] = a.Sanctions.Get(key); rows[i] == nil {
			rows[i] = &restrictions.Sanction{SanctionID: key, Owner: a.to.ID, Tick: a.at}
		}
	}
	return rows
}

func (a *application) impose(data *event.Imposition) {
	rows := a.shares(a.to.Members(), data.Name)
	lifted := slices.ContainsFunc(rows, func(row *restrictions.Sanction) bool { return row.Lifted })
	for _, row := range rows {
		if row.Kind == "" {
			row.ImposedOn, row.Lifted = a.event.Account, lifted
			if data.Reason != "" {
				row.Reason = a.Vault.Seal(reasonPurpose, string(row.Origin), []byte(data.Reason))
			}
		}
		row.Impose(data.Kind, tick.Or(data.Until, tick.Never))
		a.Sanctions.Put(row)
	}
	a.to.Sanctioned = true
	a.Accounts.Put(a.to)
}

func (a *application) lift(data *event.Lift) {
	bound := a.bound(a.event.Account, data.Name)
	if len(bound) == 0 {
		bound = a.to.Members() // the lift came first, and waits for its imposition
	}
	for _, row := range a.shares(bound, data.Name) {
		row.Lifted = true
		a.Sanctions.Put(row)
	}
}

// bound returns every ID that shares a sanction of this name with the member's account.
func (tx *Tx) bound(member id.Account, name restrictions.Name) []id.Account {
	var imposedOn, bound []id.Account
	for _, origin := range tx.Representative(member).Members() {
		row := tx.Sanctions.Get(restrictions.SanctionID{Origin: origin, Name: name})
		if row != nil && row.Kind != "" && !slices.Contains(imposedOn, row.ImposedOn) {
			imposedOn = append(imposedOn, row.ImposedOn)
			bound = append(bound, tx.BoundBy(row.ImposedOn, name)...)
		}
	}
	return bound
}

func (a *application) banned() bool {
	if !a.to.Sanctioned {
		return false
	}
	for _, standing := range a.Standings(a.to, "") {
		if standing.Active && standing.Kind == restrictions.Ban {
			return true
		}
	}
	return false
}

func sanctionsOf(representative *account.Account) store.Range[restrictions.SanctionID, restrictions.Sanction] {
	return store.AllSanctions.Of(representative.Members(), store.Filter{})
}

// Standings yields the merged account's sanctions after the cursor, each with its last row.
func (tx *Tx) Standings(representative *account.Account, after store.Cursor) iter.Seq2[*restrictions.Sanction, restrictions.Standing] {
	rows := tx.Sanctions.Scan(sanctionsOf(representative).From(after))
	return fold(rows, func(s *restrictions.Sanction) restrictions.Name { return s.Name },
		func(shares []*restrictions.Sanction) (restrictions.Standing, bool) {
			standing := restrictions.FoldSanctions(shares, tx.TimeOf(representative))
			return standing, standing.Kind != ""
		})
}
