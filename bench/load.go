package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"
)

// shopFlags say which shops a benchmark runs on, to show how its cost grows.
type shopFlags struct {
	siteFlags
	Accounts []int  `default:"10000,100000" help:"The sizes to run. An account has about ten rows."`
	Seed     uint64 `default:"1"`
}

// A timer runs one command, and adds its cost to the table.
type timer func(name string, run func() (cost, error)) error

// eachShop gives work a new site for each size, and a function that loads the shop's holdings.
func (f shopFlags) eachShop(ctx context.Context, work func(s *site, holdings shop, load func() (cost, error), timed timer) error) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\trows loaded\tseconds\tCPU seconds: onefold\tPostgreSQL\tCPU µs a row\tpeak MiB\t")
	for _, accounts := range f.Accounts {
		err := withSite(ctx, f.siteFlags, func(s *site) error {
			holdings := shop{accounts, f.Seed, time.Now()}
			var rows int
			load := func() (cost, error) { return s.load(holdingsHeader, func(w io.Writer) { rows = holdings.write(w) }) }
			return work(s, holdings, load, func(name string, run func() (cost, error)) error {
				if err := s.settle(s.database); err != nil {
					return err
				}
				before := s.postgres.CPUSeconds()
				spent, err := run()
				database := s.postgres.CPUSeconds() - before
				fmt.Fprintf(table, "%s\t%d\t%.1f\t%.1f\t%.1f\t%.1f\t%.0f\t\n",
					name, rows, spent.seconds, spent.cpuSeconds, database, (spent.cpuSeconds+database)*1e6/float64(rows), spent.peakMiB)
				return err
			})
		})
		if err != nil {
			return err
		}
	}
	return table.Flush()
}

type loadBenchmark struct{ shopFlags }

func (b *loadBenchmark) Run(ctx context.Context) error {
	return b.eachShop(ctx, func(s *site, _ shop, load func() (cost, error), timed timer) error {
		if err := errors.Join(timed("load", load), timed("load again", load)); err != nil {
			return err
		}
		_, err := s.verify()
		return err
	})
}

type verifyBenchmark struct{ shopFlags }

func (b *verifyBenchmark) Run(ctx context.Context) error {
	return b.eachShop(ctx, func(s *site, holdings shop, load func() (cost, error), timed timer) error {
		if _, err := load(); err != nil {
			return err
		}
		if err := s.trade(holdings); err != nil {
			return err
		}
		return timed("verify", s.verify)
	})
}

// trade gives each account a payment and a spend, a tenth of them a refund, and merges one in 50.
func (s *site) trade(holdings shop) error {
	if err := s.serve(); err != nil {
		return err
	}
	const perBatch = 100
	_, err := s.drive(4, times(holdings.accounts/perBatch), func(c *connection, batch int) error {
		var events []string
		for n := batch * perBatch; n < (batch+1)*perBatch; n++ {
			add := func(eventType, data string, args ...any) {
				events = append(events, fmt.Sprintf(`{"id":%q,"type":%q,"account_id":%q,"data":%s}`,
					holdings.name(eventType, n), eventType, holdings.account(n), fmt.Sprintf(data, args...)))
			}
			order := holdings.name("new order", n)
			add("order.paid", `{"order_id":%q,"amount":25000,"currency":"KRW","points":250,"products":["sku-1"]}`, order)
			add("points.spent", `{"amount":%d}`, 1+n%1000)
			if n%10 == 0 {
				add("order.refunded", `{"order_id":%q,"refunded_total":10000}`, order)
			}
		}
		return c.call("POST /v1/events/batch", `{"events":[`+strings.Join(events, ",")+`]}`, nil)
	})
	if err != nil {
		return err
	}
	_, err = s.drive(16, times(holdings.accounts/50), func(c *connection, n int) error {
		source, target := holdings.account(50*n), holdings.name("target", n)
		return errors.Join(c.call("PUT /v1/accounts/"+target, "{}", nil), c.reserve(source, target))
	})
	if s.stop(); err == nil {
		_, err = measure(s.onefold("worker", "--drain"))
	}
	return err
}
