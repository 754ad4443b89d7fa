package proving

import (
	"cmp"
	"context"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/openid"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/proof"
)

var errOtherLogin = problem.New(problem.ProofInvalid, "that login is not one of this account's: sign in with the other one")

// onAccount runs work on one account of a proposal.
func onAccount[T any](ctx context.Context, p *Proofs, caller access.Caller, permission access.Permission, mergeID id.Merge, accountID id.Account,
	work func(*ledger.Tx, *merge.Merge, *account.Account) (T, error),
) (T, error) {
	return write(ctx, p, caller, permission, func(tx *ledger.Tx) (none T, _ error) {
		m, pair, err := merging.ProposalOf(tx, mergeID)
		if err != nil {
			return none, err
		}
		if pair.Find(accountID) == nil {
			return none, merging.NotInMerge(m)
		}
		return work(tx, m, pair.Find(accountID))
	})
}

// SendCode sends a code to an account's verified contact, and says where it went.
func (p *Proofs) SendCode(ctx context.Context, caller access.Caller, mergeID id.Merge, accountID id.Account, channel proof.Channel) (Way, error) {
	return onAccount(ctx, p, caller, access.ActForCustomers, mergeID, accountID, func(tx *ledger.Tx, m *merge.Merge, a *account.Account) (Way, error) {
		if p.Senders[channel] == nil {
			return Way{}, problem.New(problem.NotConfigured, "onefold cannot send on that channel: start it with --smtp-url for email, or --sms-url for sms")
		}
		contacts, err := p.verifiedContacts(tx, a.ID)
		if err != nil {
			return Way{}, err
		}
		at := slices.IndexFunc(contacts, func(c proof.Contact) bool { return c.Channel == channel })
		if at < 0 {
			return Way{}, problem.New(problem.NoContact, "account %q has no verified contact for %s: prove it another way", a.ID, channel)
		}
		way, hash, s := Way{Channel: channel, Masked: contacts[at].Masked()}, merging.ContactFingerprint(tx, contacts[at]), slotOf(tx, caller, a, string(m.ID))
		switch {
		case m.ContactIsSpent(hash, a.ID, tx.Now):
			return Way{}, merge.ErrSharedContact
		case s.waiting().JustSent(hash, tx.Now):
			way.Repeat = true
			return way, nil
		}
		if err := spend(tx, sends(caller, "merge", string(a.ID))); err != nil {
			return Way{}, err
		}
		tx.Record(caller.Did("merge.send_code", string(m.ID), string(a.ID)+" by "+string(channel)))
		return way, p.postCode(s, caller, delivery.MergeCode, contacts[at], s.fill(proof.Code{Contact: hash, Channel: channel}))
	})
}

// CheckCode proves an account by the code that this browser asked for.
func (p *Proofs) CheckCode(ctx context.Context, caller access.Caller, mergeID id.Merge, accountID id.Account, typed string) error {
	_, err := onAccount(ctx, p, caller, access.ActForCustomers, mergeID, accountID, func(tx *ledger.Tx, m *merge.Merge, a *account.Account) (bool, error) {
		code, err := slotOf(tx, caller, a, string(m.ID)).try(typed, func(*proof.Challenge) []charge { return tries(caller, "merge", string(a.ID)) })
		if err != nil {
			return false, err
		}
		if kept, err := merging.HasContact(tx, a.ID, code.Contact); !kept {
			return false, cmp.Or[error](err, verdict{proof.ErrExpiredCode})
		}
		return true, addProof(tx, caller, m, a, merge.Proof{Method: merge.Method(code.Channel), Contact: code.Contact, Browser: caller.Browser})
	})
	return err
}

// SignedIn takes a sign-in as proof of the login, and of its account if the sign-in was fresh and the
// login opens that account. It reports whether the account is proven by it.
func (p *Proofs) SignedIn(ctx context.Context, caller access.Caller, mergeID id.Merge, accountID id.Account, provider logins.Provider, who openid.Identity) (bool, error) {
	return onAccount(ctx, p, caller, access.ActForCustomers, mergeID, accountID, func(tx *ledger.Tx, m *merge.Merge, a *account.Account) (bool, error) {
		login := ownLogin(tx, a, provider, who)
		if login == nil {
			return false, errOtherLogin
		}
		whole := who.Fresh && login.Status == logins.Active
		return whole, addProof(tx, caller, m, a, merge.Proof{Method: merge.ByLogin, Login: login.Fingerprint, LoginOnly: !whole, Browser: caller.Browser})
	})
}

// ownLogin returns the login that signed in, unless it is another account's or was given up.
func ownLogin(tx *ledger.Tx, a *account.Account, provider logins.Provider, who openid.Identity) *logins.Login {
	login := tx.FindLogin(a, tx.LoginFingerprint(event.Credential{Provider: provider, Subject: logins.Subject(who.Subject)}))
	if login == nil || login.Owner != a.ID || login.Status == logins.Dropped {
		return nil
	}
	return login
}

func addProof(tx *ledger.Tx, caller access.Caller, m *merge.Merge, a *account.Account, given merge.Proof) error {
	given.Account, given.Generation, given.At = a.ID, a.Generation, tx.Now
	if err := m.Prove(given, tx.Now); err != nil {
		return err
	}
	tx.Merges.Put(m)
	tx.Record(caller.Did("merge.prove", string(m.ID), string(a.ID)+" by "+string(given.Method)))
	return nil
}
