package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const bystanders = 1000

type largeBenchmark struct {
	siteFlags
	Items  int `default:"1000000" help:"The source's items: 80% lots, 10% orders, 10% coupons."`
	Spends int `default:"1000" help:"Spends by the target while merged, which the undo must rebook."`
}

func (b *largeBenchmark) Run(ctx context.Context) error {
	return withSite(ctx, b.siteFlags, func(s *site) error {
		loaded, err := s.load(largeHeader, func(w io.Writer) {
			writeLarge(w, b.Items)
			for n := range bystanders {
				fmt.Fprintf(w, "account,a%d,,,,,\n", n)
			}
		})
		if err != nil {
			return err
		}
		fmt.Printf("load:   %.1f s, %.0f MiB\n", loaded.seconds, loaded.peakMiB)
		if err := s.serve(); err != nil {
			return err
		}
		for _, phase := range []struct {
			name string
			run  func(*connection) error
		}{{"idle", func(*connection) error { time.Sleep(2 * time.Second); return nil }}, {"merge", b.merge}, {"undo", b.undo}} {
			others, err := s.amidEvents(phase.run)
			if err != nil {
				return err
			}
			fmt.Printf("%-7s %.1f s; meanwhile other accounts took %.0f events/s on 4 connections, p99 %.1f ms, longest %.0f ms\n",
				phase.name+":", others.elapsed.Seconds(), others.perSecond(), others.milliseconds(0.99), others.milliseconds(1))
		}
		fmt.Printf("server: %.0f MiB at most\n", s.stop())
		verified, err := s.verify()
		fmt.Printf("verify: %.1f s, %.0f MiB\n", verified.seconds, verified.peakMiB)
		return err
	})
}

// amidEvents sends events to other accounts for as long as run takes.
func (s *site) amidEvents(run func(*connection) error) (burst, error) {
	var group errgroup.Group
	var done atomic.Bool
	group.Go(func() error {
		defer done.Store(true)
		return s.alone(run)
	})
	others, err := s.drive(4, func(int) bool { return !done.Load() }, func(c *connection, _ int) error {
		return c.send(grant("a" + strconv.Itoa(rand.IntN(bystanders))))
	})
	return others, errors.Join(err, group.Wait())
}

func (b *largeBenchmark) merge(c *connection) error {
	if err := c.reserve("large", "target"); err != nil {
		return err
	}
	_, err := c.await("large", "completed")
	return err
}

func (b *largeBenchmark) undo(c *connection) error {
	if err := c.spendFromLarge(b.Spends); err != nil {
		return err
	}
	return c.undoLarge()
}

const largeHeader = "type,account_id,id,amount,order_id,currency,code"

// writeLarge writes the accounts "large" and "target".
func writeLarge(w io.Writer, items int) {
	for n := range items / 10 {
		for lot := range 8 {
			fmt.Fprintf(w, "lot,large,%08d-%d,10,,,\n", n, lot)
		}
		fmt.Fprintf(w, "order,large,,2500,large-%08d,KRW,\ncoupon,large,,,,,C%08[1]d\n", n)
	}
	fmt.Fprintln(w, "account,target,,,,,")
}

func (c *connection) spendFromLarge(count int) (err error) {
	for n := 0; n < count && err == nil; n++ {
		err = c.send(spend("target", n, 15))
	}
	return err
}

func (c *connection) undoLarge() error {
	version, err := c.await("large", "completed")
	if err == nil {
		err = c.call("POST /v1/merges/large/undo", fmt.Sprintf(`{"correction_id":"c","expected_version":%d,"reason":"bench"}`, version), nil)
	}
	if err == nil {
		_, err = c.await("large", "needs_reconciliation")
	}
	return err
}
