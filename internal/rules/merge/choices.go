package merge

import (
	"maps"
	"slices"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
)

// An Asset is a kind of item that accounts own.
type Asset string

// The built-in assets.
const (
	Points       Asset = "points"
	Debt         Asset = "debt"
	Orders       Asset = "orders"
	Entitlements Asset = "entitlements"
	Coupons      Asset = "coupons"
	Sanctions    Asset = "sanctions"
	Logins       Asset = "logins"
	Links        Asset = "links"
)

// optional lists the assets that a customer may leave behind. The others always come along.
var optional = []Asset{Points, Entitlements, Coupons, Logins, Links}

// Choices is what the customer decided.
type Choices struct {
	Logins      map[logins.Provider]logins.Choice `json:"logins,omitempty" doc:"For each provider that both accounts use, whose login stays: source, target or both."`
	LeaveBehind []Asset                           `json:"leave_behind,omitempty" enum:"points,entitlements,coupons,logins,links"`
}

// Leaves reports whether the asset stays on the source.
func (c Choices) Leaves(asset Asset) bool { return slices.Contains(c.LeaveBehind, asset) }

// Choose replaces the choices that are given, and keeps those that are nil. If representative is the
// source, the two accounts swap roles first, and the earlier choices, made for the other direction,
// are forgotten. Choose reports whether anything changed.
func (m *Merge) Choose(representative id.Account, given Choices) (bool, error) {
	if representative != "" && representative != m.Source && representative != m.Target {
		return false, problem.Invalid("representative is neither account of merge %q: send %q or %q", m.ID, m.Source, m.Target)
	}
	if err := given.check(); err != nil {
		return false, err
	}
	target, before := m.Target, m.Choices
	if representative == m.Source {
		m.Source, m.Target, m.Swapped, m.Choices = m.Target, m.Source, !m.Swapped, Choices{}
	}
	if given.Logins != nil {
		m.Choices.Logins = given.Logins
	}
	if given.LeaveBehind != nil {
		m.Choices.LeaveBehind = slices.Compact(slices.Sorted(slices.Values(given.LeaveBehind)))
	}
	if m.Target == target && maps.Equal(m.Choices.Logins, before.Logins) && slices.Equal(m.Choices.LeaveBehind, before.LeaveBehind) {
		return false, nil
	}
	m.Version++
	return true, nil
}

func (c Choices) check() error {
	if len(c.Logins) > logins.MaxPerAccount {
		return problem.Invalid("logins names %d providers: send at most %d", len(c.Logins), logins.MaxPerAccount)
	}
	for provider, choice := range c.Logins {
		if err := id.Check("a provider in logins", provider); err != nil {
			return err
		}
		if choice != logins.KeepSource && choice != logins.KeepTarget && choice != logins.KeepBoth {
			return problem.Invalid("logins.%s is not a choice: send source, target or both", provider)
		}
	}
	for _, asset := range c.LeaveBehind {
		if !slices.Contains(optional, asset) {
			return problem.Invalid("leave_behind names something that cannot be left: send any of %v", optional)
		}
	}
	return nil
}
