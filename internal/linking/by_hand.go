package linking

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/store"
)

// personOf returns the legacy accounts that count as one with the given one, the survivor first.
func (tx *session) personOf(c *catalog, row *store.LegacyAccount) []*store.LegacyAccount {
	kin := newCircle(tx, &occasion{catalog: c}, row.System)
	kin.admitAll(seeds{legacy: []link.Legacy{row.Hash}}, 0)
	members := convert(kin.legacy, func(m *member) *store.LegacyAccount { return m.LegacyAccount })
	if at := slices.IndexFunc(members, func(m *store.LegacyAccount) bool { return m.Hash == row.Person }); at > 0 {
		members[0], members[at] = members[at], members[0]
	}
	return members
}

// part ends a person's links to the accounts, which are never linked to them automatically again. That
// goes for every ID of a merged account, so that it outlasts an undo. It returns the links that ended.
func (tx *session) part(members []*store.LegacyAccount, accounts ...id.Account) (ended []link.Ref) {
	var refused []id.Account
	for _, account := range accounts {
		refused = append(refused, tx.Representative(account).Members()...)
	}
	for _, m := range members {
		if l := tx.Links.Get(m.Hash); l != nil && slices.Contains(refused, l.Origin) {
			ended = append(ended, l.Ref())
			tx.removeLink(l)
		}
		m.Refused = slices.Compact(slices.Sorted(slices.Values(slices.Concat(m.Refused, refused))))
		tx.LegacyAccounts.Put(m)
	}
	return ended
}

// Link links a legacy account, and those merged with it, by hand. The link is live at once.
func (s *Links) Link(ctx context.Context, caller access.Caller, system link.System, legacyID match.ID, accountID id.Account, reason string) (LegacyAccount, error) {
	if err := cmp.Or(caller.May(access.ReviewLinks), id.Check("account_id", accountID), requireReason(reason)); err != nil {
		return LegacyAccount{}, err
	}
	return write(ctx, s, func(tx *session) (LegacyAccount, error) {
		row, err := tx.findLegacy(system, legacyID)
		if err != nil {
			return LegacyAccount{}, err
		}
		_, representative, err := tx.Resolve(accountID)
		if err != nil {
			return LegacyAccount{}, err
		}
		c := tx.catalog()
		members := tx.personOf(c, row)
		if tx.openLegacy(members[0]).Status == match.Withdrawn {
			return LegacyAccount{}, problem.New(problem.WrongState, "that legacy account was withdrawn, so it cannot be linked: import it as active first, if that is wrong")
		}
		for _, m := range members {
			if l := tx.Links.Get(m.Hash); tx.StateOf(l) == link.Live && tx.Representative(l.Origin) != representative {
				return LegacyAccount{}, problem.New(problem.AlreadyLinked, "that legacy account is linked to another account: unlink it first")
			}
		}
		if err := tx.choose(c, caller, members, accountID, link.ByHand); err != nil {
			return LegacyAccount{}, err
		}
		tx.Record(caller.Did("link.create", string(row.Hash), string(accountID)+": "+reason))
		return tx.viewOf(row), nil
	})
}

// An Unlinking says what an ended link had let people see.
type Unlinking struct {
	AccountID id.Account `json:"account_id" doc:"The account that it was linked to."`
	LinkKeys  []link.Key `json:"link_keys" doc:"Every key that ended: legacy accounts that were merged end together."`
	LinkedAt  time.Time  `json:"linked_at"`
	Readers   []Reader   `json:"readers" doc:"Who read the history while the link stood. The audit log has each read."`
}

// A Reader is a key's holder who has read a history.
type Reader struct {
	Actor   string    `json:"actor"`
	Role    string    `json:"role"`
	Reads   int64     `json:"reads"`
	FirstAt time.Time `json:"first_at"`
	LastAt  time.Time `json:"last_at"`
}

// Unlink ends a link at once. The pair is never linked automatically again.
func (s *Links) Unlink(ctx context.Context, caller access.Caller, key link.Key, reason string) (Unlinking, error) {
	if err := caller.May(access.ReviewLinks); err != nil {
		return Unlinking{}, err
	}
	return write(ctx, s, func(tx *session) (Unlinking, error) {
		l := tx.findLink(key)
		if state := tx.StateOf(l); state == link.Absent || state == link.Reverted {
			return Unlinking{}, errUnknownLink
		}
		c := tx.catalog()
		u := Unlinking{AccountID: tx.Representative(l.Origin).ID, LinkedAt: l.MadeAt.UTC()}
		ended := tx.part(tx.personOf(c, tx.LegacyAccounts.Get(l.Legacy)), u.AccountID)
		u.LinkKeys = convert(ended, tx.LinkKey)
		for _, r := range tx.ReadersOf(ended) {
			u.Readers = append(u.Readers, Reader{r.Actor, r.Role, r.Reads, r.First.UTC(), r.Last.UTC()})
		}
		tx.settle(&occasion{catalog: c}, seeds{legacy: []link.Legacy{l.Legacy}, accounts: []id.Account{u.AccountID}})
		tx.Record(caller.Did("link.remove", string(l.Legacy), string(key)+": "+reason))
		return u, nil
	})
}
