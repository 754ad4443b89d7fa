package e2e

import (
	"crypto/rand"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/merge"
)

const raceRounds = 8

// race runs rounds of a race between two servers that share a database.
func race(t *testing.T, round func(t *testing.T, one, two apitest.Client, n int)) {
	eachSite(t, func(t *testing.T, s *site) {
		one, two := s.serve().Client, s.serve().Client
		for n := 0; n < raceRounds && !t.Failed(); n++ {
			one, two = two, one
			round(t, one, two, n)
		}
		s.verify()
	})
}

func TestMergesRaceForAnAccount(t *testing.T) {
	rivals := [][]string{{"AB", "BC"}, {"AB", "CA"}, {"AB", "BA"}, {"AB", "BC", "CA", "BA"}}
	race(t, func(t *testing.T, one, two apitest.Client, n int) {
		prefix, points := rand.Text(), map[string]int64{"A": 1, "B": 10, "C": 100}
		for name, amount := range points {
			one.Create(prefix + name)
			one.Apply(prefix+name, "points.granted", apitest.JSON{"amount": amount})
		}
		merges := rivals[n%len(rivals)]
		answers, confirms := make([]apitest.Response, len(merges)), make([]func(), len(merges))
		for i, m := range merges {
			api := []apitest.Client{one, two}[i%2]
			api.Propose(prefix+m, prefix+m[:1], prefix+m[1:])
			preview := api.Preview(prefix + m)
			confirms[i] = func() { answers[i] = api.Confirm(prefix+m, preview) }
		}
		together(confirms...)

		winners := 0
		for i, m := range merges {
			if answers[i].Status == http.StatusAccepted {
				winners++
				poll(one, "the winner completes", func() bool { return one.Merge(prefix+m).State == merge.Completed })
				sum := points[m[:1]] + points[m[1:]]
				points[m[:1]], points[m[1:]] = sum, sum
			} else if !slices.Contains([]string{"account_busy", "already_merged", "same_account", "proof_required", "preview_stale"}, answers[i].Code()) {
				t.Errorf("%s lost with %s", m, answers[i].Body)
			}
		}
		if winners != 1 {
			t.Errorf("%d of %v won", winners, merges)
		}
		for name, want := range points {
			expectBalance(two, prefix+name, want)
		}
	})
}

func TestCancelRacesCompletion(t *testing.T) {
	race(t, func(t *testing.T, one, two apitest.Client, _ int) {
		p := newPair(one, 3)
		p.Propose(p.merge, p.source, p.target)
		preview, proposed := p.Preview(p.merge), p.Merge(p.merge).Version
		cancel := p.Correction(p.merge, apitest.JSON{"expected_version": proposed + 1})
		var answer apitest.Response
		together(func() { one.Confirm(p.merge, preview).Expect(http.StatusAccepted) }, func() {
			// The confirmation wakes its server's worker, so the cancel keeps trying until then.
			for early := true; early && !t.Failed(); {
				early = two.Merge(p.merge).Version == proposed
				answer = two.Call(http.MethodPost, apitest.MergePath(p.merge)+"/undo", cancel)
				early = answer.Status != http.StatusAccepted && early
			}
		})
		if answer.Status == http.StatusAccepted {
			p.await(merge.Cancelled)
			p.expect(103, 500)
			p.expectJournal(0)
		} else {
			answer.Refused(http.StatusConflict, "version_conflict")
			p.await(merge.Completed)
			p.expect(603, 603)
		}
	})
}

func TestSpendsRefundsAndExpiryRaceATransferAndAnUndo(t *testing.T) {
	race(t, func(t *testing.T, one, two apitest.Client, _ int) {
		p := newPair(one, 0)
		p.Propose(p.merge, p.source, p.target)
		// Lots fall due all through the round, in a wallet of their own so that no spend takes them.
		var expiring []apitest.JSON
		for i := range 20 {
			due := time.Now().Add(time.Duration(i) * 5 * time.Millisecond)
			expiring = append(expiring, apitest.Event(p.source, "points.granted", apitest.JSON{"amount": 1, "wallet": "miles", "expires_at": due}))
		}
		one.Call(http.MethodPost, "/v1/events/batch", apitest.JSON{"events": expiring}).Expect(http.StatusOK)

		preview := p.Preview(p.merge)
		var first, second bool
		together(
			func() { one.Confirm(p.merge, preview).Expect(http.StatusAccepted) },
			func() { first = p.spend(one, 400) },
			func() { second = p.spend(two, 400) },
			func() { accepted(two, two.Post(p.refund(500))) })
		if first == second {
			t.Errorf("of two spends of 400 from 550, the first was applied: %t, and the second: %t", first, second)
		}
		p.await(merge.Completed)
		p.expect(150, 150)

		together(p.undo, func() { p.spend(two, 60) }, func() { accepted(two, two.Post(p.refund(1000))) })
		p.await(merge.Reverted)
		p.expect(0, 40)
		poll(one, "every lot has expired, once", func() bool { return sumOf(entriesOf(one, p.source, "miles")) == 0 })
		if ours, theirs := entriesOf(one, p.source, "miles"), entriesOf(one, p.target, "miles"); len(ours) != 2*len(expiring) || len(theirs) > 0 {
			t.Errorf("the source has the entries %+v and the target %+v, want a grant and an expiry of each lot on the source", ours, theirs)
		}
	})
}

func TestTwoAccountsRaceForOneEventOrderOrLogin(t *testing.T) {
	race(t, func(t *testing.T, one, two apitest.Client, _ int) {
		name := rand.Text()
		a, b := name+"-a", name+"-b"
		one.Create(a, b)
		// contest sends an event to both accounts, and returns the answer that is not 200, if any.
		contest := func(sameID bool, eventType string, data apitest.JSON) (loser string, answer apitest.Response) {
			toA, toB := apitest.Event(a, eventType, data), apitest.Event(b, eventType, data)
			if sameID {
				toB["id"] = toA["id"]
			}
			var ofA, ofB apitest.Response
			together(func() { ofA = one.Post(toA) }, func() { ofB = two.Post(toB) })
			if ofA.Status == http.StatusOK {
				return b, ofB
			}
			ofB.Expect(http.StatusOK)
			return a, ofA
		}
		want := map[string]int64{a: 7, b: 7}
		loser, answer := contest(true, "points.granted", apitest.JSON{"amount": 7})
		answer.Refused(http.StatusConflict, "event_conflict")
		want[loser] = 0

		_, answer = contest(false, "order.paid", apitest.JSON{"order_id": name, "amount": 1000, "currency": "KRW", "points": 100})
		answer.Expect(http.StatusOK)
		loser, answer = contest(false, "login.added", apitest.JSON{"provider": "kakao", "subject": name})
		answer.Refused(http.StatusUnprocessableEntity, "login_taken")

		orders := 0
		for account, points := range want {
			count := func(list string) int {
				return len(apitest.All[apitest.JSON](one, apitest.AccountPath(account)+list, 10))
			}
			orders += count("/orders")
			expectBalance(two, account, points+100*int64(count("/orders")))
			if logins := count("/logins"); (logins == 0) != (account == loser) {
				t.Errorf("%s has %d logins, and %s was refused", account, logins, loser)
			}
		}
		if orders != 1 {
			t.Errorf("%d accounts have the order", orders)
		}
	})
}

func TestFactsRaceTheCreationOfTheirAccount(t *testing.T) {
	race(t, func(t *testing.T, one, two apitest.Client, _ int) {
		account := rand.Text()
		grant := func(api apitest.Client, amount int) func() {
			return func() { accepted(api, api.Send(account, "points.granted", apitest.JSON{"amount": amount})) }
		}
		together(grant(two, 1), func() { one.Create(account) }, grant(one, 10), grant(two, 100))
		// No worker is needed: whichever came last has applied what waited.
		expectBalance(two, account, 111)
		if held := apitest.All[ledger.HeldFact](one, "/v1/events?status=held", 10); len(held) > 0 {
			t.Errorf("facts are still held: %+v", held)
		}
	})
}
