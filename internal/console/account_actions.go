package console

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/id"
)

// account returns the account that a dialog is about, and the beginnings of that dialog.
func (v *visit) account(name string) (ledger.Account, dialog, error) {
	a, err := v.Ledger.Account(v.ctx, v.caller, named[id.Account](v))
	return a, dialog{
		Name: name, Subject: string(a.Representative), Back: pathOf(accountsPath, a.Representative),
		Seen: fmt.Sprint(a.Generation, a.Frozen),
	}, err
}

func (v *visit) startMerge() (dialog, error) {
	a, d, err := v.account("start")
	d.Effects = effects("start", "proposal", "customer")
	d.Inputs = []input{accountInput("start"), {
		Name: "stays", Kind: "radio", Label: say("start.stays"), Values: []string{"this"},
		Options: []option{{Value: "this", Label: say("start.this", "Account", d.Subject)}, {Value: "that", Label: say("start.that")}},
	}}
	d.do = func(o *outcome) error {
		p := merging.Proposal{ID: id.Merge("mg_" + o.once), Source: v.typedAccount(), Target: a.Representative}
		if v.Field("stays") == "that" {
			p.Source, p.Target = p.Target, p.Source
		}
		o.next = pathOf(mergesPath, p.ID)
		_, err := v.Merges.Propose(v.ctx, v.caller, p)
		return err
	}
	return d, err
}

func (v *visit) freeze(name string, frozen bool) (dialog, error) {
	a, d, err := v.account(name)
	if err == nil && a.Frozen == frozen {
		err = errTooLate
	}
	if err != nil {
		return d, err
	}
	freeze, err := v.Proofs.FreezeOf(v.ctx, v.caller, a.Representative)
	d.Freeze, d.Seen = &freeze, fmt.Sprint(d.Seen, " ", freeze.Record)
	for _, report := range freeze.Reports {
		d.Seen += " " + string(report.ID)
	}
	d.Grave, d.Effects = true, effects(name, "decisions", "facts")
	d.do = func(o *outcome) error {
		_, err := v.Ledger.SetFrozen(v.ctx, v.caller, a.Representative, frozen, o.reason)
		return err
	}
	return d, err
}

func (v *visit) unlink() (dialog, error) {
	const maxLinks = 1000
	a, d, err := v.account("unlink")
	if err != nil {
		return d, err
	}
	links, err := v.Links.LinksOf(v.ctx, v.caller, a.Representative, ledger.PageAt{Limit: maxLinks})
	at := slices.IndexFunc(links.Items, func(l linking.LegacyAccount) bool { return string(l.LinkKey) == v.query("key") })
	if at < 0 {
		return d, cmp.Or(err, error(errTooLate))
	}
	l := links.Items[at]
	pair, err := v.Links.Compare(v.ctx, v.caller, l.System, l.LegacyID, a.Representative)
	if err != nil {
		return d, err
	}
	d.Legacy = &foundLegacy{LegacyAccount: l, Profile: maskedProfile(pair.Evidence)}
	d.Grave, d.Subject = true, maskedLegacy(l.System, l.LegacyID)
	d.Effects = append([]phrase{say("unlink.history", "Account", string(a.Representative))}, effects("unlink", "key", "never")...)
	d.do = func(o *outcome) error {
		ended, err := v.Links.Unlink(v.ctx, v.caller, l.LinkKey, o.reason)
		var reads int64
		for _, reader := range ended.Readers {
			reads += reader.Reads
		}
		o.Text = say("unlink.done", "Reads", v.Language.Number(reads))
		return err
	}
	return d, nil
}
