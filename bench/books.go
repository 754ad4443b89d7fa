package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync/atomic"

	"github.com/onefold/onefold/internal/store"
)

// The baseline's schema seeds this many accounts, the last tenth merged into the first.
const (
	seededAccounts = 100_000
	mergedAccounts = seededAccounts / 10
	activeAccounts = seededAccounts - mergedAccounts
)

func seeded(n int) string { return "a" + strconv.Itoa(n) }

// books is a site with a tally of what it was given, to check afterwards.
type books struct {
	*site
	lots, points atomic.Int64
	// merges leaves out the seed's.
	merges int
}

// seed gives onefold the baseline's accounts and merges, and leaves it serving.
func (s *books) seed(lotsEach int) error {
	_, err := s.load("type,account_id,id,amount,expires_at", func(w io.Writer) {
		for n := 1; n <= seededAccounts; n++ {
			if fmt.Fprintf(w, "account,%s,,,\n", seeded(n)); n <= activeAccounts {
				s.writeLots(w, seeded(n), lotsEach, "")
			}
		}
	})
	if err != nil {
		return err
	}
	if _, err := s.merge(mergedAccounts, func(n int) (source, target string) { return seeded(activeAccounts + 1 + n), seeded(1 + n) }); err != nil {
		return err
	}
	s.stop()
	return errors.Join(s.settle(s.database), s.serve())
}

func (s *books) writeLots(w io.Writer, account string, count int, emptyColumns string) {
	for lot := range count {
		fmt.Fprintf(w, "lot,%s,%d,100,%s%s\n", account, lot, nextYear, emptyColumns)
	}
	s.lots.Add(int64(count))
	s.points.Add(int64(100 * count))
}

// merge reserves merges on a server with no workers, and returns what a worker takes to complete them.
func (s *books) merge(count int, pair func(n int) (source, target string)) (cost, error) {
	s.stop()
	if err := s.serve("--workers", "0"); err != nil {
		return cost{}, err
	}
	if _, err := s.drive(64, times(count), func(c *connection, n int) error { return c.reserve(pair(n)) }); err != nil {
		return cost{}, err
	}
	return measure(s.onefold("worker", "--drain"))
}

// check runs verify, and compares the stored sums with the tally.
func (s *books) check() error {
	if _, err := s.verify(); err != nil {
		return err
	}
	db, err := store.Open(s.ctx, s.database)
	if err != nil {
		return err
	}
	defer db.Close()
	var got [4]int64
	err = db.Read(s.ctx, func(tx *store.Tx) error {
		tx.PlanForWholeTables()
		tx.Select(`SELECT count(*), CAST(coalesce(sum(remaining), 0) AS bigint), (SELECT count(*) FROM merges WHERE state = 'completed'),
			(SELECT count(*) FROM orders WHERE owner <> origin) FROM lots`, nil, []any{&got[0], &got[1], &got[2], &got[3]}, func() {})
		return nil
	})
	if want := [4]int64{s.lots.Load(), s.points.Load(), int64(mergedAccounts + s.merges), int64(5 * s.merges)}; err == nil && got != want {
		err = fmt.Errorf("lots, points, completed merges and moved orders are %v, and should be %v", got, want)
	}
	return err
}
