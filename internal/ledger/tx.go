package ledger

import (
	"time"

	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

// A Tx is what an op works with.
type Tx struct {
	*store.Tx
	Vault *vault.Vault
	// Now is the wall clock when the transaction began.
	Now tick.Time

	retention time.Duration
	audited   []audit.Record
	announced []feed.Change
	held      int64
	unexpired store.Cursor
	// leaveHolds keeps ops from applying held facts on their way. drained is set when one does.
	leaveHolds bool
	drained    *bool
}

func (l *Ledger) newTx(rows *store.Tx) *Tx {
	return &Tx{Tx: rows, Vault: l.Vault, Now: l.Now(), retention: l.config.Retention, drained: new(bool)}
}

// Record adds an entry to the audit log, if the op succeeds.
func (tx *Tx) Record(entry audit.Record) { tx.audited = append(tx.audited, entry) }

// Resolve returns a known account and its representative.
func (tx *Tx) Resolve(member id.Account) (row, representative *account.Account, err error) {
	if row = tx.Accounts.Get(member); row == nil || !row.Known {
		return nil, nil, unknownAccount(member)
	}
	if row.Retired(tx.Now, tx.retention) {
		return nil, nil, retiredAccount(member)
	}
	return row, tx.Representative(member), nil
}

// Tick advances the clock of the merged account that the ID belongs to.
func (tx *Tx) Tick(member id.Account) tick.Time {
	representative := tx.Representative(member)
	tx.Accounts.Put(representative)
	return representative.Tick(tx.Now)
}

// TimeOf returns the present as the merged account sees it, which is never before its last write.
func (tx *Tx) TimeOf(representative *account.Account) tick.Time {
	return max(tx.Now, representative.Clock)
}

// Only returns the owners that count for an account whose assets are at rest.
func Only(owner id.Account) store.Owners { return store.Owners{owner, owner} }

func unknownAccount(account id.Account) *problem.Problem {
	return problem.New(problem.UnknownAccount, "account %q is not known: create it with PUT /v1/accounts/{id}", account)
}

func retiredAccount(account id.Account) *problem.Problem {
	return problem.New(problem.RetiredAccount, "%q was merged away longer ago than old IDs are kept: use the account's present ID", account)
}

// Busy refuses what cannot be done while the account's assets move.
func Busy(account id.Account) *problem.Problem {
	return problem.New(problem.AccountBusy, "account %q is being merged or unmerged: try again shortly", account)
}
