package proving

import (
	"context"
	"slices"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/store"
)

// An Owner is an account as its proven owner sees it.
type Owner struct {
	AccountID          id.Account
	Name, Email, Phone string
	// Providers are those at which it has a login that was not given up.
	Providers []logins.Provider
	Points    []ledger.Balance
	store.Holdings
	Links int
}

// Owners shows a proposal's accounts, as they were proposed, once both are proven. It is audited.
func (p *Proofs) Owners(ctx context.Context, caller access.Caller, mergeID id.Merge) ([]Owner, error) {
	if err := caller.May(access.ActForCustomers); err != nil {
		return nil, err
	}
	owners, err := ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) (owners []Owner, _ error) {
		m, pair, err := merging.ProposalOf(tx, mergeID)
		if err == nil {
			_, err = m.StandingProofs(pair, caller.Browser, tx.Now)
		}
		if err != nil {
			return nil, err
		}
		for _, a := range pair {
			profile, err := tx.Profile(a.ID)
			if err != nil {
				return nil, err
			}
			owner := Owner{AccountID: a.ID, Name: profile.Name, Email: profile.Email, Phone: profile.Phone}
			own := ledger.Only(a.ID)
			owner.Points, owner.Holdings, owner.Links = balancesOf(tx, a), tx.CountHoldings(a.Members(), own[:], own[:]), len(tx.LiveLinks(a.Members(), own))
			for _, login := range tx.LoginsHeld(a) {
				if login.Owner == a.ID && login.Status != logins.Dropped && !slices.Contains(owner.Providers, login.Provider) {
					owner.Providers = append(owner.Providers, login.Provider)
				}
			}
			owners = append(owners, owner)
		}
		if m.Swapped {
			slices.Reverse(owners)
		}
		return owners, nil
	})
	return ledger.Disclose(ctx, p.ledger, caller.Did("merge.read_profiles", string(mergeID), ""), owners, err)
}

// A Receipt is what a confirmed merge tells the browser that confirmed it.
type Receipt struct {
	// Kept is the target's first contact, masked.
	Kept   string
	At     time.Time
	Undone bool
	// Points and Customer are set for as long as the merge's proofs would be fresh.
	Points   []ledger.Balance
	Customer *Customer
	// Paused lists the providers of the logins that wait to be proven.
	Paused []logins.Provider
}

// Receipt returns nil in any other browser.
func (p *Proofs) Receipt(ctx context.Context, caller access.Caller, mergeID id.Merge) (*Receipt, error) {
	if err := caller.May(access.ActForCustomers); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) (*Receipt, error) {
		m, err := merging.Find(tx, mergeID)
		if err != nil || m.Reservation == nil || !m.WasProvenIn(caller.Browser) {
			return nil, err
		}
		target := tx.Representative(m.Target)
		receipt := &Receipt{At: m.Reservation.At.UTC(), Undone: m.Undo != nil, Paused: p.providersOf(tx, target, logins.Unproven)}
		if m.State == merge.Completed && target.Generation == m.Generation && tx.Now < m.Reservation.At.Add(merge.ProofLife) {
			receipt.Customer = &Customer{Account: m.Target, Since: m.Reservation.At + 1}
			receipt.Points = balancesOf(tx, target)
		}
		receipt.Kept, err = maskedName(tx, m.Target)
		return receipt, err
	})
}

func balancesOf(tx *ledger.Tx, a *account.Account) (balances []ledger.Balance) {
	for _, total := range a.Wallets {
		balances = append(balances, ledger.Balance{Wallet: total.Wallet, Balance: tx.Balance(a, ledger.Only(a.ID), total.Wallet)})
	}
	return balances
}

// maskedName is how a page names an account to someone who may not be its owner.
func maskedName(tx *ledger.Tx, accountID id.Account) (string, error) {
	record, err := tx.ProfileRecord(accountID)
	if record != nil {
		for _, contact := range proof.ContactsOf(&record.Account, false) {
			return contact.Masked(), err
		}
	}
	return "", err
}
