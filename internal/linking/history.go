package linking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

const maxRereads = 3

var errLinkChanged = problem.New(problem.Unavailable, "the link keeps changing: try again shortly")

// through is disclose for a read that goes through links, which work returns. They are locked while the
// read is recorded, so that once an unlinking has named its readers, there is no other.
func through[T any](ctx context.Context, s *Links, caller access.Caller, action string, work func(*session, *audit.Record) (T, []*link.Link, error)) (none T, err error) {
	if err := caller.May(access.ReadLinks); err != nil {
		return none, err
	}
	for range maxRereads {
		var links []*link.Link
		entry := caller.Did(action, "", "")
		var found T
		if found, err = read(ctx, s, func(tx *session) (found T, err error) {
			found, links, err = work(tx, &entry)
			return found, err
		}); err != nil {
			return none, err
		}
		if err = s.ledger.Submit(ctx, recordRead(entry, links))[0]; err == nil {
			return found, nil
		} else if !errors.Is(err, errLinkChanged) {
			break
		}
	}
	return none, err
}

func recordRead(entry audit.Record, links []*link.Link) ledger.Op {
	return ledger.Op{
		Want: func(tx *ledger.Tx) {
			for _, l := range links {
				if tx.Links.Want(l.Legacy); l.Batch != 0 {
					tx.Batches.Want(l.Batch)
				}
			}
		},
		Run: func(tx *ledger.Tx) error {
			for _, l := range links {
				if now := tx.Links.Get(l.Legacy); tx.StateOf(now) != link.Live || now.Ref() != l.Ref() {
					return errLinkChanged
				}
			}
			for _, l := range links {
				tx.CountRead(l.Ref(), entry.Actor, entry.Role, tx.Now)
			}
			tx.Record(entry)
			return nil
		},
	}
}

// History lists the legacy orders that a merged account sees through its live links, newest first.
func (s *Links) History(ctx context.Context, caller access.Caller, accountID id.Account, at ledger.PageAt) (ledger.Page[LegacyOrder], error) {
	return through(ctx, s, caller, "account.read_history", func(tx *session, entry *audit.Record) (page ledger.Page[LegacyOrder], links []*link.Link, err error) {
		if links, err = tx.linksInUse(accountID); err == nil {
			entry.Subject = string(accountID)
			page, err = tx.history(links, at)
		}
		return page, links, err
	})
}

// LinkHistory is History for one link, with the legacy accounts that count as one with its own.
func (s *Links) LinkHistory(ctx context.Context, caller access.Caller, key link.Key, at ledger.PageAt) (ledger.Page[LegacyOrder], error) {
	return through(ctx, s, caller, "link.read_history", func(tx *session, entry *audit.Record) (page ledger.Page[LegacyOrder], links []*link.Link, err error) {
		if links, err = tx.linksWith(key); err == nil {
			entry.Subject, entry.Note = string(tx.LegacyOf(key)), string(key)
			page, err = tx.history(links, at)
		}
		return page, links, err
	})
}

// linksWith returns the links in use that one account has to the key's legacy person.
func (tx *session) linksWith(key link.Key) ([]*link.Link, error) {
	keyed := tx.findLink(key)
	user := tx.userOf(keyed)
	if user == nil {
		return nil, errUnknownLink
	}
	return slices.DeleteFunc(tx.LiveLinks(user.Members(), tx.ownersOf(user)), func(l *link.Link) bool { return l.Person != keyed.Person }), nil
}

// An openOrder is a stored order, decrypted.
type openOrder struct {
	hash   link.OrderHash
	holder link.Legacy
	link.Order
}

func newestFirst(a, b openOrder) int {
	return cmp.Or(cmp.Compare(b.OrderedAt, a.OrderedAt), cmp.Compare(a.hash, b.hash))
}

// history opens all of the links' orders, since their dates are sealed, and keeps a page's worth.
func (tx *session) history(links []*link.Link, at ledger.PageAt) (page ledger.Page[LegacyOrder], err error) {
	after := openOrder{Order: link.Order{OrderedAt: math.MaxInt64}}
	if at.After != "" {
		seconds, hash, _ := strings.Cut(string(at.After), " ")
		if after.OrderedAt, err = strconv.ParseInt(seconds, 10, 64); err != nil || len(hash) != link.HashLength {
			return page, store.ErrBadCursor
		}
		after.hash = link.OrderHash(hash)
	}
	if len(links) == 0 {
		return page, nil
	}
	var orders []openOrder
	keepPage := func() {
		slices.SortFunc(orders, newestFirst)
		orders = orders[:min(len(orders), at.Limit+1)]
	}
	byHolder, keys := map[link.Legacy]*link.Link{}, map[link.Legacy]link.Key{}
	for _, l := range links {
		byHolder[l.Legacy], keys[l.Legacy] = l, tx.LinkKey(l.Ref())
	}
	tx.EachLegacyOrder(convert(links, func(l *link.Link) link.Legacy { return l.Legacy }), func(row *store.LegacyOrder) {
		if order := (openOrder{row.Hash, row.Holder, tx.openOrder(row)}); newestFirst(after, order) < 0 {
			if orders = append(orders, order); len(orders) > 4*at.Limit {
				keepPage()
			}
		}
	})
	keepPage()
	notes := tx.notesOn(convert(orders, func(o openOrder) link.OrderHash { return o.hash })...)
	return ledger.PageOf(orders, at, func(o openOrder) store.Cursor { return store.Cursor(fmt.Sprint(o.OrderedAt, " ", o.hash)) },
		func(o openOrder) LegacyOrder {
			l := byHolder[o.holder]
			// Notes from an earlier link may be about someone else.
			own := slices.DeleteFunc(notes[o.hash], func(n Note) bool { return keys[tx.LegacyOf(n.LinkKey)] != n.LinkKey })
			return orderView(l.System, o.Order, keys[l.Legacy], own)
		}), nil
}
