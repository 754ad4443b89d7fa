package points

import "slices"

// A Total sums what one ID owns in one wallet. Points still counts lots that are due but not swept.
type Total struct {
	Wallet Wallet `json:"wallet"`
	Points Amount `json:"points,omitzero"`
	Debt   Amount `json:"debt,omitzero"`
}

// Wallets has one total for each wallet in use.
type Wallets []Total

// Total returns the wallet's total, which is zero if it was never used.
func (w Wallets) Total(wallet Wallet) Total {
	if i := w.find(wallet); i >= 0 {
		return w[i]
	}
	return Total{Wallet: wallet}
}

// Add adds change to its wallet's total.
func (w *Wallets) Add(change Total) {
	i := w.find(change.Wallet)
	if i < 0 {
		*w = append(*w, change)
		return
	}
	(*w)[i].Points += change.Points
	(*w)[i].Debt += change.Debt
}

// Admits reports whether points may be granted to the wallet without passing MaxWallets.
func (w Wallets) Admits(wallet Wallet) bool { return len(w) < MaxWallets || w.find(wallet) >= 0 }

// MaxWallets bounds the wallets that grants may open on one account.
const MaxWallets = 100

func (w Wallets) find(wallet Wallet) int {
	return slices.IndexFunc(w, func(t Total) bool { return t.Wallet == wallet })
}
