package proving

import (
	"context"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/proof"
)

// A Checklist is how a proposal's proofs stand. It shows nothing that an invitation's finder could use.
type Checklist struct {
	Accounts []Check `json:"accounts" doc:"As they were proposed: the source, then the target."`
	// Bystander says that both are proven, but neither in this browser.
	Bystander bool `json:"-"`
}

// A Check is whether one account is proven, and how it could be.
type Check struct {
	AccountID id.Account   `json:"account_id"`
	Proven    bool         `json:"proven"`
	Method    merge.Method `json:"method,omitempty" enum:"attested,email,sms,login,operator"`
	// Known is the account's first verified contact, by which the customer can tell the two apart.
	Known string `json:"-"`

	Contacts []Way             `json:"contacts" doc:"Where a code can go."`
	Shared   bool              `json:"shared,omitzero" doc:"A contact is left out, because the other account has it too and needs it."`
	Logins   []logins.Provider `json:"logins" doc:"The configured providers at which it has an active login."`
	// NeedsCode says that a login was shown, but not that the sign-in was fresh.
	NeedsCode bool `json:"-"`
	// Waiting is where this browser's code went, while that can be typed.
	Waiting *Way `json:"-"`
}

// A Way is a contact, masked.
type Way struct {
	Channel proof.Channel `json:"channel" enum:"email,sms"`
	Masked  string        `json:"masked"`
	// Repeat says that no code was sent, because one went there a moment ago.
	Repeat bool `json:"-"`
}

// Proven reports whether both accounts are.
func (c Checklist) Proven() bool {
	return !slices.ContainsFunc(c.Accounts, func(check Check) bool { return !check.Proven })
}

// Checklist shows a proposal's proofs as they count in the caller's browser.
func (p *Proofs) Checklist(ctx context.Context, caller access.Caller, mergeID id.Merge) (Checklist, error) {
	if err := caller.May(access.ReadMerges); err != nil {
		return Checklist{}, err
	}
	return ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) (list Checklist, _ error) {
		m, pair, err := merging.ProposalOf(tx, mergeID)
		if err != nil {
			return list, err
		}
		if m.Swapped {
			slices.Reverse(pair[:])
		}
		var contacts [2][]proof.Contact
		standing := m.Standing(pair, caller.Browser, tx.Now)
		list.Bystander = standing.Bystander
		for i, a := range pair {
			if contacts[i], err = p.verifiedContacts(tx, a.ID); err != nil {
				return list, err
			}
			check := Check{AccountID: a.ID, Proven: !slices.Contains(standing.Unproven, a.ID), Logins: p.providersOf(tx, a, logins.Active)}
			for _, given := range standing.Proofs {
				if given.Account != a.ID {
					continue
				}
				if check.NeedsCode = check.NeedsCode || given.LoginOnly; check.Proven && !given.LoginOnly {
					check.Method = given.Method
				}
			}
			list.Accounts = append(list.Accounts, check)
		}
		for i, a := range pair {
			own, other := &list.Accounts[i], list.Accounts[1-i]
			waiting := slotOf(tx, caller, a, string(m.ID)).waiting()
			for _, contact := range contacts[i] {
				way, hash := Way{Channel: contact.Channel, Masked: contact.Masked()}, merging.ContactFingerprint(tx, contact)
				if own.Known == "" {
					own.Known = way.Masked
				}
				// The other account's only way is kept for it, if this one has another.
				kept := !other.Proven && len(contacts[i]) > 1 && slices.Equal(contacts[1-i], []proof.Contact{contact})
				if kept || m.ContactIsSpent(hash, a.ID, tx.Now) {
					own.Shared = true
					continue
				}
				if own.Contacts = append(own.Contacts, way); waiting != nil && waiting.Contact == hash {
					own.Waiting = &way
				}
			}
		}
		return list, nil
	})
}

// providersOf lists the configured providers at which the account has a login with that status.
func (p *Proofs) providersOf(tx *ledger.Tx, a *account.Account, status logins.Status) (providers []logins.Provider) {
	for _, login := range tx.LoginsHeld(a) {
		if login.Owner == a.ID && login.Status == status && p.Provider(login.Provider) != nil && !slices.Contains(providers, login.Provider) {
			providers = append(providers, login.Provider)
		}
	}
	return providers
}
