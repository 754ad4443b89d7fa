package privacy

import (
	"cmp"
	"context"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
)

const (
	// MaxServedItems bounds the export that a server builds in memory.
	MaxServedItems = 200_000
	exportPage     = 1000
	exportAction   = "person.export"
)

// A Person is the data of one merged account.
type Person struct {
	ExportedAt time.Time          `json:"exported_at"`
	Profiles   []linking.Evidence `json:"profiles" doc:"One for each ID, the representative first."`
	ledger.Secrets
	LegacyAccounts []linking.LegacyData `json:"legacy_accounts" doc:"Those with a live link."`
	Merges         []PastMerge          `json:"merges"`

	Points       []WalletHistory      `json:"points"`
	Orders       []ledger.Order       `json:"orders"`
	Entitlements []ledger.Entitlement `json:"entitlements"`
	Coupons      []ledger.Coupon      `json:"coupons"`
	Sanctions    []ledger.Sanction    `json:"sanctions"`
	Events       []ledger.StoredEvent `json:"events"`
}

// A PastMerge is a merge that named one of the person's IDs.
type PastMerge struct {
	ID         id.Merge    `json:"id"`
	Source     id.Account  `json:"source"`
	Target     id.Account  `json:"target"`
	State      merge.State `json:"state"`
	ProposedAt time.Time   `json:"proposed_at"`
}

// A WalletHistory is one wallet's balance, and how it came about.
type WalletHistory struct {
	ledger.Balance
	Lots    []ledger.Lot   `json:"lots"`
	Entries []ledger.Entry `json:"entries"`
}

// Export returns a person's data, on record. It refuses one whose lists have more than maxItems.
// The lists are read a page at a time, so events that arrive meanwhile may be in some and not in others.
func (p *Privacy) Export(ctx context.Context, caller access.Caller, member id.Account, maxItems int) (Person, error) {
	if err := cmp.Or(caller.May(access.ExportPeople), id.Check("the account's id", member)); err != nil {
		return Person{}, err
	}
	var wallets []points.Wallet
	before, err := p.ledger.Account(ctx, caller, member)
	if problem.CodeOf(err) == problem.UnknownAccount { // facts may be held for it
		r := &reader{ctx, caller, member, maxItems, nil}
		person := Person{ExportedAt: p.ledger.Now().UTC(), Events: all(r, p.ledger.StoredEvents)}
		return ledger.Disclose(ctx, p.ledger, caller.Did(exportAction, string(member), ""), person, r.err)
	} else if err != nil {
		return Person{}, err
	}
	person, err := ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) (person Person, err error) {
		representative := tx.Representative(member)
		person.ExportedAt, wallets = tx.Now.UTC(), tx.WalletsOf(representative.Members())
		person.Profiles, person.LegacyAccounts = linking.DataOf(tx, representative)
		for _, m := range tx.MergesNaming(representative.Members()...) {
			person.Merges = append(person.Merges, PastMerge{m.ID, m.Source, m.Target, m.State, m.CreatedAt.UTC()})
		}
		person.Secrets, err = tx.SecretsOf(representative)
		return person, err
	})
	l, r := p.ledger, &reader{ctx, caller, member, maxItems, err}
	person.Orders, person.Entitlements, person.Coupons = all(r, l.Orders), all(r, l.Entitlements), all(r, l.Coupons)
	person.Sanctions, person.Events = all(r, l.Sanctions), all(r, l.StoredEvents)
	for _, wallet := range wallets {
		balance, err := l.Points(ctx, caller, member, wallet)
		r.err = cmp.Or(r.err, err)
		person.Points = append(person.Points, WalletHistory{balance, all(r, inWallet(l.Lots, wallet)), all(r, inWallet(l.Entries, wallet))})
	}
	// A merge or an undo meanwhile could have mixed two people's lists.
	after, err := l.Account(ctx, caller, member)
	if r.err = cmp.Or(r.err, err); r.err == nil && after.Generation != before.Generation {
		r.err = ledger.Busy(member)
	}
	return ledger.Disclose(ctx, l, caller.Did(exportAction, string(member), ""), person, r.err)
}

// ExportLegacy returns the data of a legacy account and of those merged with it, on record.
func (p *Privacy) ExportLegacy(ctx context.Context, caller access.Caller, name linking.LegacyName) ([]linking.LegacyData, error) {
	if err := caller.May(access.ExportPeople); err != nil {
		return nil, err
	}
	entry := caller.Did(exportAction, "", "")
	data, err := ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) ([]linking.LegacyData, error) {
		data, subject, err := linking.DataOfLegacy(tx, name)
		entry.Subject = string(subject)
		return data, err
	})
	return ledger.Disclose(ctx, p.ledger, entry, data, err)
}

// A reader reads whole lists, until one fails.
type reader struct {
	ctx    context.Context
	caller access.Caller
	member id.Account
	room   int
	err    error
}

type list[T any] = func(context.Context, access.Caller, id.Account, ledger.PageAt) (ledger.Page[T], error)

func all[T any](r *reader, next list[T]) (items []T) {
	for at := (ledger.PageAt{Limit: exportPage}); r.err == nil; {
		var page ledger.Page[T]
		page, r.err = next(r.ctx, r.caller, r.member, at)
		if items, r.room = append(items, page.Items...), r.room-len(page.Items); r.room < 0 {
			r.err = problem.Invalid(`account %q has too many items to export in one answer: run "onefold privacy export"`, r.member)
		}
		if at.After = page.Next; at.After == "" {
			break
		}
	}
	return items
}

func inWallet[T any](next func(context.Context, access.Caller, id.Account, points.Wallet, ledger.PageAt) (ledger.Page[T], error), wallet points.Wallet) list[T] {
	return func(ctx context.Context, caller access.Caller, member id.Account, at ledger.PageAt) (ledger.Page[T], error) {
		return next(ctx, caller, member, wallet, at)
	}
}
