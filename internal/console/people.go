package console

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/privacy"
	"github.com/onefold/onefold/internal/rules/id"
)

func (v *visit) export() (dialog, error) {
	a, d, err := v.account("export")
	d.Grave, d.Effects = true, effects("export", "everything", "care")
	d.do = func(o *outcome) error {
		person, err := v.Privacy.Export(v.ctx, v.caller, a.Representative, privacy.MaxServedItems)
		if person, err = ledger.Disclose(v.ctx, v.Ledger, v.caller.Did("person.explain_export", string(a.Representative), o.reason), person, err); err != nil {
			return err
		}
		file, err := json.Marshal(person, jsontext.WithIndent("  "))
		o.answer = func() error { return v.Attach("onefold-export.json", "application/json", file) }
		return err
	}
	return d, err
}

// An erasedView has those who may be the same person, and were kept.
type erasedView struct {
	Accounts []id.Account
	// Legacy is masked. Each leads to a search, which is audited.
	Legacy []place
}

func (v *visit) erase() (dialog, error) {
	a, d, err := v.account("erase")
	if err == nil && a.Erased {
		err = errTooLate
	}
	d.Grave, d.Effects = true, effects("erase", "personal", "books", "final")
	if a.Frozen {
		d.Blocked = say("erase.frozen")
	}
	d.do = func(o *outcome) error {
		erased, err := v.Privacy.Erase(v.ctx, v.caller, a.Representative, privacy.ErasureRequest{Reason: o.reason})
		kept := erasedView{Accounts: erased.RelatedAccounts}
		for _, legacy := range erased.DoubtfulLegacyAccounts {
			kept.Legacy = append(kept.Legacy, place{Label: say("plain", "Text", maskedLegacy(legacy.System, legacy.LegacyID)), Href: v.searchFor(string(legacy.LegacyID))})
		}
		// Only this answer names them, and a cookie could not hold them all.
		if len(kept.Accounts)+len(kept.Legacy) > 0 {
			o.answer = func() error {
				return show(v, "erased", heading{Title: say("erase.done"), Up: place{Label: say("account.title", "Account", d.Subject), Href: d.Back}}, kept)
			}
		}
		return err
	}
	return d, err
}
