package ledger

import (
	"context"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
)

// An Overview is a merged account at a glance. It holds no personal data.
type Overview struct {
	Account
	// IDs starts with the representative.
	IDs          []id.Account `json:"ids"`
	RunningMerge id.Merge     `json:"running_merge,omitempty"`
	LastMerge    id.Merge     `json:"last_merge,omitempty"`
	Points       []Balance    `json:"points"`
	Orders       int64        `json:"orders"`
	Entitlements int64        `json:"entitlements"`
	Coupons      int64        `json:"coupons"`
}

// Overview sums up the merged account that an ID belongs to, as of one moment.
func (l *Ledger) Overview(ctx context.Context, caller access.Caller, member id.Account) (Overview, error) {
	return readAccount(ctx, l, caller, member, func(h holder) (Overview, error) {
		r, owners := h.representative, h.owners()
		held := h.CountHoldings(h.members, owners[:], owners[:])
		return Overview{accountOf(h.Accounts.Get(member), r), h.members, r.Running, r.LastMerge, h.balances(), held.Orders, held.Entitlements, held.Coupons}, nil
	})
}

// balances has the default wallet even if it is empty.
func (h holder) balances() (balances []Balance) {
	wallets := []points.Wallet{points.DefaultWallet}
	for _, owner := range h.owners() {
		for _, total := range h.Accounts.Get(owner).Wallets {
			wallets = append(wallets, total.Wallet)
		}
	}
	slices.Sort(wallets)
	for _, wallet := range slices.Compact(wallets) {
		balances = append(balances, Balance{wallet, h.Balance(h.representative, h.owners(), wallet)})
	}
	return balances
}
