package loading

import (
	"cmp"
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/wire"
)

// With two pages in flight, the rules run on one while the database takes the other.
const pagesInFlight = 2

// queue keeps a row until the whole file has passed.
func (ld *load) queue(it item) error {
	value := wire.Writer{}.Number(int64(it.line)).Text(string(it.of)).Text(string(it.Account))
	if it.Data != nil {
		value = append(value, it.JSON()...)
	}
	ld.queued++
	return ld.missing.Add(it.sortKey(), value)
}

// sortKey leaves an account's rows in the file's order, but for the lots that orders earned, which
// must follow those.
func (it item) sortKey() string {
	if earnedBy(it) != "" {
		return string(it.Account) + "\x00"
	}
	return string(it.Account)
}

func dequeued(value wire.Reader) (it item, err error) {
	it.line = int(value.Number())
	it.of = Type(value.Text())
	if it.Event = (&event.Event{Account: id.Account(value.Text())}); value != "" {
		it.Event, err = event.ParseHeld([]byte(value))
	}
	return it, err
}

// write commits the queued rows, a page at a time.
func (ld *load) write(ctx context.Context) error {
	advance := ld.Progress("loading", int64(ld.queued))
	pages, running := errgroup.WithContext(ctx)
	pages.SetLimit(pagesInFlight)
	var page []item
	var lastAccount id.Account
	var lastDone chan error
	send := func() {
		rows, before, done := page, lastDone, make(chan error, 1)
		continues := rows[0].Account == lastAccount
		page, lastAccount, lastDone = nil, rows[len(rows)-1].Account, done
		pages.Go(func() (err error) {
			defer func() { done <- err }()
			if continues {
				if err := <-before; err != nil {
					return err
				}
			}
			defer advance(len(rows))
			// The ledger reads ahead in bulk only for accounts that exist, so those are made first.
			if err := ld.writePage(running, accountsOf(rows, continues)); err != nil {
				return err
			}
			return ld.writePage(running, rows)
		})
	}
	err := ld.missing.Each(func(value string) error {
		it, err := dequeued(wire.Reader(value))
		if err != nil {
			return err
		}
		// A page ends with an account's last row where it can, so that the next need not wait for it.
		if n := len(page); n == pageRows || n >= pageRows*9/10 && it.Account != page[n-1].Account {
			send()
		}
		page = append(page, it)
		return running.Err()
	})
	if err == nil && len(page) > 0 {
		send()
	}
	return cmp.Or(pages.Wait(), err)
}

// accountsOf returns a row for each account that starts in the page.
func accountsOf(page []item, continues bool) (accounts []item) {
	for i, it := range page {
		if i == 0 && !continues || i > 0 && it.Account != page[i-1].Account {
			accounts = append(accounts, item{Event: &event.Event{Account: it.Account}, of: it.of, line: it.line})
		}
	}
	return accounts
}

func (ld *load) writePage(ctx context.Context, page []item) error {
	events := make([]*event.Event, len(page))
	for i, it := range page {
		events[i] = it.Event
	}
	outcomes, accounts := ld.ledger.BringIn(ctx, events)
	ld.counting.Lock()
	defer ld.counting.Unlock()
	ld.totals.NewAccounts += accounts
	for i, outcome := range outcomes {
		switch {
		case outcome.Err == nil:
			ld.totals.written(page[i], outcome.Receipt)
		case problem.CodeOf(outcome.Err) == problem.ErasedAccount: // since it was checked
			entry(ld.totals.Rows, page[i].of).Erased++
		default:
			return fmt.Errorf("%s:%d: %w", ld.Path, page[i].line, outcome.Err)
		}
	}
	return nil
}
