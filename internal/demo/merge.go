package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/worker"
)

const mergeID id.Merge = "a-into-b"

const (
	payment = `{"id":"E","type":"order.paid","account_id":"A","data":{"order_id":"shoes","amount":50000,"currency":"KRW","points":500}}`
	line    = "  %-38s %-21s %s\n"
)

var caller = access.Caller{Name: "demo", Role: access.Admin}

// A story keeps its first error, so that it reads as a story.
type story struct {
	ctx context.Context
	out io.Writer
	*app.App
	err error
}

func tellMerge(ctx context.Context, out io.Writer, l *ledger.Ledger) error {
	s := &story{ctx: ctx, out: out, App: app.New(l)}
	fmt.Fprintf(out, "\n"+line, "", "", "   A     B  open")
	for _, name := range []id.Account{"A", "B"} {
		_, _, err := s.Links.PutAccount(ctx, caller, name, account.ProfileChange{})
		s.check(err)
	}
	s.send(`{"id":"welcome","type":"points.granted","account_id":"B","data":{"amount":100}}`)
	s.tell("B has a welcome gift of 100 points.", "")

	s.tell("Both are proven; the merge confirmed.", s.confirm())
	s.tell("Payment E reaches A, earning 500.", s.send(payment))
	s.tell("A worker finishes the merge, then E.", s.work())
	s.tell("The payment provider sends E again,", s.send(payment))
	s.tell("and again.", s.send(payment))
	s.tell("The customer spends 400 as B.", s.send(`{"id":"S","type":"points.spent","account_id":"B","data":{"amount":400}}`))

	undo := merging.UndoRequest{Correction: s.correction("undo")}
	for _, text := range []string{"It was a mistake. Support undoes it,", "and clicks twice."} {
		_, err := s.Merges.Undo(ctx, caller, mergeID, undo)
		s.check(err)
		s.tell(text, s.work())
	}
	_, err := s.Merges.Reconcile(ctx, caller, mergeID, merging.ReconcileRequest{Correction: s.correction("collect"), Resolution: merge.Collect})
	s.check(err)
	s.tell("B spent A's points. Support collects.", s.work())
	return s.err
}

func (s *story) check(err error) {
	if s.err == nil {
		s.err = err
	}
}

// tell prints what happened and what onefold answered, beside the books as they now stand.
func (s *story) tell(what, answer string) {
	a, errA := s.Ledger.Points(s.ctx, caller, "A", points.DefaultWallet)
	b, errB := s.Ledger.Points(s.ctx, caller, "B", points.DefaultWallet)
	resolved, err := s.Ledger.Account(s.ctx, caller, "A")
	s.check(errors.Join(errA, errB, err))
	books := fmt.Sprintf("%4d %5d", a.Balance, b.Balance)
	if resolved.Representative != "A" {
		books = fmt.Sprintf("[  %4d  ]", b.Balance)
	}
	if m, err := s.Merges.Get(s.ctx, caller, mergeID); err == nil {
		for _, adjustment := range m.Adjustments {
			if adjustment.State == "open" {
				books += fmt.Sprintf(" %5d", adjustment.Amount)
			}
		}
	}
	if s.err == nil {
		fmt.Fprintf(s.out, line, what, answer, strings.TrimRight(books, " "))
	}
}

func (s *story) send(text string) string {
	e, err := event.Parse([]byte(text))
	if s.check(err); s.err != nil {
		return ""
	}
	outcomes, err := s.Ledger.Send(s.ctx, caller, e)
	if s.check(err); s.err != nil {
		return ""
	}
	s.check(outcomes[0].Err)
	switch receipt := outcomes[0].Receipt; {
	case receipt.Replayed:
		return "replayed"
	case receipt.Status == event.Held:
		return "held: " + string(receipt.Reason)
	default:
		return "applied to " + string(receipt.AppliedTo)
	}
}

func (s *story) confirm() string {
	_, err := s.Merges.Propose(s.ctx, caller, merging.Proposal{ID: mergeID, Source: "A", Target: "B"})
	s.check(err)
	for _, proven := range []id.Account{"A", "B"} {
		_, err := s.Merges.Prove(s.ctx, caller, mergeID, merging.Attestation{AccountID: proven, Method: merge.Attested, AuthenticatedAt: time.Now()})
		s.check(err)
	}
	preview, err := s.Merges.Preview(s.ctx, caller, mergeID)
	s.check(err)
	m, err := s.Merges.Confirm(s.ctx, caller, mergeID, preview.PreviewToken)
	s.check(err)
	return string(m.State)
}

// work lets a worker finish, and returns the merge's state.
func (s *story) work() string {
	s.check(worker.New(s.App).Drain(s.ctx))
	return string(s.merge().State)
}

func (s *story) merge() merging.Merge {
	m, err := s.Merges.Get(s.ctx, caller, mergeID)
	s.check(err)
	return m
}

func (s *story) correction(name id.Correction) merging.Correction {
	return merging.Correction{CorrectionID: name, ExpectedVersion: s.merge().Version, Reason: "the demo"}
}
