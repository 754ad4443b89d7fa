package ledger

import (
	"cmp"
	"context"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// An Account says who an ID is now.
type Account struct {
	ID                 id.Account         `json:"id"`
	Representative     id.Account         `json:"representative"`
	Generation         account.Generation `json:"generation"`
	State              account.State      `json:"state" enum:"active,merging,merged"`
	SessionsValidAfter time.Time          `json:"sessions_valid_after,omitzero" doc:"Sessions issued until then are revoked."`
	Frozen             bool               `json:"frozen,omitzero"`
	Erased             bool               `json:"erased,omitzero" doc:"Its personal data is gone, and it takes none."`
}

func accountOf(row, representative *account.Account) Account {
	return Account{
		row.ID, representative.ID, representative.Generation, row.State(representative),
		representative.SessionsValidAfter.UTC(), representative.Frozen, row.Erasure != account.Intact,
	}
}

// PutAccountWith makes sure that an account exists, applies the facts that waited for it, and then
// runs an op, all in one commit. It is the ledger's half of linking.Links.PutAccount.
func (l *Ledger) PutAccountWith(ctx context.Context, caller access.Caller, accountID id.Account, then Op) (_ Account, created bool, _ error) {
	if err := cmp.Or(caller.May(access.WriteAccounts), id.Check("the account's id", accountID)); err != nil {
		return Account{}, false, err
	}
	want := func(tx *Tx) {
		if tx.WantRepresentative(accountID); then.Want != nil {
			then.Want(tx)
		}
	}
	put, err := Write(ctx, l, want, func(tx *Tx) (Account, error) {
		created = tx.Ensure(accountID)
		row, representative, err := tx.Resolve(accountID)
		if err != nil {
			return Account{}, err
		}
		tx.Drain(representative)
		return accountOf(row, representative), then.Run(tx)
	})
	return put, created, err
}

// Ensure makes an account known, and reports whether it was not before.
func (tx *Tx) Ensure(accountID id.Account) (created bool) {
	row := tx.Accounts.Get(accountID)
	if row == nil {
		row = account.New(accountID)
	}
	if created = !row.Known; created {
		row.Known = true
		tx.Accounts.Put(row)
	}
	return created
}

// Account looks an ID up.
func (l *Ledger) Account(ctx context.Context, caller access.Caller, accountID id.Account) (Account, error) {
	session, err := l.Session(ctx, caller, accountID, time.Time{})
	return session.Account, err
}

// Profile returns an ID's own profile, on record.
func (l *Ledger) Profile(ctx context.Context, caller access.Caller, accountID id.Account) (account.Profile, error) {
	profile, err := readAccount(ctx, l, caller, accountID, func(h holder) (account.Profile, error) { return h.Profile(accountID) })
	return Disclose(ctx, l, caller.Did("account.read_profile", string(accountID), ""), profile, err)
}

// A Session says whether a token still stands, and whose it is now.
type Session struct {
	Valid bool `json:"valid"`
	Account
}

// Session checks a token that was issued to an ID at the given time.
func (l *Ledger) Session(ctx context.Context, caller access.Caller, accountID id.Account, issuedAt time.Time) (Session, error) {
	// The ID shares a query with others, so it must not be one that the database refuses.
	if err := cmp.Or(caller.May(access.ReadAccounts), id.Check("the account's id", accountID), ctx.Err()); err != nil {
		return Session{}, err
	}
	found := l.resolve(accountID)
	if found.err != nil {
		return Session{}, found.err
	}
	return Session{found.representative.SessionStands(tick.Of(issuedAt)), accountOf(found.row, found.representative)}, nil
}

// SetFrozen freezes a merged account, so that it takes no decisions and starts no merge, or
// unfreezes it.
func (l *Ledger) SetFrozen(ctx context.Context, caller access.Caller, accountID id.Account, frozen bool, reason string) (Account, error) {
	if err := caller.May(access.FreezeAccounts); err != nil {
		return Account{}, err
	}
	return Write(ctx, l, func(tx *Tx) { tx.WantRepresentative(accountID) }, func(tx *Tx) (Account, error) {
		row, representative, err := tx.Resolve(accountID)
		if err != nil {
			return Account{}, err
		}
		tx.SetFrozen(caller, accountID, frozen, reason)
		return accountOf(row, representative), nil
	})
}

// SetFrozen is for a caller who is known to be allowed.
func (tx *Tx) SetFrozen(caller access.Caller, member id.Account, frozen bool, reason string) {
	action := "account.unfreeze"
	if frozen {
		action = "account.freeze"
	}
	if representative := tx.Representative(member); representative.Frozen != frozen {
		representative.Frozen = frozen
		tx.Accounts.Put(representative)
		tx.Record(caller.Did(action, string(member), reason))
	}
}
