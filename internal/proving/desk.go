package proving

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/openid"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/match"
)

// A Desk is what the pages show a signed-in customer.
type Desk struct {
	// Known is the account's first contact, masked, so that nobody acts for another's account unawares.
	Known string
	// Paused lists the providers of the logins that wait to be proven.
	Paused []logins.Provider
	// Waiting says that a claim's code can be typed, and AfterLogin that it backs up a sign-in.
	Waiting, AfterLogin bool
	// Claimed is the outcome of the code that this browser typed last.
	Claimed match.Outcome
}

// Desk is refused once the customer may not go on.
func (p *Proofs) Desk(ctx context.Context, caller access.Caller, c Customer) (Desk, error) {
	if err := caller.May(access.ActForCustomers); err != nil {
		return Desk{}, err
	}
	return ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) (desk Desk, _ error) {
		a, err := c.admit(tx)
		if err != nil {
			return desk, err
		}
		s := slotOf(tx, caller, a, "")
		if code := tx.Challenges.Get(s.id); code != nil && tx.Now <= code.Expires {
			desk.Waiting, desk.AfterLogin, desk.Claimed = s.waiting() != nil, code.AfterLogin, code.Outcome
		}
		desk.Paused = p.providersOf(tx, a, logins.Unproven)
		desk.Known, err = maskedName(tx, a.ID)
		return desk, err
	})
}

// ResumeLogin makes active a login that a merge or an undo left unproven. It takes both: a customer who is
// signed in some other way, and a sign-in with that login.
func (p *Proofs) ResumeLogin(ctx context.Context, caller access.Caller, c Customer, provider logins.Provider, who openid.Identity) error {
	_, err := onCustomer(ctx, p, caller, c, func(tx *ledger.Tx, a *account.Account) (bool, error) {
		login := ownLogin(tx, a, provider, who)
		if login == nil {
			return false, errOtherLogin
		}
		if login.Status != logins.Active {
			login.Status = logins.Active
			tx.Logins.Put(login)
			tx.Record(caller.Did("login.prove", string(a.ID), string(provider)))
		}
		return true, nil
	})
	return err
}
