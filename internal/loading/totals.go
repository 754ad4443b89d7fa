package loading

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/points"
)

// Totals are the control totals of a load, to compare with the old system's.
type Totals struct {
	Rows map[Type]*RowCounts
	// Wallets and Currencies sum the whole file, whether or not a row was loaded before.
	Wallets    map[points.Wallet]*WalletSums
	Currencies map[string]*OrderSums

	NewAccounts int
	// AlreadyEarned counts the lots left out because a payment had brought in their order's points.
	AlreadyEarned int
}

// RowCounts says what became of the rows of one type. Held ones wait for a merge to end, and
// erased ones are left out.
type RowCounts struct{ Read, New, Before, Held, Erased int }

// WalletSums sums the lots and debts of one wallet.
type WalletSums struct{ Granted, Remaining, Debt big.Int }

// OrderSums sums the orders in one currency.
type OrderSums struct{ Amount, Refunded big.Int }

func newTotals() Totals {
	return Totals{Rows: map[Type]*RowCounts{}, Wallets: map[points.Wallet]*WalletSums{}, Currencies: map[string]*OrderSums{}}
}

func (t *Totals) read(it item) {
	entry(t.Rows, it.of).Read++
	switch data := it.Data.(type) {
	case *event.PastLot:
		sums := entry(t.Wallets, data.Wallet)
		add(&sums.Granted, data.Amount)
		add(&sums.Remaining, data.Remaining)
	case *event.PastDebt:
		add(&entry(t.Wallets, data.Wallet).Debt, data.Amount)
	case *event.PastOrder:
		sums := entry(t.Currencies, data.Currency)
		if add(&sums.Amount, *data.Amount); data.Refunded != nil {
			add(&sums.Refunded, *data.Refunded)
		}
	}
}

func (t *Totals) written(it item, receipt ledger.Receipt) {
	switch counts := entry(t.Rows, it.of); {
	case it.Data == nil:
	case receipt.Status == event.Held:
		counts.Held++
	case receipt.Replayed:
		counts.Before++
	default:
		counts.New++
	}
}

// String counts the rows, for the audit log.
func (t Totals) String() string {
	var parts []string
	for _, of := range Types {
		if counts := t.Rows[of]; counts != nil {
			parts = append(parts, fmt.Sprintf("%s: %d", of, counts.Read))
		}
	}
	return strings.Join(parts, ", ")
}

func entry[K comparable, V any](values map[K]*V, key K) *V {
	if values[key] == nil {
		values[key] = new(V)
	}
	return values[key]
}

func add[T ~int64](sum *big.Int, amount T) { sum.Add(sum, big.NewInt(int64(amount))) }
