package console

import (
	"context"
	"strings"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/words"
)

const approvalsPath, reportsPath = home + "/approvals", home + "/reports"

func (c *console) caseRoutes() {
	c.handle("GET "+approvalsPath, access.VouchForCustomers, func(v *visit) error { return v.showCases("approvals", proof.Voucher) })
	c.handle("GET "+reportsPath, access.VouchForCustomers, func(v *visit) error { return v.showCases("reports", proof.Report) })
	c.dialog(approvalsPath+"/{id}/approve", access.VouchForCustomers, func(v *visit) (dialog, error) {
		return v.endCase("approve", approvalsPath, proof.Voucher, v.Proofs.Approve, "proof", "risk")
	})
	c.dialog(approvalsPath+"/{id}/reject", access.VouchForCustomers, func(v *visit) (dialog, error) {
		return v.endCase("reject", approvalsPath, proof.Voucher, v.Proofs.Reject, "proof")
	})
	c.dialog(reportsPath+"/{id}/close", access.VouchForCustomers, func(v *visit) (dialog, error) {
		return v.endCase("close", reportsPath, proof.Report, v.Proofs.CloseReport, "only", "rest")
	})
	c.dialog(mergesPath+"/{id}/invite", access.ProposeMerges, (*visit).invite)
	c.dialog(mergesPath+"/{id}/vouch", access.VouchForCustomers, (*visit).vouch)
}

type casesView struct {
	Name string
	listing[supportCase]
}

type supportCase struct {
	proving.SupportCase
	Merge merging.Details
	// Own says that the operator wrote the voucher.
	Own     bool
	Buttons []place
}

func (v *visit) showCases(name string, kind proof.CaseKind) error {
	page, err := v.Proofs.OpenCases(v.ctx, v.caller, kind, v.pageAt())
	if err != nil {
		return err
	}
	view := casesView{name, listing[supportCase]{Pager: v.pager(page.Next)}}
	for _, c := range page.Items {
		m, err := v.Merges.Details(v.ctx, v.caller, c.MergeID)
		if err != nil {
			return err
		}
		view.Items = append(view.Items, v.viewCase(c, m))
	}
	return show(v, "cases", heading{Title: say("nav." + name), Lead: say(name + ".lead")}, view)
}

func (v *visit) viewCase(c proving.SupportCase, m merging.Details) supportCase {
	view := supportCase{SupportCase: c, Merge: m, Own: c.Kind == proof.Voucher && c.OpenedBy == v.caller.Name}
	offer := func(label, href, class string) {
		view.Buttons = append(view.Buttons, place{Label: say(label), Href: href, Class: class})
	}
	switch {
	case c.State != proof.Open:
	case c.Kind == proof.Voucher:
		if offer("reject.submit", pathOf(approvalsPath, c.ID)+"/reject", ""); !view.Own && m.State == merge.Proposed {
			offer("approve.submit", pathOf(approvalsPath, c.ID)+"/approve", "primary")
		}
	default:
		if offer("close.submit", pathOf(reportsPath, c.ID)+"/close", ""); !m.Undone {
			side := map[id.Account]string{m.Source: "source", m.Target: "target"}[c.AccountID]
			offer("reports.undo", with(pathOf(mergesPath, m.ID)+"/undo", "victim", side), "primary")
		}
	}
	return view
}

type caseEnding func(context.Context, access.Caller, proof.CaseID, string) (proving.SupportCase, error)

func (v *visit) endCase(name, list string, kind proof.CaseKind, end caseEnding, told ...string) (dialog, error) {
	c, err := v.Proofs.Case(v.ctx, v.caller, kind, named[proof.CaseID](v))
	if err == nil && c.State != proof.Open {
		err = errTooLate
	}
	d := dialog{Name: name, Subject: string(c.AccountID), Grave: true, Back: list, Quote: c.Note, Effects: effects(name, told...)}
	if name == "approve" && c.OpenedBy == v.caller.Name {
		d.Blocked = say("approvals.own")
	}
	d.do = func(o *outcome) error {
		_, err := end(v.ctx, v.caller, c.ID, o.reason)
		return err
	}
	return d, err
}

func (v *visit) invite() (dialog, error) {
	m, d, err := v.merge("invite", merge.Proposed)
	how := input{Name: "how", Kind: "radio", Label: say("invite.how"), Values: []string{"copy"}}
	if len(v.Proofs.Senders) > 0 {
		how.Values = []string{string(v.Language)}
		for _, language := range words.Languages {
			how.Options = append(how.Options, option{Value: string(language), Label: say("invite." + string(language)), Hint: say("invite.send_hint")})
		}
	}
	how.Options = append(how.Options, option{Value: "copy", Label: say("invite.copy"), Hint: say("invite.copy_hint")})
	d.Seen, d.Effects, d.Inputs = "", effects("invite", "link", "harmless"), []input{how}
	d.do = func(o *outcome) error {
		r := proving.InviteRequest{Once: o.once}
		if r.Send = v.Field("how") != "copy"; r.Send {
			r.Language = words.Language(v.Field("how"))
		}
		invitation, err := v.Proofs.Invite(v.ctx, v.caller, m.ID, r)
		if o.Link = invitation.URL; r.Send {
			o.Text = say("invite.sent", "Contacts", strings.Join(invitation.SentTo, ", "))
		}
		return err
	}
	return d, err
}

func (v *visit) vouch() (dialog, error) {
	m, d, err := v.merge("vouch", merge.Proposed)
	d.Grave, d.Asks, d.Effects = true, "vouch", effects("vouch", "when", "second")
	d.Inputs = []input{{Name: "side", Kind: "radio", Label: say("vouch.account"), Options: sides(m)}}
	d.do = func(o *outcome) error {
		_, err := v.Proofs.Vouch(v.ctx, v.caller, m.ID, proving.Voucher{AccountID: sideOf(m, v.Field("side")), Evidence: o.reason})
		return err
	}
	return d, err
}
