package console

import (
	"github.com/onefold/onefold/internal/rules/id"
)

const linkPath = home + "/link"

// linkByHand first asks for the account, and then shows the two records side by side.
func (v *visit) linkByHand() (dialog, error) {
	name, err := legacyTicket.Redeem(v.Ledger.Vault, v.query("legacy"), v.Area.Now())
	if err != nil {
		return dialog{}, errNoPage
	}
	to := id.Account(v.URL.Query().Get("account"))
	if to == "" {
		return v.chooseAccount(name)
	}
	pair, err := v.Links.Compare(v.ctx, v.caller, name.System, name.ID, to)
	return dialog{
		Name: "link", Subject: maskedLegacy(name.System, name.ID), Grave: true, Seen: string(pair.Outcome) + " " + pair.Seen,
		Comparison: new(v.compare(pair.Evidence, pair.Current...)),
		Effects:    []phrase{say("link.history", "Account", string(to)), say("link.risk")},
		Back:       with(linkPath, "legacy", v.query("legacy")),
		do: func(o *outcome) error {
			o.next = pathOf(accountsPath, to)
			_, err := v.Links.Link(v.ctx, v.caller, name.System, name.ID, to, o.reason)
			return err
		},
	}, err
}

func (v *visit) chooseAccount(name legacyName) (dialog, error) {
	return dialog{
		Name: "compare", Subject: maskedLegacy(name.System, name.ID), Back: v.searchFor(string(name.ID)),
		Effects: effects("compare", "next"), Inputs: []input{accountInput("link")},
		do: func(o *outcome) error {
			to := v.typedAccount()
			if err := id.Check("account", to); err != nil {
				return err
			}
			o.next = with(linkPath, "legacy", v.query("legacy"), "account", string(to))
			_, err := v.Ledger.Account(v.ctx, v.caller, to)
			return err
		},
	}, nil
}
