package proving

import (
	"context"
	"slices"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/proof"
)

// evenPace is the least that naming a legacy account takes. It is far more than the work that differs by
// whether there is one.
const evenPace = 400 * time.Millisecond

// errNotProven is the one answer to a wrong secret, and to an account that is not there.
var errNotProven = problem.New(problem.ProofInvalid, "that does not prove a legacy account: check what was typed, or try another way")

func atEvenPace(ctx context.Context) (wait func()) {
	done := time.After(evenPace)
	return func() {
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
}

// named looks a customer's name for a legacy account up. The limits count by that name, and not by what
// it leads to, so that they tell nothing either.
func (p *Proofs) named(tx *ledger.Tx, c Customer, a *account.Account, name string) (linking.Named, error) {
	system, err := linking.SystemOf(tx, c.System)
	if err == nil {
		err = id.Check("legacy_account", name)
	}
	if err != nil {
		return linking.Named{}, err
	}
	named := p.links.Named(tx, system, name, a)
	named.Name = tx.Vault.Fingerprint(namePurpose, named.Name)
	return named, nil
}

// SendClaimCode sends a code to the exported contact of the legacy account with that ID, mailbox or phone.
// It does all the same if there is none, but for the message. It reports false if it did so a moment ago.
func (p *Proofs) SendClaimCode(ctx context.Context, caller access.Caller, c Customer, name string) (anew bool, _ error) {
	defer atEvenPace(ctx)()
	return onCustomer(ctx, p, caller, c, func(tx *ledger.Tx, a *account.Account) (bool, error) {
		if len(p.Senders) == 0 {
			return false, problem.New(problem.NotConfigured, "onefold cannot send codes: start it with --smtp-url or --sms-url")
		}
		named, err := p.named(tx, c, a, name)
		if err != nil || slotOf(tx, caller, a, "").waiting().JustSent(named.Name, tx.Now) {
			return false, err
		}
		if err := spend(tx, sends(caller, "claim", string(a.ID), named.Name)); err != nil {
			return false, err
		}
		tx.Record(caller.Did("claim.send_code", string(a.ID), ""))
		return true, p.challenge(tx, caller, a, named, false)
	})
}

func (p *Proofs) challenge(tx *ledger.Tx, caller access.Caller, a *account.Account, named linking.Named, afterLogin bool) error {
	code, s := proof.Code{Contact: named.Name, AfterLogin: afterLogin}, slotOf(tx, caller, a, "")
	var to proof.Contact
	for _, found := range named.Accounts {
		for _, contact := range p.reachable(found.Contacts) {
			if to.Address == "" && (named.Channel == "" || named.Channel == contact.Channel) {
				to, code.Channel = contact, contact.Channel
			}
			if contact == to {
				code.Legacy = append(code.Legacy, found.Legacy)
			}
		}
	}
	digits := s.fill(code)
	if to.Address == "" {
		return nil
	}
	return p.postCode(s, caller, delivery.ClaimCode, to, digits)
}

// ClaimByCode claims the legacy account whose code this browser asked for.
func (p *Proofs) ClaimByCode(ctx context.Context, caller access.Caller, c Customer, typed string) (linking.ClaimOutcome, error) {
	return onCustomer(ctx, p, caller, c, func(tx *ledger.Tx, a *account.Account) (linking.ClaimOutcome, error) {
		s := slotOf(tx, caller, a, "")
		code, err := s.try(typed, func(waiting *proof.Challenge) []charge { return tries(caller, "claim", string(a.ID), waiting.Contact) })
		if err != nil {
			return linking.ClaimOutcome{}, err
		}
		proven := linking.Proven{Legacy: code.Legacy, Method: string(code.Channel), Code: code.Channel}
		if code.AfterLogin {
			proven.Method, proven.Code = "login and "+proven.Method, ""
		}
		outcome, err := claim(tx, caller, a, proven)
		spent := tx.Challenges.Get(s.id)
		spent.Outcome = outcome.Outcome
		tx.Challenges.Put(spent)
		return outcome, err
	})
}

// ClaimByPassword claims the legacy account with that ID, mailbox or phone.
func (p *Proofs) ClaimByPassword(ctx context.Context, caller access.Caller, c Customer, name, typed string) (none linking.ClaimOutcome, _ error) {
	defer atEvenPace(ctx)()
	// The try is counted before it is checked, and no lock waits for the check.
	named, err := onCustomer(ctx, p, caller, c, func(tx *ledger.Tx, a *account.Account) (linking.Named, error) {
		named, err := p.named(tx, c, a, name)
		if err != nil {
			return named, err
		}
		tx.Record(caller.Did("claim.try_password", string(a.ID), ""))
		return named, spend(tx, tries(caller, "claim", string(a.ID), named.Name))
	})
	if err != nil {
		return none, err
	}
	matched, err := p.checkPassword(ctx, named, typed)
	if err != nil {
		return none, err
	}
	return onCustomer(ctx, p, caller, c, func(tx *ledger.Tx, a *account.Account) (linking.ClaimOutcome, error) {
		return claim(tx, caller, a, linking.Proven{Legacy: matched, Method: "password"})
	})
}

// checkPassword checks exactly one hash, however many accounts have the name, so that its time tells nothing.
func (p *Proofs) checkPassword(ctx context.Context, named linking.Named, typed string) (matched []link.Legacy, _ error) {
	if err := p.hashing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.hashing.Release(1)
	at := slices.IndexFunc(named.Accounts, func(found linking.Claimable) bool { return found.Password != "" })
	if at < 0 {
		named.Decoy.Matches(typed)
	} else if named.Accounts[at].Password.Matches(typed) {
		matched = []link.Legacy{named.Accounts[at].Legacy}
	}
	return matched, nil
}

// ClaimByLogin claims the legacy account that has a social login. If the sign-in may not have been fresh,
// it sends a code as well, and has no outcome yet.
func (p *Proofs) ClaimByLogin(ctx context.Context, caller access.Caller, c Customer, login contact.Login, fresh bool) (linking.ClaimOutcome, error) {
	return onCustomer(ctx, p, caller, c, func(tx *ledger.Tx, a *account.Account) (none linking.ClaimOutcome, _ error) {
		system, err := linking.SystemOf(tx, c.System)
		if err == nil {
			err = spend(tx, tries(caller, "claim", string(a.ID)))
		}
		if err != nil {
			return none, err
		}
		named := linking.Named{Name: tx.Vault.Fingerprint(namePurpose, string(login)), Accounts: linking.HoldersOfLogin(tx, system, login)}
		proven := linking.Proven{Method: "login", Stale: !fresh}
		for _, found := range named.Accounts {
			if !fresh && len(p.reachable(found.Contacts)) > 0 {
				if err := spend(tx, sends(caller, "claim", string(a.ID), named.Name)); err != nil {
					return none, err
				}
				named.Accounts = []linking.Claimable{found}
				return none, p.challenge(tx, caller, a, named, true)
			}
			proven.Legacy = append(proven.Legacy, found.Legacy)
		}
		return claim(tx, caller, a, proven)
	})
}

func claim(tx *ledger.Tx, caller access.Caller, a *account.Account, proven linking.Proven) (linking.ClaimOutcome, error) {
	outcome, found, err := linking.Claim(tx, caller, a, proven)
	if err == nil && !found {
		err = verdict{errNotProven}
	}
	return outcome, err
}
