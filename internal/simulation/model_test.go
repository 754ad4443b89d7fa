package simulation

import (
	"maps"
	"slices"
)

// A model is the rules written once more, with no database, pages, holds or leases. It imports
// nothing of the engine. It is told when each thing happened, and works out what came of it.
type model struct {
	// now is in microseconds. step counts what has happened, and taken the uses within a step.
	now         int64
	step, taken int

	accounts     map[string]*person
	lots         []*lot
	uses         []*use
	orders       map[string]*order
	spends       []*spend
	granted      map[[2]string]int64
	entitlements map[[3]string]*item
	coupons      map[[2]string]*coupon
	sanctions    map[string]*sanction
	logins       []*login
}

type person struct {
	representative string
	// revoked is when sessions were last revoked.
	generation, revoked int64
	moving, frozen      bool
}

type coupon struct {
	item
	expires int64
	used    bool
}

type sanction struct {
	imposition *happening
	step       int
	lifted     bool
	// forestalled is the IDs that a lift reached before the sanction did.
	bound, pardoned, forestalled []string
}

func newModel() *model {
	return &model{
		accounts: map[string]*person{}, orders: map[string]*order{}, granted: map[[2]string]int64{},
		entitlements: map[[3]string]*item{}, coupons: map[[2]string]*coupon{}, sanctions: map[string]*sanction{},
	}
}

func (m *model) at(now int64)              { m.now, m.step, m.taken = now, m.step+1, 0 }
func (m *model) rep(member string) string  { return m.accounts[member].representative }
func (m *model) account(id string) *person { return m.accounts[m.rep(id)] }

func (m *model) members(account string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.accounts)), func(id string) bool { return m.rep(id) != m.rep(account) })
}

func (m *model) anyIn(account string, ids []string) bool {
	return slices.ContainsFunc(ids, func(id string) bool { return m.rep(id) == m.rep(account) })
}

// apply returns why a decision is refused, or "".
func (m *model) apply(h *happening) (refusal string) {
	defer m.payDebts()
	if h.isDecision() {
		if m.account(h.account).frozen {
			return "frozen"
		}
		for _, s := range m.sanctions {
			if m.inForce(s, h.account) && s.imposition.sort == "ban" {
				return "sanctioned"
			}
		}
	}
	switch h.kind {
	case "points.granted":
		m.grant(h.account, h.wallet, h.amount, h.until)
		m.granted[[2]string{h.account, h.wallet}] += h.amount
	case "points.spent":
		if m.balance(h.account, h.wallet, m.now) < h.amount {
			return "insufficient_points"
		}
		s := &spend{happening: h, spender: h.account, step: m.step, use: m.take(spending, h.account, h.wallet, h.amount)}
		if m.spends = append(m.spends, s); h.order != "" {
			o := m.order(h.order)
			o.spends = append(o.spends, s)
			m.settle(o)
		}
	case "entitlement.granted":
		m.entitle(h.account, h.order, h.name)
	case "coupon.granted":
		c := m.coupon(h.account, h.name)
		c.owner, c.expires = m.rep(h.account), max(c.expires, h.until)
	case "coupon.redeemed":
		if m.couponStatus(h.account, h.name) != "available" {
			return "coupon_unavailable"
		}
		for _, member := range m.members(h.account) {
			m.coupon(member, h.name).used = true
		}
	case "sanction.imposed", "sanction.lifted":
		m.sanction(h)
	case "login.added":
		return m.addLogin(h)
	case "login.removed":
		if l := m.login(h.name); l != nil && m.rep(l.origin) == m.rep(h.account) {
			l.removed = true
		}
	default:
		m.noteAboutOrder(h)
	}
	return ""
}

func (m *model) coupon(origin, code string) *coupon {
	key := [2]string{origin, code}
	if m.coupons[key] == nil {
		m.coupons[key] = &coupon{item: item{origin, m.rep(origin)}}
	}
	return m.coupons[key]
}

func (m *model) couponStatus(account, code string) (status string) {
	for _, member := range m.members(account) {
		switch c := m.coupons[[2]string{member, code}]; {
		case c == nil:
		case c.used:
			return "used"
		case c.owner != m.rep(account):
		case c.expires > m.now:
			status = "available"
		case status == "":
			status = "expired"
		}
	}
	return status
}

func (m *model) sanction(h *happening) {
	if m.sanctions[h.name] == nil {
		m.sanctions[h.name] = &sanction{}
	}
	switch s := m.sanctions[h.name]; {
	case h.kind == "sanction.imposed":
		s.imposition, s.step, s.bound, s.lifted = h, m.step, m.members(h.account), m.anyIn(h.account, s.forestalled)
	case m.anyIn(h.account, s.bound):
		s.lifted = true
	default:
		s.forestalled = append(s.forestalled, m.members(h.account)...)
	}
}

func (m *model) inForce(s *sanction, account string) bool {
	bound := slices.DeleteFunc(slices.Clone(s.bound), func(id string) bool { return slices.Contains(s.pardoned, id) })
	return m.anyIn(account, bound) && !s.lifted && s.imposition.until > m.now
}
