package main

import (
	"context"
	"errors"
	"fmt"
	"io"
)

type spentBenchmark struct {
	siteFlags
	Lots   int `default:"100000"`
	Rounds int `default:"5"`
}

func (b *spentBenchmark) Run(ctx context.Context) error {
	return withSite(ctx, b.siteFlags, func(s *site) error {
		_, err := s.load("type,account_id,id,amount,expires_at", func(w io.Writer) {
			for n := range b.Lots {
				fmt.Fprintf(w, "lot,old,%08d,1,%s\n", n, nextYear)
			}
			fmt.Fprintln(w, "account,new,,,")
		})
		if err == nil {
			err = s.serve()
		}
		// The lots are spent just before the measurement, and nothing vacuums on purpose.
		const lotsPerSpend = 100
		sent := b.Lots / lotsPerSpend
		if err == nil {
			_, err = s.drive(1, times(sent), func(c *connection, n int) error { return c.send(spend("old", n, lotsPerSpend)) })
		}
		if err != nil {
			return err
		}
		costs := map[string]series{}
		for range b.Rounds {
			for _, account := range []string{"old", "new"} {
				pairs, err := s.drive(1, times(200), func(c *connection, _ int) error {
					sent++
					return errors.Join(c.send(grant(account)), c.send(spend(account, sent, 1)))
				})
				if err != nil {
					return err
				}
				costs[account] = append(costs[account], pairs.milliseconds(0.5))
			}
		}
		fmt.Printf("ms for a grant and a spend, median (range) of %d rounds\nwith %d spent lots: %v\non a new account: %v\nratio: %v\n",
			b.Rounds, b.Lots, costs["old"], costs["new"], costs["old"].over(costs["new"]))
		_, err = s.verify()
		return err
	})
}
