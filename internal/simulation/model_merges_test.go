package simulation

import "slices"

// A union is a confirmed merge.
type union struct {
	name, source, target string
	left, proven         []string
	choice               string

	at   int64
	step int
	// side is the source's IDs, and members both sides'.
	side, members []string
	before        map[*login]string

	victim                                        string
	released, undoing, split, cancelled, resolved bool
	contested                                     []string
}

func (x *union) sideOf(member string) string {
	if slices.Contains(x.side, member) {
		return x.source
	}
	return x.target
}

func (x *union) other(side string) string {
	if side == x.source {
		return x.target
	}
	return x.source
}

func (m *model) items() map[string][]*item {
	items := map[string][]*item{}
	for _, l := range m.lots {
		items["points"] = append(items["points"], &l.item)
	}
	for _, e := range m.entitlements {
		items["entitlements"] = append(items["entitlements"], e)
	}
	for _, c := range m.coupons {
		items["coupons"] = append(items["coupons"], &c.item)
	}
	for _, l := range m.logins {
		items["logins"] = append(items["logins"], &l.item)
	}
	return items
}

func (m *model) join(x *union) {
	x.at, x.step, x.side = m.now, m.step, m.members(x.source)
	m.joinLogins(x)
	for asset, items := range m.items() {
		for _, i := range items {
			if i.owner == x.source && !slices.Contains(x.left, asset) {
				i.owner = x.target
			}
		}
	}
	target := m.accounts[x.target]
	target.generation, target.moving = max(target.generation, m.accounts[x.source].generation)+1, true
	target.revoked = m.now
	for _, member := range x.side {
		m.accounts[member].representative = x.target
	}
	x.members = m.members(x.target)
}

func (m *model) release(x *union) {
	x.released, m.accounts[x.target].moving = true, false
	m.payDebts()
}

func (m *model) split(x *union) {
	if x.split = true; !x.cancelled {
		m.rebook(x)
		if x.victim != "" {
			m.makeGood(x)
		}
	}
	m.splitLogins(x)
	for _, items := range m.items() {
		for _, i := range items {
			if i.owner == x.target && x.sideOf(i.origin) == x.source {
				i.owner = x.source
			}
		}
	}
	for _, member := range x.side {
		m.accounts[member].representative = x.source
	}
	source, target := m.accounts[x.source], m.accounts[x.target]
	target.generation, target.moving = target.generation+1, false
	source.generation, source.moving, source.frozen = target.generation, false, target.frozen
	source.revoked, target.revoked = m.now, m.now
}

// makeGood is what a takeover adds to an undo.
func (m *model) makeGood(x *union) {
	isVictim := func(id string) bool { return m.rep(id) == x.target && x.sideOf(id) == x.victim }
	for _, s := range m.spends {
		if s.step > x.step && isVictim(s.spender) {
			s.spender = x.other(x.victim)
		}
	}
	for _, s := range m.sanctions {
		for _, id := range s.bound {
			if s.step > x.step && isVictim(id) {
				s.pardoned = append(s.pardoned, id)
			}
		}
	}
	for name, o := range m.orders {
		if o.payment != nil && o.paidAt > x.step && m.rep(o.origin) == x.target {
			x.contested = append(x.contested, name)
		}
	}
	slices.Sort(x.contested)
	for _, old := range slices.Clone(m.logins) {
		if x.before[old] == "" || !old.removed || !isVictim(old.origin) {
			continue
		}
		if now := m.login(old.name); now != nil && m.rep(now.origin) == x.target && now.origin != old.origin {
			now.removed = true
		}
		if m.login(old.name) == nil {
			m.logins = append(m.logins, &login{item: item{old.origin, x.target}, name: old.name})
		}
	}
}

// A login's name is its subject, whose first letter is its provider.
type login struct {
	item
	name, status string
	removed      bool
}

func (m *model) login(name string) *login {
	for _, l := range m.logins {
		if l.name == name && !l.removed {
			return l
		}
	}
	return nil
}

func (m *model) loginsOf(owner string) []*login {
	return slices.DeleteFunc(slices.Clone(m.logins), func(l *login) bool { return l.removed || l.owner != owner })
}

func (m *model) addLogin(h *happening) (refusal string) {
	origin, l := h.account, m.login(h.name)
	if l != nil {
		if m.rep(l.origin) != m.rep(h.account) {
			return "login_taken"
		}
		origin, l.removed = l.origin, l.owner != m.rep(h.account)
	}
	if l == nil || l.removed {
		l = &login{item: item{origin, m.rep(origin)}, name: h.name}
		m.logins = append(m.logins, l)
	}
	l.status = "active"
	return ""
}

// clashes returns the providers that both sides use.
func (m *model) clashes(x *union) (providers []byte) {
	for _, a := range m.loginsOf(x.source) {
		for _, b := range m.loginsOf(x.target) {
			if a.name[0] == b.name[0] && a.status != "dropped" && b.status != "dropped" && !slices.Contains(x.left, "logins") {
				providers = append(providers, a.name[0])
			}
		}
	}
	return providers
}

func (m *model) joinLogins(x *union) {
	x.before = map[*login]string{}
	clashes := m.clashes(x)
	for _, l := range m.logins {
		if l.removed || m.rep(l.origin) != x.source && m.rep(l.origin) != x.target {
			continue
		}
		x.before[l] = l.status
		isSource, loses := l.owner == x.source, map[string]string{"source": x.target, "target": x.source}[x.choice] == l.owner
		switch {
		case l.status == "dropped":
		case loses && slices.Contains(clashes, l.name[0]), isSource && slices.Contains(x.left, "logins"):
			l.status = "dropped"
		case slices.Contains(x.proven, l.name):
			l.status = "active"
		case isSource:
			l.status = "unproven"
		}
	}
}

func (m *model) splitLogins(x *union) {
	for _, l := range m.logins {
		if l.removed || m.rep(l.origin) != x.target {
			continue
		}
		l.status = "unproven"
		for old, status := range x.before {
			suspect := slices.Contains(x.proven, l.name) && x.sideOf(old.origin) == x.victim
			if old.name == l.name && old.origin == l.origin && !suspect {
				l.status = status
			}
		}
	}
}
