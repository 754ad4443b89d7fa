package simulation

import (
	"fmt"
	"maps"
	"slices"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
)

var onePage = ledger.PageAt{Limit: 1000}

// A view is what an account shows of each asset but points: a sorted line for each item.
type view map[string][]string

func (v view) add(asset string, fields ...any) {
	v[asset] = slices.Compact(slices.Sorted(slices.Values(append(v[asset], fmt.Sprintln(fields...)))))
}

func (m *model) view(account string) view {
	v, rep := view{}, m.rep(account)
	for name, o := range m.orders {
		if o.origin != "" && m.rep(o.origin) == rep {
			v.add("orders", name, o.origin, o.refunded(), o.status())
		}
	}
	for key, e := range m.entitlements {
		if e.owner == rep {
			v.add("entitlements", key[1], key[2], m.order(key[1]).entitles())
		}
	}
	for _, code := range codes {
		if status := m.couponStatus(account, code); status != "" {
			v.add("coupons", code, status)
		}
	}
	for name, s := range m.sanctions {
		if m.anyIn(account, s.bound) {
			v.add("sanctions", name, m.inForce(s, account))
		}
		if m.inForce(s, account) {
			v.add("in force", name)
		}
	}
	for _, l := range m.loginsOf(rep) {
		v.add("logins", l.name, l.status)
	}
	return v
}

// list compares one of an account's lists with the model's.
func list[T any](s *history, want view, asset string, page ledger.Page[T], err error, fields func(T) []any) {
	s.must(err)
	got := view{}
	for _, item := range page.Items {
		got.add(asset, fields(item)...)
	}
	s.expect(len(page.Items) == len(want[asset]) && slices.Equal(got[asset], want[asset]), "%s are %q, want %q", asset, got[asset], want[asset])
}

// look compares all that an ID shows with the model.
func (s *history) look(account string) {
	m, l, member := s.model, s.db.ledger, id.Account(account)
	if m.accounts[account] == nil {
		return
	}
	s.log("look at %s", account)
	m.now = s.db.clock.UnixMicro()
	shown, err := l.Account(s.ctx, admin, member)
	s.must(err)
	p := m.account(account)
	s.expect(string(shown.Representative) == m.rep(account) && int64(shown.Generation) == p.generation &&
		(shown.State == "merging") == p.moving && shown.Frozen == p.frozen, "it is %+v, want %+v", shown, p)
	revoked := max(shown.SessionsValidAfter.UnixMicro(), 0)
	s.expect(revoked == p.revoked || p.moving && revoked > p.revoked, "its sessions were revoked at %d, want %d", revoked, p.revoked)
	// While its items move, an account also shows what will be left behind, and an undo's work so far.
	if slices.ContainsFunc(s.merges, func(x *tracked) bool {
		return p.moving && x.running() && m.rep(x.target) == m.rep(account) && (x.undoing || x.left != nil)
	}) {
		return
	}
	s.checkBalances(account, func(wallet string) int64 { return m.balance(account, wallet, m.now) })

	want := m.view(account)
	orders, err := l.Orders(s.ctx, admin, member, onePage)
	list(s, want, "orders", orders, err, func(o ledger.Order) []any { return []any{o.OrderID, o.Origin, o.Refunded, o.Status} })
	if len(m.entitlements) > 0 {
		entitlements, err := l.Entitlements(s.ctx, admin, member, onePage)
		list(s, want, "entitlements", entitlements, err, func(e ledger.Entitlement) []any { return []any{e.OrderID, e.Product, e.Status} })
	}
	if len(m.coupons) > 0 {
		coupons, err := l.Coupons(s.ctx, admin, member, onePage)
		list(s, want, "coupons", coupons, err, func(c ledger.Coupon) []any { return []any{c.Code, c.Status} })
	}
	if len(m.sanctions) > 0 {
		sanctions, err := l.Sanctions(s.ctx, admin, member, onePage)
		list(s, want, "sanctions", sanctions, err, func(s ledger.Sanction) []any { return []any{s.SanctionID, s.Active} })
	}
	if len(m.logins) > 0 {
		logins, err := l.Logins(s.ctx, admin, member, onePage)
		list(s, want, "logins", logins, err, func(l ledger.Login) []any { return []any{l.Subject, l.Status} })
	}
}

func (s *history) checkBalances(account string, want func(wallet string) int64) {
	for _, wallet := range wallets {
		got, err := s.db.ledger.Points(s.ctx, admin, id.Account(account), points.Wallet(wallet))
		s.must(err)
		s.expect(int64(got.Balance) == want(wallet), "%s has %d %s, want %d", account, got.Balance, wallet, want(wallet))
	}
}

// checkStatement is called when no work is pending.
func (s *history) checkStatement(account string) {
	entries, err := s.db.ledger.Entries(s.ctx, admin, id.Account(account), points.DefaultWallet, onePage)
	s.must(err)
	var sum int64
	for _, entry := range entries.Items {
		sum += int64(entry.Amount)
	}
	want := s.model.balance(account, wallets[0], s.db.clock.UnixMicro())
	s.expect(sum == want, "the entries of %s sum to %d, want %d: %+v", account, sum, want, entries.Items)
}

// checkPreview is called once the model has made the merge.
func (s *history) checkPreview(x *union, p merging.Preview) {
	m, want, got := s.model, s.model.view(x.target), view{}
	for _, w := range p.Points {
		balance := m.balance(x.target, string(w.Wallet), m.now)
		s.expect(int64(w.Balance) == balance, "the preview shows %+v, want %d", w, balance)
	}
	for _, l := range p.Logins {
		if string(l.AccountID) == x.target || !slices.Contains(x.left, "logins") {
			got.add("logins", l.Subject, l.Status)
		}
	}
	for _, sanction := range p.Sanctions {
		got.add("in force", sanction.SanctionID)
	}
	s.expect(slices.Equal(got["logins"], want["logins"]) && slices.Equal(got["in force"], want["in force"]), "the preview shows %q, want %q", got, want)
	s.checkCounts(want, p.Orders, p.Entitlements, p.Coupons)
}

func (s *history) checkCounts(want view, counts ...int64) {
	for i, asset := range []string{"orders", "entitlements", "coupons"} {
		s.expect(counts[i] == int64(len(want[asset])), "the preview counts %d %s, want %q", counts[i], asset, want[asset])
	}
}

func leavesOpen(later merging.LaterUndo) bool {
	return slices.ContainsFunc(later.Adjustments, func(a merging.Adjustment) bool { return a.State == "open" })
}

// checkUndoPreview is called once the model has undone the merge, before any held fact.
func (s *history) checkUndoPreview(x *tracked) {
	m, p := s.model, x.promised
	if p == nil {
		return
	}
	class := merging.UndoClass(when(x.cancelled, "cancel") + when(s.isOpen(x) || slices.ContainsFunc(p.LaterMerges, leavesOpen), "reconcile"))
	s.expect(p.Class == class || class == "" && p.Class == merging.Compensate, "the undo's preview said %s, want %q", p.Class, class)
	if x.cancelled {
		return
	}
	s.db.tally["undo previews"+when(p.LaterMerges != nil, " past later merges")]++
	for _, w := range p.Points {
		source, target := m.balance(x.source, string(w.Wallet), x.promisedAt), m.balance(x.target, string(w.Wallet), x.promisedAt)
		s.expect(int64(w.Source) == source && int64(w.Target) == target, "the undo's preview showed %+v, want %d and %d", w, source, target)
	}
	s.checkCounts(m.view(x.source), p.Orders, p.Entitlements, p.Coupons)

	open, want := map[string]int64{}, map[string]int64{}
	for _, a := range p.Adjustments {
		if a.State == "open" {
			open[string(a.Asset)+string(a.Wallet)+string(a.Creditor)] += int64(a.Amount)
		}
	}
	for _, carrier := range m.carried(x.union) {
		want[string(merge.Points)+carrier.wallet+carrier.origin] += carrier.amount
	}
	for range x.contested {
		want[string(merge.Orders)+x.victim]++
	}
	s.expect(maps.Equal(open, want), "the undo's preview left %v open, want %v", open, want)
}
