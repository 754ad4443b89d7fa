package ledger

import (
	"iter"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

// Books returns the transaction's rows as the points rules see them.
func (tx *Tx) Books() points.Books { return books{tx} }

// Posting starts a posting for an event, or for none.
func (tx *Tx) Posting(event id.Event) *points.Posting {
	return &points.Posting{Books: tx.Books(), Event: event}
}

type books struct{ tx *Tx }

func (b books) Representative(member id.Account) id.Account { return b.tx.Representative(member).ID }
func (b books) Tick(member id.Account) tick.Time            { return b.tx.Tick(member) }
func (b books) Lot(lot points.LotID) *points.Lot            { return b.tx.Lots.Get(lot) }
func (b books) PutLot(lot *points.Lot)                      { b.tx.Lots.Put(lot) }
func (b books) Use(use points.UseID) *points.Use            { return b.tx.Uses.Get(use) }
func (b books) PutUse(use *points.Use)                      { b.tx.Uses.Put(use) }

func (b books) Total(owner id.Account, wallet points.Wallet) points.Total {
	return b.tx.Accounts.Get(owner).Wallets.Total(wallet)
}

func (b books) AddToTotal(owner id.Account, change points.Total) {
	row := b.tx.Accounts.Get(owner)
	row.Wallets.Add(change)
	b.tx.Accounts.Put(row)
}

// Post sums the entries that one action makes on one lot. An action has a tick of its own, so no
// stored entry is ever changed.
func (b books) Post(entry points.Entry) {
	row := b.tx.Entries.Peek(entry.EntryID)
	if row == nil {
		row = &entry
	} else {
		row.Amount += entry.Amount
	}
	b.tx.Entries.Put(row)
}

func (b books) Live(member id.Account, wallet points.Wallet) iter.Seq[*points.Lot] {
	return b.tx.Lots.Scan(b.tx.liveLots(b.tx.Representative(member), wallet))
}

func (b books) Debts(member id.Account, wallet points.Wallet) iter.Seq[*points.Use] {
	return b.tx.Uses.Scan(walletDebts(b.tx.Representative(member), wallet))
}

func (b books) Repaid(carrier *points.Use, amount points.Amount) {
	if carrier.Kind == points.Carry {
		m := b.tx.Merges.Get(carrier.Merge)
		m.Repay(carrier.Wallet, carrier.Origin, amount)
		b.tx.Merges.Put(m)
	}
}

// liveLots starts after the lots that are due, so that no number of them slows a spend.
func (tx *Tx) liveLots(representative *account.Account, wallet points.Wallet) store.Range[points.LotID, points.Lot] {
	if tx.unexpired == "" {
		tx.unexpired = ExpiringAfter(tx.Now)
	}
	filter := store.Filter{Owners: Only(representative.ID), Wallet: wallet, Tick: tick.Never}
	return store.LiveLots.Of(representative.Members(), filter).From(tx.unexpired)
}

// ExpiringAfter returns the place in a scan by expiry where the lots that outlast the time begin.
func ExpiringAfter(t tick.Time) store.Cursor {
	return store.LiveLots.Cursor(&points.Lot{ExpiresAt: t, LotID: points.LotID{Tick: tick.Never}})
}

func walletDebts(representative *account.Account, wallet points.Wallet) store.Range[points.UseID, points.Use] {
	return store.WalletDebts.Of(representative.Members(), store.Filter{Wallet: wallet})
}

// Bearers returns the IDs that reversing the use can touch: its origin, and whoever carries it.
func (tx *Tx) Bearers(use points.UseID) []id.Account {
	bearers := []id.Account{use.Origin}
	for _, carrier := range tx.Uses.Get(use).Carriers {
		if standIn := tx.Uses.Get(carrier); standIn.Amount > 0 || standIn.Kind == points.Spend {
			bearers = append(bearers, tx.Bearers(carrier)...)
		}
	}
	return bearers
}

// Balance returns what the owners have in a wallet of the merged account, less what they owe.
func (tx *Tx) Balance(representative *account.Account, owners store.Owners, wallet points.Wallet) points.Amount {
	total := tx.Accounts.Get(owners[0]).Wallets.Total(wallet)
	if owners[1] != owners[0] {
		other := tx.Accounts.Get(owners[1]).Wallets.Total(wallet)
		total.Points, total.Debt = total.Points+other.Points, total.Debt+other.Debt
	}
	if total.Points > 0 {
		total.Points -= tx.SumLive(representative.Members(), store.Filter{Owners: owners, Wallet: wallet}, 0, tx.TimeOf(representative))
	}
	return total.Points - total.Debt
}
