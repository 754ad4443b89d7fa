// Package webhook sends the change feed to the company's endpoints, signed by Standard Webhooks.
//
// The feed is the outbox: it is written with the change itself, and each webhook has a place in it.
// A webhook gets its changes one at a time and in order, at least once. None is ever given up.
package webhook

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/store"
)

const webhooks ledger.Systems[Webhook] = "webhook"

// A Webhook is an endpoint, and the types of change that it wants: all, if it names none.
type Webhook struct {
	outbound.Endpoint
	Types []feed.Type `json:"types,omitempty"`
}

func (w Webhook) wants(t feed.Type) bool { return len(w.Types) == 0 || slices.Contains(w.Types, t) }

// Add starts a webhook at the end of the feed, or at its start. One of the same name is replaced,
// keeps its place, and is tried at once. Given no secret it keeps its old one or gets a new one,
// which is returned.
func Add(ctx context.Context, l *ledger.Ledger, caller access.Caller, name string, w Webhook, fromStart bool) (secret string, err error) {
	fresh := outbound.NewSecret()
	err = webhooks.Put(ctx, l, caller, name, func(tx *ledger.Tx, old Webhook) Webhook {
		d := tx.Deliveries.Get(name)
		if d == nil {
			d = &store.Delivery{Webhook: name, Seq: tx.FeedEnd()}
		}
		if fromStart {
			d.Seq = 0
		}
		// A number that no worker holds, even if a webhook of this name was removed a moment ago.
		d.Lease, d.Due, d.Failures, d.Error = max(d.Lease+1, int64(tx.Now)), 0, 0, ""
		tx.Deliveries.Put(d)
		secret = cmp.Or(w.Secret, old.Secret, fresh)
		return Webhook{outbound.Endpoint{URL: w.URL, Secret: secret}, w.Types}
	})
	return secret, err
}

// Remove ends a webhook, and forgets its place.
func Remove(ctx context.Context, l *ledger.Ledger, caller access.Caller, name string) error {
	return webhooks.Remove(ctx, l, caller, name, func(tx *ledger.Tx) { tx.Deliveries.Delete(tx.Deliveries.Get(name)) })
}

// A Status is how a webhook stands, without its secrets.
type Status struct {
	Name, Origin string
	// Behind counts the changes that it has yet to pass, wanted or not.
	Behind   int64
	Failures int
	Error    string
}

// List returns every webhook's status, by name.
func List(ctx context.Context, l *ledger.Ledger, caller access.Caller) ([]Status, error) {
	if err := caller.May(access.ReadChanges); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, l, func(tx *ledger.Tx) (list []Status, err error) {
		all, _, err := webhooks.Load(tx)
		end := tx.FeedEnd()
		for _, name := range slices.Sorted(maps.Keys(all)) {
			d := tx.Deliveries.Get(name)
			list = append(list, Status{name, outbound.Origin(all[name].URL), end - d.Seq, d.Failures, d.Error})
		}
		return list, err
	})
}
