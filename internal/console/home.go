package console

import (
	"cmp"
	"context"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/store"
)

// A queue is one kind of thing that needs a person.
type queue struct {
	Name, Href string
	Count      store.Count
	// Tone is how pressing it is to have any.
	Tone string
}

type homeView struct {
	Queues []queue
	Calm   bool
	Chart  chart
	Recent []merging.Merge
}

func (c *console) homeRoutes() { c.handle("GET "+home, access.UseConsole, (*visit).showHome) }

func (v *visit) showHome() error {
	const recentMerges = 6
	if !v.may(access.ReadMerges) {
		return v.Redirect(auditPath)
	}
	queues, err := v.queues()
	if err != nil {
		return err
	}
	first := firstDay(v.Area.Now().In(v.Area.Zone))
	hours, err := v.Ledger.Activity(v.ctx, v.caller, first)
	if err != nil {
		return err
	}
	recent, err := v.Merges.List(v.ctx, v.caller, "", ledger.PageAt{Limit: recentMerges})
	if err != nil {
		return err
	}
	calm := !slices.ContainsFunc(queues, func(q queue) bool { return q.Count > 0 })
	return show(v, "home", heading{Title: say("nav.home")}, homeView{queues, calm, chartOf(first, hours), recent.Items})
}

func (v *visit) queues() (queues []queue, failures error) {
	add := func(name, href, tone string, count func(context.Context, access.Caller) (store.Count, error)) {
		n, err := count(v.ctx, v.caller)
		queues, failures = append(queues, queue{name, href, n, tone}), cmp.Or(failures, err)
	}
	merges := func(name, tone string, state merge.State) {
		add(name, with(mergesPath, "state", string(state)), tone, func(ctx context.Context, caller access.Caller) (store.Count, error) {
			return v.Merges.Count(ctx, caller, state)
		})
	}
	cases := func(name, href, tone string, kind proof.CaseKind) {
		add(name, href, tone, func(ctx context.Context, caller access.Caller) (store.Count, error) {
			return v.Proofs.CountOpen(ctx, caller, kind)
		})
	}
	cases("reports", reportsPath, "bad", proof.Report)
	merges("stalled", "bad", merge.Stalled)
	merges("adjustments", "warn", merge.NeedsReconciliation)
	add("parked", factsPath, "warn", v.Ledger.CountParked)
	cases("approvals", approvalsPath, "info", proof.Voucher)
	add("reviews", reviewsPath, "info", v.Links.CountReviews)
	return queues, failures
}
