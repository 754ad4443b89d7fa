package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"time"
)

// A workload is one row of the targets. Each side returns its operations a second.
type workload struct {
	name, work, against string
	goal                float64
	ours                func(*books) (float64, error)
	theirs              func(*peer) (float64, error)
}

func (b *targetsBenchmark) workloads() []workload {
	events := func(connections, accounts int) func(*books) (float64, error) {
		return func(s *books) (float64, error) { return s.sendGrants(connections, accounts, b.Time) }
	}
	script := func(name string, connections, accounts int) func(*peer) (float64, error) {
		return func(p *peer) (float64, error) {
			return p.run(name, connections, "-T", fmt.Sprint(b.Time.Seconds()), "-D", "accounts="+strconv.Itoa(accounts))
		}
	}
	const function, statements, merge = "event-function.pgbench", "event.pgbench", "merge.pgbench"
	return []workload{
		{"events", "Events, 64 connections", function, 2, events(64, seededAccounts), script(function, 64, seededAccounts)},
		{"hot", "Events, all on one account", function, 10, events(64, 1), script(function, 64, 1)},
		{"batch", "Batches of 500, 4 connections", function, 5,
			func(s *books) (float64, error) {
				return s.sendBatches(4, 500, b.Time, func() string { return s.grant(seededAccounts) })
			}, script(function, 64, seededAccounts)},
		{"single", "Events, one connection", statements, 1, events(1, seededAccounts), script(statements, 1, seededAccounts)},
		{"lookups", "Look-ups, 64 connections", "GET /healthz", 0.5,
			func(s *books) (float64, error) { return s.lookUp(64, b.Time) },
			func(p *peer) (float64, error) {
				probes, err := p.drive(64, during(b.Time), func(c *connection, _ int) error { return c.call("GET /healthz", "", nil) })
				return probes.perSecond(), err
			}},
		// It comes last, because the baseline's merges make its later events stale.
		{"merges", "Reserved merges of 17 items", merge, 2,
			func(s *books) (float64, error) { return s.completeMerges(b.Merges) },
			func(p *peer) (float64, error) {
				return p.run(merge, mergeClients, "-t", strconv.Itoa(b.Merges/mergeClients), "-D", "hot=0")
			}},
	}
}

func (s *books) sendGrants(connections, accounts int, d time.Duration) (float64, error) {
	sent, err := s.drive(connections, during(d), func(c *connection, _ int) error {
		return c.expect("POST /v1/events", s.grant(accounts), `"applied"`, 1)
	})
	return sent.perSecond(), err
}

// grant returns an event for one of the first accounts, and counts it.
func (s *books) grant(accounts int) string {
	amount := 1 + rand.IntN(500)
	s.lots.Add(1)
	s.points.Add(int64(amount))
	return grantOf(seeded(1+rand.IntN(accounts)), amount)
}

func (s *books) lookUp(connections int, d time.Duration) (float64, error) {
	found, err := s.drive(connections, during(d), func(c *connection, _ int) error {
		n := 1 + rand.IntN(seededAccounts)
		return c.expect("GET /v1/accounts/"+seeded(n), "", `"representative":"`+seeded(1+(n-1)%activeAccounts)+`"`, 1)
	})
	return found.perSecond(), err
}

// completeMerges reserves merges of new accounts, and times a worker, from its start to its exit.
// As in the baseline, each side has 10 lots, 5 orders and 2 coupons.
func (s *books) completeMerges(count int) (float64, error) {
	first := s.merges
	s.merges += count
	name := func(side string, n int) string { return side + strconv.Itoa(first+n) }
	_, err := s.load("type,account_id,id,amount,expires_at,order_id,currency,code", func(w io.Writer) {
		for n := range count {
			for _, account := range []string{name("s", n), name("t", n)} {
				s.writeLots(w, account, 10, ",,,")
				for order := range 5 {
					fmt.Fprintf(w, "order,%s,,2500,,%[1]s-%d,KRW,\n", account, order)
				}
				fmt.Fprintf(w, "coupon,%s,,,,,,%[1]s-A\ncoupon,%[1]s,,,,,,%[1]s-B\n", account)
			}
		}
	})
	if err != nil {
		return 0, err
	}
	spent, err := s.merge(count, func(n int) (source, target string) { return name("s", n), name("t", n) })
	return float64(count) / spent.seconds, err
}
