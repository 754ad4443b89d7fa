package e2e

import (
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/merge"
)

// A pair is two new accounts, and a record of the points that their events were acknowledged to move.
type pair struct {
	apitest.Client
	source, target, merge, order string

	mu    sync.Mutex
	moved map[string]int64
}

// newPair gives the source an order that earned 100 points and as many lots of 1 as asked, and the
// target 500 points.
func newPair(api apitest.Client, lots int) *pair {
	name := rand.Text()
	p := &pair{Client: api, source: name + "-a", target: name + "-b", merge: name, order: name, moved: map[string]int64{}}
	for _, account := range []string{p.source, p.target} {
		accepted(api, api.Call(http.MethodPut, apitest.AccountPath(account), apitest.JSON{}))
	}
	events := []apitest.JSON{
		p.event(100, p.source, "order.paid", apitest.JSON{"order_id": p.order, "amount": 1000, "currency": "KRW", "points": 100}),
		p.grant(p.target, 500),
	}
	for range lots {
		events = append(events, p.grant(p.source, 1))
	}
	for batch := range slices.Chunk(events, ledger.MaxBatch) {
		api.Call(http.MethodPost, "/v1/events/batch", apitest.JSON{"events": batch}).Expect(http.StatusOK)
	}
	return p
}

// event returns a new event that is to move so many points.
func (p *pair) event(moves int64, account, eventType string, data apitest.JSON) apitest.JSON {
	event := apitest.Event(account, eventType, data)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.moved[event["id"].(string)] = moves
	return event
}

func (p *pair) grant(account string, amount int64) apitest.JSON {
	return p.event(amount, account, "points.granted", apitest.JSON{"amount": amount})
}

// refund raises the order's refunded total by half its amount, which claws back 50 points.
func (p *pair) refund(total int) apitest.JSON {
	return p.event(-50, p.source, "order.refunded", apitest.JSON{"order_id": p.order, "refunded_total": total})
}

// spend spends the target's points once it is not busy, and reports whether there were enough.
func (p *pair) spend(api apitest.Client, amount int64) bool {
	event := p.event(-amount, p.target, "points.spent", apitest.JSON{"amount": amount})
	var answer apitest.Response
	poll(api, "the account takes decisions", func() bool {
		answer = api.Post(event)
		return answer.Code() != "account_busy"
	})
	if answer.Status != http.StatusOK {
		answer.Refused(http.StatusUnprocessableEntity, "insufficient_points")
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.moved, event["id"].(string))
	}
	return answer.Status == http.StatusOK
}

func (p *pair) reserve() { p.Reserve(p.merge, p.source, p.target) }

func (p *pair) undo() { p.Correct(p.merge, "undo", nil).Expect(http.StatusAccepted) }

func (p *pair) await(state merge.State) {
	p.T.Helper()
	poll(p.Client, "merge "+p.merge+" is "+string(state), func() bool { return p.Merge(p.merge).State == state })
}

// expect checks both balances, that the entries sum to them, and that each event has moved exactly
// its points.
func (p *pair) expect(source, target int64) {
	p.T.Helper()
	expectBalance(p.Client, p.source, source)
	entries := expectBalance(p.Client, p.target, target)
	if string(p.Account(p.source).Representative) == p.source {
		entries = append(entries, entriesOf(p.Client, p.source, "points")...)
	}
	moved := map[string]int64{}
	for _, entry := range entries {
		if entry.EventID != "" && entry.Kind != "adjustment" {
			moved[string(entry.EventID)] += int64(entry.Amount)
		}
	}
	if !maps.Equal(moved, p.moved) {
		p.T.Errorf("the events of %s moved %.2000v, want %.2000v", p.merge, moved, p.moved)
	}
}

// expectJournal checks that so many items were moved, and as many returned, each once.
func (p *pair) expectJournal(items int) {
	p.T.Helper()
	seen, counts := map[merging.Item]bool{}, map[merge.Action]int{}
	for _, item := range apitest.All[merging.Item](p.Client, apitest.MergePath(p.merge)+"/items", 1000) {
		if counts[item.Action]++; seen[item] {
			p.T.Fatalf("the journal has %+v twice", item)
		}
		seen[item] = true
	}
	if counts[merge.Moved] != items || counts[merge.Returned] != items {
		p.T.Errorf("the journal has %v, want %d moved and returned", counts, items)
	}
}

func expectBalance(api apitest.Client, account string, want int64) []ledger.Entry {
	api.T.Helper()
	entries := entriesOf(api, account, "points")
	if balance, sum := api.Balance(account), sumOf(entries); balance != want || sum != want {
		api.T.Errorf("%s has %d points and entries that sum to %d, want %d", account, balance, sum, want)
	}
	return entries
}

func entriesOf(api apitest.Client, account, wallet string) []ledger.Entry {
	api.T.Helper()
	return apitest.All[ledger.Entry](api, apitest.AccountPath(account)+"/points/entries?wallet="+wallet, 1000)
}

func sumOf(entries []ledger.Entry) (sum int64) {
	for _, entry := range entries {
		sum += int64(entry.Amount)
	}
	return sum
}

// accepted fails the test unless the answer is a success, of whatever kind.
func accepted(api apitest.Client, answer apitest.Response) {
	api.T.Helper()
	if answer.Status/100 != 2 {
		answer.Expect(http.StatusOK)
	}
}

// poll is eventually for a question that costs a request: it asks ever less often.
func poll(api apitest.Client, what string, done func() bool) {
	api.T.Helper()
	var pause time.Duration
	eventually(api.T, what, func() bool {
		time.Sleep(pause)
		pause = min(pause+5*time.Millisecond, 200*time.Millisecond)
		return done()
	})
}

// together runs the functions at the same moment, and waits for all.
func together(functions ...func()) {
	start := make(chan struct{})
	var done sync.WaitGroup
	for _, f := range functions {
		done.Go(func() { <-start; f() })
	}
	close(start)
	done.Wait()
}
