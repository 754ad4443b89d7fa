package simulation

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/restrictions"
)

const never = math.MaxInt64

var (
	wallets = []string{"points", "miles"}
	codes   = []string{"WELCOME", "SPRING"}
)

// A happening is an event, with the fields of every type.
type happening struct {
	id, kind, account, order, wallet string
	// name is the product, dispute, code, sanction or login, and sort a sanction's kind.
	name, sort                      string
	amount, points, until, occurred int64
	arrival                         int
}

func (h *happening) isDecision() bool {
	return h.kind == "points.spent" || h.kind == "coupon.redeemed" || h.kind == "login.added"
}

// staysHome says that the event cannot reach another account, and so waits only for its own.
func (h *happening) staysHome() bool { return h.order == "" && h.kind != "sanction.lifted" }

// invent makes a random event. Few names are in play, so that events meet.
func (s *history) invent() *happening {
	s.serial++
	h := &happening{
		id: s.name("e", s.serial), account: pick(s, s.ids), wallet: wallets[s.IntN(8)/7], until: never, arrival: s.serial,
		kind: pick(s, s.kinds),
	}
	if s.expiry && s.IntN(3) > 0 {
		h.until = s.db.clock.Truncate(time.Hour).Add(time.Duration(s.IntN(4)) * time.Hour).UnixMicro()
	}
	if strings.HasPrefix(h.kind, "order.") || h.kind == "entitlement.granted" || h.kind == "points.spent" && s.IntN(2) == 0 {
		h.order = s.name("o", s.IntN(s.orderCount))
	}
	switch h.kind {
	case "points.granted":
		h.amount = 1 + s.Int64N(100)
	case "points.spent":
		if h.amount = 1 + s.Int64N(60); s.model.accounts[h.account] != nil && s.IntN(4) > 0 {
			h.amount = max(1, s.model.balance(h.account, h.wallet, s.model.now)-s.Int64N(2)*s.Int64N(40))
		}
	case "order.paid":
		h.amount, h.points, h.name = pick(s, []int64{1000, 1000, 1000, 333, 0}), s.Int64N(120), pick(s, []string{"book", ""})
	case "order.refunded":
		h.amount, h.occurred = pick(s, []int64{0, 100, 500, 1000, 1000}), pick(s, []int64{0, 1, int64(s.serial), int64(s.serial)})
	case "entitlement.granted":
		h.name = pick(s, []string{"book", "app"})
	case "coupon.granted", "coupon.redeemed":
		h.name = pick(s, codes)
	case "sanction.imposed":
		s.imposed++
		h.name, h.sort = fmt.Sprint("s", s.imposed), pick(s, []string{"mute", "mute", "ban"})
	case "sanction.lifted":
		h.name = fmt.Sprint("s", s.imposed+s.IntN(4)/3)
	case "login.added", "login.removed":
		h.name = pick(s, []string{"g", "k"}) + s.name("", s.IntN(2))
	default:
		h.name = pick(s, []string{"d1", "d2"})
	}
	return h
}

// Each history favours points, the other assets, or neither.
var (
	pointKinds = slices.Concat(
		slices.Repeat([]string{"points.spent", "points.spent", "order.paid", "order.refunded", "order.refunded", "points.granted"}, 4),
		[]string{"order.cancelled", "order.disputed", "order.dispute_won", "order.dispute_lost"})
	otherKinds = []string{
		"entitlement.granted", "coupon.granted", "coupon.granted", "coupon.redeemed", "coupon.redeemed", "sanction.imposed", "sanction.lifted",
		"login.added", "login.added", "login.added", "login.removed", "order.paid",
	}
)

func credential(name string) *event.Credential {
	return &event.Credential{Provider: logins.Provider(name[:1]), Subject: logins.Subject(name)}
}

func (h *happening) event() *event.Event {
	e := &event.Event{ID: id.Event(h.id), Type: event.Type(h.kind), Account: id.Account(h.account)}
	order, wallet, money := id.Order(h.order), points.Wallet(h.wallet), new(orders.Money(h.amount))
	var until *time.Time
	if h.until != never {
		until = new(time.UnixMicro(h.until).UTC())
	}
	if h.occurred != 0 {
		e.OccurredAt = new(time.Unix(h.occurred, 0).UTC())
	}
	switch e.Type {
	case event.PointsGranted:
		e.Data = &event.Grant{Amount: points.Amount(h.amount), ExpiresAt: until, Wallet: wallet}
	case event.PointsSpent:
		e.Data = &event.Spend{Amount: points.Amount(h.amount), Order: order, Wallet: wallet}
	case event.OrderPaid:
		paid := &event.Payment{Order: order, Amount: money, Currency: "KRW", Points: points.Amount(h.points), PointsExpireAt: until, Wallet: wallet}
		if e.Data = paid; h.name != "" {
			paid.Products = []orders.Product{orders.Product(h.name)}
		}
	case event.OrderRefunded:
		e.Data = &event.Refund{Order: order, Total: money}
	case event.OrderCancelled:
		e.Data = &event.Cancellation{Order: order}
	case event.EntitlementGranted:
		e.Data = &event.EntitlementGrant{Order: order, Product: orders.Product(h.name)}
	case event.CouponGranted:
		e.Data = &event.CouponGrant{Code: restrictions.Code(h.name), ExpiresAt: until}
	case event.CouponRedeemed:
		e.Data = &event.Redemption{Code: restrictions.Code(h.name)}
	case event.SanctionImposed:
		e.Data = &event.Imposition{Name: restrictions.Name(h.name), Kind: restrictions.Kind(h.sort), Until: until}
	case event.SanctionLifted:
		e.Data = &event.Lift{Name: restrictions.Name(h.name)}
	case event.LoginAdded, event.LoginRemoved:
		e.Data = credential(h.name)
	default:
		e.Data = &event.Dispute{Order: order, Dispute: orders.DisputeID(h.name)}
	}
	return e
}

// deliver sends one request until it is answered.
func (s *history) deliver(events ...*event.Event) (outcomes []ledger.Outcome) {
	s.must(s.insist(func() (err error) {
		if outcomes, err = s.db.ledger.Send(s.ctx, admin, events...); err == nil && ledger.Transient(outcomes[0].Err) {
			err = outcomes[0].Err
		}
		return err
	}))
	return outcomes
}

// racesForOrigin says that a held fact for another ID could give the event's order its origin. If
// one commit applied both, nothing would tell the model which came first.
func (s *history) racesForOrigin(h *happening) bool {
	return h.order != "" && s.model.order(h.order).payment == nil &&
		slices.ContainsFunc(s.waiting, func(w *happening) bool { return w.order == h.order && w.account != h.account })
}

// send sends new events: one, or a batch for one ID.
func (s *history) send() {
	batch := []*happening{s.invent()}
	for s.IntN(3) == 0 {
		batch = append(batch, s.invent())
	}
	var events []*event.Event
	for _, h := range batch {
		if h.account = batch[0].account; s.racesForOrigin(h) {
			h.order = s.name("o", s.orderCount+h.arrival)
		}
		events = append(events, h.event())
		s.log("send %+v", h)
	}
	known := s.model.accounts[batch[0].account] != nil
	ready := known && !s.model.account(batch[0].account).moving
	for i, outcome := range s.deliver(events...) {
		h, code := batch[i], problem.CodeOf(outcome.Err)
		waits := outcome.Receipt.Status == event.Held || code == problem.AccountBusy || code == problem.UnknownAccount
		s.expect(waits == !ready || waits && !h.staysHome() && s.anyMoving(), "%s is answered %+v, but its account is ready: %v", h.id, outcome, ready)
		s.expect(outcome.Err == nil || h.isDecision() && code != "", "%s fails: %v", h.id, outcome.Err)
		if !waits || !h.isDecision() {
			s.waiting, s.accepted = append(s.waiting, h), append(s.accepted, h)
		}
	}
	s.observe()
}

// resend repeats an accepted event, changes one, or sends one for a generation that is not the present.
// None of those may have any effect.
func (s *history) resend() {
	if len(s.accepted) == 0 {
		return
	}
	h := pick(s, s.accepted)
	e, want := h.event(), problem.Code(s.refusals[h])
	switch s.IntN(4) {
	case 0:
		e.Account, want = e.Account+"?", problem.EventConflict
	case 1:
		if s.model.accounts[h.account] != nil {
			e.ID, e.Generation = e.ID+"?", new(account.Generation(s.model.account(h.account).generation-1))
			want = problem.StaleGeneration
		}
	}
	s.log("resend %s for %v", h.id, want)
	outcome := s.deliver(e)[0]
	s.expect(problem.CodeOf(outcome.Err) == want && (outcome.Err != nil || outcome.Receipt.Replayed), "the answer is %+v", outcome)
}
