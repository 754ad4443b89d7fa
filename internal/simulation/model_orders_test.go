package simulation

import (
	"maps"
	"slices"
)

type order struct {
	origin string
	// payment and refund are the events that count. paidAt is a step.
	payment, refund *happening
	paidAt          int
	cancelled       bool
	// disputes holds the types of event that each dispute has seen.
	disputes map[[2]string]bool

	lot       *lot
	clawbacks []*use
	spends    []*spend
}

// A spend is an accepted points.spent. Its spender changes only in a takeover undo.
type spend struct {
	*happening
	spender  string
	step     int
	use      *use
	restored bool
	wentTo   []*lot
}

func (m *model) order(name string) *order {
	if m.orders[name] == nil {
		m.orders[name] = &order{disputes: map[[2]string]bool{}}
	}
	return m.orders[name]
}

func (o *order) refunded() int64 {
	switch {
	case o.refund == nil:
		return 0
	case o.payment == nil:
		return o.refund.amount
	}
	return min(o.refund.amount, o.payment.amount)
}

func (o *order) reversed() bool {
	return o.cancelled || o.payment != nil && o.refund != nil && o.refunded() == o.payment.amount
}

func (o *order) status() string {
	lost, open := false, false
	for seen := range maps.Keys(o.disputes) {
		lost = lost || seen[1] == "order.dispute_lost"
		open = open || !o.disputes[[2]string{seen[0], "order.dispute_won"}]
	}
	switch {
	case lost:
		return "charged_back"
	case o.cancelled:
		return "cancelled"
	case o.reversed():
		return "refunded"
	case open:
		return "disputed"
	case o.payment == nil:
		return "pending"
	case o.refunded() > 0:
		return "partially_refunded"
	}
	return "paid"
}

func (o *order) entitles() string {
	switch o.status() {
	case "charged_back", "cancelled", "refunded":
		return "revoked"
	case "disputed":
		return "suspended"
	}
	return "active"
}

func (o *order) earned() int64 {
	switch {
	case o.payment == nil || o.entitles() == "revoked":
		return 0
	case o.refunded() == 0:
		return o.payment.points
	}
	return o.payment.points * (o.payment.amount - o.refunded()) / o.payment.amount
}

func (m *model) noteAboutOrder(h *happening) {
	o := m.order(h.order)
	if o.origin == "" {
		o.origin = h.account
	}
	switch h.kind {
	case "order.paid":
		if o.payment == nil {
			o.payment = h
			m.deliver(o, h.account)
		}
	case "order.refunded":
		if o.refund == nil || h.occurred > o.refund.occurred || h.occurred == o.refund.occurred && h.amount > o.refund.amount {
			o.refund = h
		}
	case "order.cancelled":
		o.cancelled = true
	default:
		o.disputes[[2]string{h.name, h.kind}] = true
	}
	m.settle(o)
}

func (m *model) deliver(o *order, origin string) {
	o.origin, o.paidAt = origin, m.step
	o.lot = m.grant(origin, o.payment.wallet, o.payment.points, o.payment.until)
	if o.payment.name != "" {
		m.entitle(origin, o.payment.order, o.payment.name)
	}
}

func (m *model) entitle(origin, order, product string) {
	m.entitlements[[3]string{origin, order, product}] = &item{origin, m.rep(origin)}
}

// give hands a contested order to one side.
func (m *model) give(o *order, to string) {
	if m.rep(o.origin) == m.rep(to) {
		return
	}
	m.clawBackTo(o, 0)
	o.clawbacks = nil
	delete(m.entitlements, [3]string{o.origin, o.payment.order, o.payment.name})
	m.deliver(o, to)
	m.settle(o)
	m.payDebts()
}

func (m *model) settle(o *order) {
	for _, s := range o.spends {
		switch {
		case s.restored == o.reversed():
		case s.restored:
			s.use = m.take(respending, s.spender, s.wallet, s.amount, s.wentTo...)
			s.use.first = s.step
		default:
			s.wentTo = nil
			for _, d := range s.use.draws {
				s.wentTo = append(s.wentTo, d.lot)
			}
			giveBack(s.use, s.amount)
		}
		s.restored = o.reversed()
	}
	if o.payment != nil {
		m.clawBackTo(o, o.earned())
	}
}

func (m *model) clawBackTo(o *order, earned int64) {
	excess := o.payment.points - earned
	for _, u := range o.clawbacks {
		excess -= u.amount
	}
	if excess > 0 {
		o.clawbacks = append(o.clawbacks, m.take(clawing, o.origin, o.payment.wallet, excess, o.lot))
	}
	for _, u := range slices.Backward(o.clawbacks) {
		if part := min(-excess, u.amount); part > 0 {
			giveBack(u, part)
			excess += part
		}
	}
}

// neverMerged is an ID's balance in a world without merges or expiry, where overspending is debt.
// It knows nothing of lots.
func (m *model) neverMerged(account, wallet string) int64 {
	sum := m.granted[[2]string{account, wallet}]
	for _, o := range m.orders {
		if o.origin == account && o.payment != nil && o.payment.wallet == wallet {
			sum += o.earned()
		}
	}
	for _, s := range m.spends {
		if s.spender == account && s.wallet == wallet && (s.order == "" || !m.orders[s.order].reversed()) {
			sum -= s.amount
		}
	}
	return sum
}
