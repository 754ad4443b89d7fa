package ledger

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/store"
)

// An ID's events form a chain: its row names the newest, and each names the one before. Both rows
// are written anyway, so the chain costs an event no index entry.

// A PastEvent is an event as a timeline shows it.
type PastEvent struct {
	ID         id.Event           `json:"id"`
	Type       event.Type         `json:"type"`
	AccountID  id.Account         `json:"account_id" doc:"The ID that it was addressed to."`
	At         time.Time          `json:"at" doc:"When it was applied or refused, or since when it is held."`
	Status     event.Status       `json:"status" enum:"applied,held,refused"`
	Reason     problem.Code       `json:"reason,omitempty"`
	AppliedTo  id.Account         `json:"applied_to,omitempty"`
	Generation account.Generation `json:"generation,omitzero"`
}

// Timeline lists the events of all the IDs of a merged account, newest first. A fact that was held
// keeps its place of arrival, and one that was rerouted belongs to its new account.
func (l *Ledger) Timeline(ctx context.Context, caller access.Caller, member id.Account, at PageAt) (Page[PastEvent], error) {
	return readAccount(ctx, l, caller, member, func(h holder) (Page[PastEvent], error) { return h.timeline(at) })
}

func (h holder) timeline(at PageAt) (page Page[PastEvent], _ error) {
	heads, err := h.chainHeads(at.After)
	for len(heads) > 0 && len(page.Items) < at.Limit {
		r := slices.MaxFunc(heads, func(a, b *event.Record) int { return cmp.Compare(a.Tick, b.Tick) })
		page.Items = append(page.Items, PastEvent{r.ID, r.Type, r.Account, r.Tick.UTC(), r.Status, r.Reason, r.AppliedTo, r.Generation})
		if i := slices.Index(heads, r); r.Previous == "" {
			heads = slices.Delete(heads, i, i+1)
		} else {
			heads[i] = h.ChainedEvent(r.Previous, at.Limit)
		}
	}
	page.Next = cursorOfHeads(heads)
	return page, err
}

// chainHeads returns the next event of each member's chain that has one.
func (h holder) chainHeads(after store.Cursor) ([]*event.Record, error) {
	var names []id.Event
	if after == "" {
		for _, member := range h.members {
			h.Accounts.Want(member)
		}
		for _, member := range h.members {
			if last := h.Accounts.Get(member).LastEvent; last != "" {
				names = append(names, last)
			}
		}
	} else if json.Unmarshal([]byte(after), &names) != nil || len(names) > len(h.members) {
		return nil, store.ErrBadCursor
	}
	for _, name := range names {
		if id.Check("cursor", name) != nil {
			return nil, store.ErrBadCursor
		}
		h.Events.Want(name)
	}
	heads := make([]*event.Record, len(names))
	for i, name := range names {
		if heads[i] = h.Events.Get(name); heads[i] == nil || !slices.Contains(h.members, heads[i].Origin()) {
			return nil, store.ErrBadCursor
		}
	}
	return heads, nil
}

func cursorOfHeads(heads []*event.Record) store.Cursor {
	if len(heads) == 0 {
		return ""
	}
	names := make([]id.Event, len(heads))
	for i, head := range heads {
		names[i] = head.ID
	}
	encoded, _ := json.Marshal(names) // checked text always encodes
	return store.Cursor(encoded)
}

const chainPage = 256

// EventsFrom yields an event and those before it in its ID's chain, newest first. Start from an
// account's LastEvent, and go on in a later transaction from a record's Previous. The rows are the
// transaction's own, so under the account's lock they may be changed and Put.
func (tx *Tx) EventsFrom(newest id.Event) iter.Seq[*event.Record] {
	return func(yield func(*event.Record) bool) {
		for next := newest; next != ""; {
			record := tx.ChainedEvent(next, chainPage)
			if next = record.Previous; !yield(record) {
				return
			}
		}
	}
}

// chain makes an event the newest of its origin.
func (tx *Tx) chain(record *event.Record) {
	origin := tx.Accounts.Get(record.Origin())
	record.Previous, origin.LastEvent = origin.LastEvent, record.ID
	tx.Accounts.Put(origin)
	tx.Events.Put(record)
}

// unchain takes a held fact out of its origin's chain, where it is among the newest.
func (tx *Tx) unchain(record *event.Record) {
	tx.Representative(record.Origin()) // its lock guards the chain
	origin := tx.Accounts.Get(record.Origin())
	if origin.LastEvent == record.ID {
		origin.LastEvent = record.Previous
		tx.Accounts.Put(origin)
		return
	}
	for later := range tx.EventsFrom(origin.LastEvent) {
		if later.Previous == record.ID {
			later.Previous = record.Previous
			tx.Events.Put(later)
			return
		}
	}
}
