package ledger

import (
	"cmp"
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/mask"
	"github.com/onefold/onefold/internal/store"
)

// A Summary is a merged account and who holds it. Its Account is the representative's.
type Summary struct {
	Account
	Running id.Merge
	// Members has the representative first.
	Members  []Member
	Balances []Balance
	Logins   []Login
}

// A Member is one ID of a merged account.
type Member struct {
	ID      id.Account
	Profile account.Profile
}

// Summary finds a merged account by any of its IDs, even a retired one. Its personal data is masked.
func (l *Ledger) Summary(ctx context.Context, caller access.Caller, member id.Account) (Summary, error) {
	o, err := l.summary(ctx, caller, member)
	for i, m := range o.Members {
		o.Members[i].Profile = mask.Profile(m.Profile)
	}
	for i, login := range o.Logins {
		o.Logins[i].Subject = mask.Text(login.Subject)
	}
	return o, err
}

// RevealSummary is Summary with nothing masked, on record.
func (l *Ledger) RevealSummary(ctx context.Context, caller access.Caller, member id.Account) (Summary, error) {
	o, err := l.summary(ctx, caller, member)
	return Disclose(ctx, l, caller.Did("account.reveal", string(o.ID), ""), o, err)
}

func (l *Ledger) summary(ctx context.Context, caller access.Caller, member id.Account) (Summary, error) {
	if err := cmp.Or(caller.May(access.ReadAccounts), id.Check("the account's id", member)); err != nil {
		return Summary{}, err
	}
	return Read(ctx, l, func(tx *Tx) (Summary, error) {
		if _, _, err := tx.Resolve(member); problem.CodeOf(err) == problem.UnknownAccount {
			return Summary{}, err
		}
		representative := tx.Representative(member)
		h := holder{tx, representative, representative.Members()}
		o := Summary{Account: accountOf(representative, representative), Running: representative.Running, Balances: h.balances()}
		for _, member := range h.members {
			tx.Profiles.Want(member)
		}
		for _, member := range h.members {
			known, err := tx.Profile(member)
			if err != nil {
				return Summary{}, err
			}
			o.Members = append(o.Members, Member{member, known})
		}
		for row := range tx.Logins.Scan(store.OwnedLogins.Of(h.members, store.Filter{Owners: h.owners()})) {
			login, err := tx.Reveal(row)
			if err != nil {
				return Summary{}, err
			}
			o.Logins = append(o.Logins, login)
		}
		return o, nil
	})
}

// A Location has the IDs that an order and an event of one name were addressed to, if they exist.
type Location struct{ Order, Event id.Account }

// Locate finds whose an order or an event is.
func (l *Ledger) Locate(ctx context.Context, caller access.Caller, name string) (Location, error) {
	if err := caller.May(access.ReadAccounts); err != nil || id.Check("", name) != nil {
		return Location{}, err
	}
	return Read(ctx, l, func(tx *Tx) (found Location, _ error) {
		tx.Events.Want(id.Event(name))
		if order := tx.Orders.Get(id.Order(name)); order != nil {
			found.Order = order.Origin
		}
		if record := tx.Events.Get(id.Event(name)); record != nil {
			found.Event = record.Origin()
		}
		return found, nil
	})
}
