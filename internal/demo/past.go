package demo

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/worker"
)

const (
	day = 24 * time.Hour
	// pastDays is as many as the console's chart shows.
	pastDays = 14
)

var (
	backend    = access.Caller{Name: "shop backend", Role: access.Service}
	nightShift = access.Caller{Name: "night shift", Role: access.Support}
)

// A past is two weeks of a shop, lived through by the real engine under a clock that runs ahead.
type past struct {
	story
	worker   *worker.Worker
	wishlist *wishlist
	folder   string
	start    time.Time
	// elapsed counts microseconds since the start.
	elapsed                    atomic.Int64
	accounts, events, requests int
}

// WritePast fills a new database with what makes every page of the console worth seeing. The
// participant that it adds answers until ctx ends. folder is for its files.
func WritePast(ctx context.Context, config ledger.Config, folder string) error {
	p := &past{folder: folder, start: time.Now().Add(-pastDays * day)}
	config.Retention = 10 * day // so that a fact can be parked
	config.Clock = func() time.Time { return p.start.Add(time.Duration(p.elapsed.Add(1000)) * time.Microsecond) }
	l, err := ledger.Open(ctx, config)
	if err != nil {
		return err
	}
	p.story = story{ctx: ctx, App: app.New(l)}
	p.worker = worker.New(p.App)
	p.live()
	p.Close()
	return errors.Join(p.err, l.Close())
}

func (p *past) live() {
	p.migrate("mall", 1000, 120, true)
	retired := p.pair()
	p.merge(retired)
	stories := map[int]func(){
		2: p.firstHomecoming, 4: p.reconciled, 6: p.undone, 7: p.cancelled, 9: p.pardoned, 10: p.addWishlist,
		11: func() { p.migrate("outlet", 5000, 260, false) }, 12: p.unreconciled, 13: p.lastHomecoming,
	}
	for i, merges := range []int{1, 2, 1, 3, 2, 1, 0, 2, 3, 4, 2, 3, 4, 2} {
		p.jumpTo(time.Duration(i)*day + 2*time.Hour)
		for n := range merges {
			m := p.pair()
			p.confirm(m)
			if (i+n)%3 == 0 {
				p.pay(m.Source, 18_000) // held until the merge has ended
			}
			p.work()
			p.pass(97 * time.Minute)
		}
		if story := stories[i]; story != nil {
			story()
		}
	}
	p.jumpTo(pastDays*day - 3*time.Hour)
	p.pay(retired.Source, 42_000)
	p.post("u_not_signed_up", "points.granted", `{"amount":1000}`)
	p.reported()
	p.vouched()
	p.stalled()
	p.underWay()
}

func (p *past) now() time.Time { return p.Ledger.Now().UTC() }

func (p *past) pass(d time.Duration) { p.elapsed.Add(d.Microseconds()) }

func (p *past) jumpTo(sinceStart time.Duration) {
	p.elapsed.Store(max(p.elapsed.Load(), sinceStart.Microseconds()))
}

// must keeps the error of a call whose result is not needed.
func (p *past) must(_ any, err error) { p.check(err) }

// customer signs someone up, who buys something.
func (p *past) customer(person int) id.Account {
	p.accounts++
	name, who := id.Account(fmt.Sprint("u_", 3000+7*p.accounts)), personAt(person)
	email := strings.Replace(who.email, "@", fmt.Sprint(".", p.accounts, "@"), 1)
	_, _, err := p.Links.PutAccount(p.ctx, backend, name, account.ProfileChange{Name: &who.name, BirthDate: &who.birth, Email: &email, EmailVerified: new(true)})
	p.check(err)
	p.pay(name, 12_000+1000*(p.accounts*37%90))
	return name
}

// pair returns a proposal for two new accounts of one person.
func (p *past) pair() merging.Proposal {
	person := 7000 + p.accounts
	return p.proposal(p.customer(person), p.customer(person))
}

func (p *past) proposal(source, target id.Account) merging.Proposal {
	p.requests++
	return merging.Proposal{ID: id.Merge(fmt.Sprint("mg_", 1040+p.requests)), Source: source, Target: target}
}

func (p *past) post(to id.Account, eventType, data string) {
	p.events++
	p.pass(3 * time.Minute)
	p.send(fmt.Sprintf(`{"id":"ev_%d","type":%q,"account_id":%q,"data":%s}`, 88_000+p.events, eventType, to, data))
}

// pay earns a point for every hundred won.
func (p *past) pay(by id.Account, won int) {
	p.post(by, "order.paid", fmt.Sprintf(`{"order_id":"ORD-%d","amount":%d,"currency":"KRW","points":%d}`, 52_000+p.events, won, won/100))
}

func (p *past) confirm(m merging.Proposal) {
	p.must(p.Merges.Propose(p.ctx, nightShift, m))
	p.pass(6 * time.Minute)
	for _, proven := range []id.Account{m.Source, m.Target} {
		p.must(p.Merges.Prove(p.ctx, backend, m.ID, merging.Attestation{AccountID: proven, Method: merge.Attested, AuthenticatedAt: p.now()}))
	}
	preview, err := p.Merges.Preview(p.ctx, backend, m.ID)
	p.check(err)
	p.must(p.Merges.Confirm(p.ctx, backend, m.ID, preview.PreviewToken))
}

func (p *past) merge(m merging.Proposal) {
	p.confirm(m)
	p.work()
}

// work does all that is due.
func (p *past) work() {
	for more := true; more && p.err == nil; {
		if p.workInside(); p.err == nil {
			more, p.err = p.worker.CallOutside(p.ctx)
		}
	}
}

// workInside leaves the participant's steps.
func (p *past) workInside() {
	for more := true; more && p.err == nil; {
		more, p.err = p.worker.Round(p.ctx)
	}
}

func (p *past) correction(m merging.Proposal, reason string) merging.Correction {
	now, err := p.Merges.Get(p.ctx, nightShift, m.ID)
	p.check(err)
	p.pass(20 * time.Minute)
	return merging.Correction{CorrectionID: id.Correction(fmt.Sprint("ticket-", now.Version)), ExpectedVersion: now.Version, Reason: reason}
}

func (p *past) undo(m merging.Proposal) {
	p.must(p.Merges.Undo(p.ctx, nightShift, m.ID, merging.UndoRequest{Correction: p.correction(m, "The customer merged a relative's account by mistake.")}))
}
