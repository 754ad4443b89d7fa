package store

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/restrictions"
	"github.com/onefold/onefold/internal/rules/tick"
)

type (
	coupon   = restrictions.Coupon
	sanction = restrictions.Sanction
)

var couponTable = newTable(table[restrictions.CouponID, coupon]{
	name: "coupons", keys: 2,
	key:   func(c *coupon) *restrictions.CouponID { return &c.CouponID },
	guard: func(c restrictions.CouponID) id.Account { return c.Origin },
	columns: columns[coupon]{
		text("origin", func(c *coupon) *id.Account { return &c.Origin }),
		text("code", func(c *coupon) *restrictions.Code { return &c.Code }),
		text("owner", func(c *coupon) *id.Account { return &c.Owner }),
		number("tick", func(c *coupon) *tick.Time { return &c.Tick }),
		number("expires_at", func(c *coupon) *tick.Time { return &c.ExpiresAt }),
		text("used_by", func(c *coupon) *id.Event { return &c.UsedBy }),
	},
})

// The indexes of coupons, by code.
var (
	// AllCoupons is an origin's coupons.
	AllCoupons = newIndex(index[restrictions.CouponID, coupon]{table: couponTable, order: []string{"code"}})
	// OwnedCoupons is those that the owners have.
	OwnedCoupons = newIndex(index[restrictions.CouponID, coupon]{
		table: couponTable, order: []string{"code"}, where: owned,
		holds: func(f Filter, c *coupon) bool { return f.Owners.Has(c.Owner) },
	})
)

// EachCode streams the origins' coupons by code, in constant memory. Unless all is set, it leaves out
// the codes that only one of them has.
func (tx *Tx) EachCode(origins []id.Account, all bool, visit func([]*restrictions.Coupon)) {
	var rows []*coupon
	among := "origin " + tx.AnyOf("$1")
	couponTable.each(tx, "WHERE "+among+" AND ($2 OR EXISTS (SELECT 1 FROM coupons AS twin WHERE twin."+among+
		" AND twin.code = coupons.code AND twin.origin <> coupons.origin)) ORDER BY code",
		[]any{texts(origins), all}, func(row *coupon) {
			if len(rows) > 0 && rows[0].Code != row.Code {
				visit(rows)
				rows = nil
			}
			rows = append(rows, row)
		})
	if len(rows) > 0 {
		visit(rows)
	}
}

var sanctionTable = newTable(table[restrictions.SanctionID, sanction]{
	name: "sanctions", keys: 2,
	key:   func(s *sanction) *restrictions.SanctionID { return &s.SanctionID },
	guard: func(s restrictions.SanctionID) id.Account { return s.Origin },
	columns: columns[sanction]{
		text("origin", func(s *sanction) *id.Account { return &s.Origin }),
		text("name", func(s *sanction) *restrictions.Name { return &s.Name }),
		text("owner", func(s *sanction) *id.Account { return &s.Owner }),
		number("tick", func(s *sanction) *tick.Time { return &s.Tick }),
		text("imposed_on", func(s *sanction) *id.Account { return &s.ImposedOn }),
		text("kind", func(s *sanction) *restrictions.Kind { return &s.Kind }),
		number("until", func(s *sanction) *tick.Time { return &s.Until }),
		flag("lifted", func(s *sanction) *bool { return &s.Lifted }),
		flag("pardoned", func(s *sanction) *bool { return &s.Pardoned }),
		sealed("reason", func(s *sanction) *[]byte { return &s.Reason }, ReasonPurpose, func(s *sanction) string { return string(s.Origin) }),
	},
})

// The indexes of sanctions, by name.
var (
	// AllSanctions is an origin's sanctions.
	AllSanctions = newIndex(index[restrictions.SanctionID, sanction]{table: sanctionTable, order: []string{"name"}})
	// OwnedSanctions is those that the owners have.
	OwnedSanctions = newIndex(index[restrictions.SanctionID, sanction]{
		table: sanctionTable, order: []string{"name"}, where: owned,
		holds: func(f Filter, s *sanction) bool { return f.Owners.Has(s.Owner) },
	})
)

// BoundBy returns the IDs that share the sanction which was imposed on the given ID.
func (tx *Tx) BoundBy(imposedOn id.Account, name restrictions.Name) []id.Account {
	var bound []id.Account
	sanctionTable.each(tx, "WHERE imposed_on = $1 AND name = $2", []any{string(imposedOn), string(name)},
		func(s *sanction) { bound = append(bound, s.Origin) })
	return bound
}
