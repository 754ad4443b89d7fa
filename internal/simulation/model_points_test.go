package simulation

import (
	"cmp"
	"slices"
)

// An item is anything that a merge can move.
type item struct{ origin, owner string }

// A lot is never swept: what is unspent simply stops counting when it expires.
type lot struct {
	item
	wallet                 string
	born, expires, unspent int64
}

type useKind int

const (
	spending useKind = iota
	respending
	clawing
	// carrying bears the other side's spending, and standingIn takes over a victim's.
	carrying
	standingIn
)

type use struct {
	kind           useKind
	origin, wallet string
	// at is a time. first is the step at which the spend, or the one that this repeats, was made.
	at    int64
	first int
	// place and made order the uses of one time: within their event, then as undos made them.
	place, made            int
	amount, owed, forgiven int64
	draws                  []draw
	prefer                 []*lot
	// bearers took over parts of this use. One that carries has the use and the merge behind it.
	bearers []*use
	of      *use
	merge   *union
}

type draw struct {
	lot    *lot
	amount int64
	step   int
}

func (m *model) balance(account, wallet string, at int64) (sum int64) {
	for _, l := range m.lots {
		if l.owner == m.rep(account) && l.wallet == wallet && l.expires > at {
			sum += l.unspent
		}
	}
	for _, u := range m.uses {
		if m.rep(u.origin) == m.rep(account) && u.wallet == wallet {
			sum -= u.owed
		}
	}
	return sum
}

func (m *model) grant(origin, wallet string, amount, expires int64) *lot {
	l := &lot{item{origin, m.rep(origin)}, wallet, m.now, expires, amount}
	m.lots = append(m.lots, l)
	slices.SortStableFunc(m.lots, func(a, b *lot) int { return cmp.Or(cmp.Compare(a.expires, b.expires), byAge(a, b)) })
	return l
}

func byAge(a, b *lot) int {
	return cmp.Or(cmp.Compare(a.born, b.born), cmp.Compare(a.origin, b.origin))
}

func (m *model) add(u *use) *use {
	u.owed = u.amount
	m.uses = append(m.uses, u)
	slices.SortStableFunc(m.uses, func(a, b *use) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.place, b.place), cmp.Compare(a.made, b.made), cmp.Compare(a.origin, b.origin))
	})
	return u
}

// cover pays what the use owes from those of the lots that fit.
func (m *model) cover(u *use, lots []*lot, fits func(*lot) bool) {
	for _, l := range lots {
		if amount := min(u.owed, l.unspent); amount > 0 && l.wallet == u.wallet && fits(l) {
			u.owed, l.unspent = u.owed-amount, l.unspent-amount
			u.draws = append(u.draws, draw{l, amount, m.step})
		}
	}
}

func (m *model) coverFromLive(u *use) {
	m.cover(u, m.lots, func(l *lot) bool { return l.owner == m.rep(u.origin) && l.expires > m.now })
}

func (m *model) take(kind useKind, origin, wallet string, amount int64, prefer ...*lot) *use {
	m.taken++
	u := m.add(&use{kind: kind, origin: origin, wallet: wallet, at: m.now, first: m.step, place: m.taken, amount: amount, prefer: prefer})
	m.cover(u, prefer, func(l *lot) bool { return m.rep(l.origin) == m.rep(origin) })
	m.coverFromLive(u)
	return u
}

func (m *model) payDebts() {
	for _, u := range m.uses {
		if u.owed > 0 && !m.account(u.origin).moving {
			m.coverFromLive(u)
		}
	}
}

// giveBack reverses part of a use, to whoever bore it first.
func giveBack(u *use, amount int64) {
	u.amount -= amount
	part := func(of *int64) int64 {
		n := min(amount, *of)
		amount, *of = amount-n, *of-n
		return n
	}
	for _, bearer := range u.bearers {
		borne := bearer.amount
		giveBack(bearer, part(&borne))
	}
	part(&u.forgiven)
	part(&u.owed)
	for i, d := range slices.Backward(u.draws) {
		d.lot.unspent += part(&u.draws[i].amount)
	}
	u.draws = slices.DeleteFunc(u.draws, func(d draw) bool { return d.amount == 0 })
}

// heir returns the use that stands in for this one after a takeover, or nil.
func (u *use) heir() *use {
	for _, bearer := range u.bearers {
		if bearer.kind == standingIn {
			return bearer
		}
	}
	return nil
}

func (m *model) handOver(u *use, kind useKind, amount int64, x *union) *use {
	u.owed -= amount
	bearer := m.add(&use{
		kind: kind, origin: x.other(x.sideOf(u.origin)), wallet: u.wallet, at: u.at, first: u.first, place: u.place, made: len(m.uses),
		amount: amount, of: u, merge: x,
	})
	u.bearers = append(u.bearers, bearer)
	return bearer
}

// rebook books everything since the reservation again, each use on its own side.
func (m *model) rebook(x *union) {
	inside := func(origin string) bool { return m.rep(origin) == x.target }
	uses := func() []*use {
		return slices.DeleteFunc(slices.Clone(m.uses), func(u *use) bool { return !inside(u.origin) })
	}
	owedBefore := map[*use]int64{}
	for _, u := range uses() {
		owedBefore[u] = u.owed
		u.draws = slices.DeleteFunc(u.draws, func(d draw) bool {
			if d.step > x.step {
				d.lot.unspent, u.owed = d.lot.unspent+d.amount, u.owed+d.amount
			}
			return d.step > x.step
		})
		if x.sideOf(u.origin) == x.victim && u.kind != clawing && u.first > x.step && u.heir() == nil {
			m.handOver(u, standingIn, u.owed, x)
		}
	}
	oldestFirst := slices.SortedStableFunc(slices.Values(m.lots), byAge)
	book := func(u *use) {
		at := max(u.at, x.at)
		own := func(l *lot) bool { return inside(l.origin) && x.sideOf(l.origin) == x.sideOf(u.origin) }
		usable := func(l *lot) bool { return own(l) && (l.owner == x.source || l.owner == x.target) }
		m.cover(u, u.prefer, own)
		m.cover(u, m.lots, func(l *lot) bool { return usable(l) && l.born <= at && at < l.expires })
		m.cover(u, oldestFirst, func(l *lot) bool { return usable(l) && at < l.born && l.born < l.expires })
	}
	for _, u := range uses() {
		book(u)
	}
	for _, u := range uses() {
		uncovered := u.owed - owedBefore[u]
		if uncovered > 0 && u.kind != clawing && u.at > x.at && (u.kind != respending || u.first > x.step) {
			book(m.handOver(u, carrying, uncovered, x))
		}
	}
}

// carried returns the uses that bear spending because of the merge's undo.
func (m *model) carried(x *union) []*use {
	return slices.DeleteFunc(slices.Clone(m.uses), func(u *use) bool { return u.kind != carrying || u.merge != x || u.amount == 0 })
}

func (m *model) resolve(x *union, resolution string) {
	for _, carrier := range m.carried(x) {
		spend, amount := carrier.of, carrier.amount
		switch resolution {
		case "goodwill":
			giveBack(carrier, amount)
			spend.forgiven += amount
		case "collect":
			giveBack(carrier, amount)
			for spend.heir() != nil {
				spend = spend.heir()
				spend.amount += amount
			}
			spend.owed += amount
		}
	}
	x.contested, x.resolved = nil, true
	m.payDebts()
}
