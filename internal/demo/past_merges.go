package demo

import (
	"fmt"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/proof"
)

// Regular is a customer who has brought three other accounts home, and has something of every kind.
const Regular id.Account = "u_1000"

func (p *past) firstHomecoming() {
	p.post(Regular, "login.added", `{"provider":"kakao","subject":"3141592653"}`)
	p.post(Regular, "coupon.granted", `{"code":"WELCOME10"}`)
	p.pay(Regular, 64_000)
	oldest, older := p.customer(1000), p.customer(1000)
	p.merge(p.proposal(oldest, older))
	p.merge(p.proposal(older, Regular))
}

func (p *past) pardoned() {
	p.post(Regular, "sanction.imposed", `{"sanction_id":"review-spam","kind":"ban"}`)
	p.post(Regular, "sanction.lifted", `{"sanction_id":"review-spam"}`)
	p.post(Regular, "points.spent", `{"amount":300}`)
}

// lastHomecoming leaves a merge whose undo has something to return, to compensate and to leave open.
func (p *past) lastHomecoming() {
	source := p.customer(1000)
	p.post(source, "order.paid", fmt.Sprintf(`{"order_id":"ORD-PLUS","amount":390000,"currency":"KRW","products":["Plus membership"],"points":3900,"points_expire_at":%q}`,
		p.now().Add(90*day).Format(time.RFC3339)))
	p.post(source, "coupon.granted", `{"code":"WELCOME10"}`)
	p.post(source, "login.added", `{"provider":"naver","subject":"2718281828"}`)
	p.confirm(p.proposal(source, Regular))
	p.pay(source, 27_000)
	p.work()
	p.post(Regular, "points.spent", `{"amount":3500}`)
	p.post(source, "order.refunded", `{"order_id":"ORD-PLUS","refunded_total":10000}`)
}

// overspent returns a merge that was undone after its target had spent the points of both.
func (p *past) overspent() merging.Proposal {
	m := p.pair()
	p.merge(m)
	joint, err := p.Ledger.Points(p.ctx, backend, m.Target, points.DefaultWallet)
	p.check(err)
	p.post(m.Target, "points.spent", fmt.Sprintf(`{"amount":%d}`, joint.Balance-20))
	p.undo(m)
	p.work()
	return m
}

func (p *past) unreconciled() {
	p.overspent()
	p.overspent()
}

func (p *past) reconciled() {
	m := p.overspent()
	p.must(p.Merges.Reconcile(p.ctx, nightShift, m.ID, merging.ReconcileRequest{Correction: p.correction(m, "A small amount, and our mistake."), Resolution: merge.Goodwill}))
}

func (p *past) undone() {
	m := p.pair()
	p.merge(m)
	p.undo(m)
	p.work()
}

func (p *past) cancelled() {
	m := p.pair()
	p.confirm(m)
	p.undo(m)
}

// reported has a customer follow the "this wasn't me" link that they were sent.
func (p *past) reported() {
	var mail inbox
	p.Proofs.Senders = map[proof.Channel]delivery.Sender{proof.Email: &mail}
	m := p.pair()
	p.merge(m)
	p.check(p.Proofs.SendAll(p.ctx))
	p.Proofs.Senders = nil
	p.pay(m.Target, 249_000)
	for _, notice := range mail.newestFirst()[:min(1, len(mail.newestFirst()))] {
		customer := access.Caller{Name: "customer", Role: access.Customer}
		p.check(p.Proofs.Report(p.ctx, customer, strings.TrimPrefix(notice.Link, proving.ReportPath), "통합을 신청한 적이 없는데 로그아웃되었습니다. 확인 부탁드립니다."))
	}
}

func (p *past) vouched() {
	m := p.pair()
	p.must(p.Merges.Propose(p.ctx, nightShift, m))
	p.must(p.Proofs.Vouch(p.ctx, nightShift, m.ID, proving.Voucher{
		AccountID: m.Source, Evidence: "퇴사한 회사의 메일이라 수신 불가. 최근 주문번호와 배송지, 결제 카드 끝 네 자리를 통화로 확인했습니다.",
	}))
}

// stalled has the wishlist go down, and come back only after the merge has given up.
func (p *past) stalled() {
	m := p.pair()
	p.confirm(m)
	p.wishlist.treat(m.ID, down)
	for range merge.MaxFailures {
		p.work()
		p.pass(time.Minute)
	}
	p.wishlist.treat(m.ID, well)
}

// underWay leaves a merge and an undo that take the wishlist about an hour.
func (p *past) underWay() {
	back, forth := p.pair(), p.pair()
	p.merge(back)
	p.undo(back)
	p.confirm(forth)
	p.wishlist.treat(back.ID, slow)
	p.wishlist.treat(forth.ID, slow)
	p.workInside()
}
