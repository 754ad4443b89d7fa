package console

import (
	"fmt"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
)

// merge returns the merge that a dialog is about, which must be in the state if one is given, and the
// beginnings of that dialog.
func (v *visit) merge(name string, state merge.State) (merging.Details, dialog, error) {
	m, err := v.Merges.Details(v.ctx, v.caller, named[id.Merge](v))
	if err == nil && state != "" && m.State != state {
		err = errTooLate
	}
	return m, dialog{Name: name, Subject: string(m.ID), Back: pathOf(mergesPath, m.ID), Seen: fmt.Sprint(m.Version)}, err
}

func (o *outcome) correction(m merging.Details) merging.Correction {
	return merging.Correction{CorrectionID: id.Correction("console-" + o.once), ExpectedVersion: m.Version, Reason: o.reason}
}

func (v *visit) resumeMerge() (dialog, error) {
	m, d, err := v.merge("resume", merge.Stalled)
	d.Effects = effects("resume", "retry", "again")
	d.do = func(*outcome) error {
		_, err := v.Merges.Resume(v.ctx, v.caller, m.ID)
		return err
	}
	return d, err
}

func (v *visit) abandon() (dialog, error) {
	m, d, err := v.merge("abandon", merge.Stalled)
	if err != nil {
		return d, err
	}
	step := stepPhrase(currentStep(m.Steps).Name)
	name, err := v.Say(step.ID, step.Values)
	d.Grave, d.Effects = true, append([]phrase{say("abandon.step", "Step", name)}, effects("abandon", "open")...)
	if !m.Abandonable {
		d.Blocked = say("abandon.needed")
	}
	d.do = func(o *outcome) error {
		_, err := v.Merges.Abandon(v.ctx, v.caller, m.ID, o.correction(m))
		return err
	}
	return d, err
}

func (v *visit) reconcile() (dialog, error) {
	m, d, err := v.merge("reconcile", merge.NeedsReconciliation)
	if err != nil {
		return d, err
	}
	contested, err := v.Merges.ContestedOrders(v.ctx, v.caller, m)
	if d.Grave = true; m.Victim != "" {
		d.Effects = []phrase{say("reconcile.victim", "Account", string(m.Victim))}
	}
	var owed points.Amount
	for _, a := range m.Adjustments {
		if a.State == "open" && a.Asset == merge.Points {
			owed += a.Amount
			d.Effects = append(d.Effects, v.owes(a))
		}
	}
	// A refund can repay a part, which leaves the version as it is.
	d.Seen += fmt.Sprint(" ", openAmounts(m.Adjustments))
	if owed > 0 {
		d.Inputs = append(d.Inputs, v.resolutions(owed))
	}
	d.Effects = append(d.Effects, effects("reconcile", "closes", "unblocks")...)
	for i, order := range contested {
		d.Seen += fmt.Sprintf(" %q %q", order.ID, order.Holder)
		d.Inputs = append(d.Inputs, input{
			Name: fmt.Sprint("order", i), Kind: "radio", Label: say("reconcile.order", "Order", string(order.ID)), Order: &order, Options: takers(m, order),
		})
	}
	d.do = func(o *outcome) error {
		r := merging.ReconcileRequest{Correction: o.correction(m), Resolution: merge.WriteOff, Orders: map[id.Order]id.Account{}}
		if owed > 0 {
			r.Resolution = merge.Resolution(v.Field("resolution"))
		}
		for i, order := range contested {
			if to := sideOf(m, v.Field(fmt.Sprint("order", i))); to != "" && to != order.Holder {
				r.Orders[order.ID] = to
			}
		}
		_, err := v.Merges.Reconcile(v.ctx, v.caller, m.ID, r)
		return err
	}
	return d, err
}

func (v *visit) owes(a merging.Adjustment) phrase {
	p := say("reconcile.owes", "Debtor", string(a.Debtor), "Creditor", string(a.Creditor), "Amount", v.Language.Number(int64(a.Amount)))
	if a.Wallet != points.DefaultWallet {
		p.ID, p.Values["Wallet"] = "reconcile.owes_wallet", string(a.Wallet)
	}
	return p
}

// takers offers the accounts that a contested order can end up with.
func takers(m merging.Details, order merging.ContestedOrder) []option {
	options := sides(m)
	for i, o := range options {
		account := sideOf(m, o.Value)
		if account == m.Victim {
			options[i].Label = say("reconcile.taken_over", "Account", string(account))
		}
		if account == order.Holder {
			options[i].Hint = say("reconcile.stay")
		}
	}
	if order.Holder != m.Source && order.Holder != m.Target {
		options = append(options, option{Value: "stay", Label: say("plain", "Text", string(order.Holder)), Hint: say("reconcile.stay")})
	}
	return options
}

func (v *visit) resolutions(owed points.Amount) input {
	in := input{Name: "resolution", Kind: "radio", Label: say("reconcile.who")}
	for _, r := range []merge.Resolution{merge.Collect, merge.Goodwill, merge.WriteOff} {
		o := option{Value: string(r), Label: say("resolution." + string(r)), Hint: say("reconcile." + string(r))}
		if limit := v.Merges.GoodwillCap; r == merge.Goodwill && owed > limit && !v.may(access.ExceedGoodwill) {
			o.Disabled, o.Hint = true, say("reconcile.over_cap", "Cap", v.Language.Number(int64(limit)))
		}
		in.Options = append(in.Options, o)
	}
	return in
}

// sides offers a merge's two accounts, and sideOf returns the one that was chosen, or "".
func sides(m merging.Details) []option {
	return []option{{Value: "source", Label: say("plain", "Text", string(m.Source))}, {Value: "target", Label: say("plain", "Text", string(m.Target))}}
}

func sideOf(m merging.Details, chosen string) id.Account {
	return map[string]id.Account{"source": m.Source, "target": m.Target}[chosen]
}
