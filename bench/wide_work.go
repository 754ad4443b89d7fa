package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
)

func (s *survey) bringIn() {
	s.do(func() error { return s.makePopulation(s.Population, s.shop.accounts, s.Seed) })
	s.command("`import --release`, with orders", func() (cost, error) { return s.population().importInto(s.site) })
	load := func() (cost, error) { return s.load(holdingsHeader, s.shop.write) }
	s.command("`load`", load)
	s.command("`load` of the same file again", load)
}

func (s *survey) restart() {
	s.do(func() error { return s.settle(s.database) })
	s.note("`serve`, from its start until it is ready", func() (string, error) {
		start := time.Now()
		err := s.serve()
		if err == nil {
			err = s.alone(func(c *connection) error { return c.call("GET /readyz", "", nil) })
		}
		return fmt.Sprint(time.Since(start).Milliseconds(), " ms"), err
	})
}

func (s *survey) trade() {
	s.calls("`PUT` of a new account, which tries to link it", func(c *connection) error {
		name := randomID()
		return c.call("PUT /v1/accounts/"+name, fmt.Sprintf(`{"email":"%s@shop.example","email_verified":true,"name":"김민준"}`, name), nil)
	})
	s.calls("Payments, spends, refunds, grants and coupons", func(c *connection) error {
		return c.expect("POST /v1/events", s.shop.event(), `"applied"`, 1)
	})
	s.note("The same in batches of 500, 4 connections", func() (string, error) {
		perSecond, err := s.sendBatches(4, 500, s.Time, s.shop.event)
		return humanize.Comma(int64(perSecond)) + "/s", err
	})
}

func (s *survey) read() {
	for _, list := range []string{"points", "points/entries", "orders"} {
		s.calls("An account's `/"+list+"`", func(c *connection) error {
			return c.call("GET /v1/accounts/"+s.shop.buyer(rand.Int())+"/"+list, "", nil)
		})
	}
	var linked, emails []string
	s.do(func() (err error) {
		linked, err = linkedAccounts(s.site)
		return err
	})
	s.do(func() (err error) {
		emails, err = s.population().legacyEmails()
		return err
	})
	s.calls("Its legacy `/history`, audited", func(c *connection) error {
		return c.call("GET /v1/accounts/"+url.PathEscape(anyOf(linked))+"/history", "", nil)
	})
	s.calls("A search by email, audited", func(c *connection) error {
		return c.call("POST /v1/legacy/search", fmt.Sprintf(`{"query":%q}`, anyOf(emails)), nil)
	})
}

// mergePairs merges the shop's last accounts, which are its usual ones.
func (s *survey) mergePairs() {
	var used atomic.Int64
	merge := func(c *connection, _ int) error {
		n := s.shop.accounts - int(used.Add(2))
		source := s.shop.account(n)
		if err := c.reserve(source, s.shop.account(n+1)); err != nil {
			return err
		}
		_, err := c.await(source, "completed")
		return err
	}
	s.note("A whole merge, from the proposal to `completed`", func() (string, error) {
		alone, err := s.drive(1, times(50), merge)
		if err != nil {
			return "", err
		}
		together, err := s.drive(64, times(min(1500, s.shop.accounts/3)), merge)
		return fmt.Sprintf("%.0f ms; %.0f/s", alone.milliseconds(0.5), together.perSecond()), err
	})
}

func (s *survey) mergeLarge() {
	const spends = 100
	s.do(func() error {
		_, err := s.load(largeHeader, func(w io.Writer) { writeLarge(w, s.shop.accounts) })
		return errors.Join(err, s.settle(s.database))
	})
	untimed := func(work func(*connection) error) { s.do(func() error { return s.alone(work) }) }
	var token string
	untimed(func(c *connection) error { return c.propose("large", "target") })
	s.once("The large account: preview", func(c *connection) (err error) {
		token, err = c.preview("large")
		return err
	})
	s.once("Its merge", func(c *connection) error {
		if err := c.confirm("large", token); err != nil {
			return err
		}
		_, err := c.await("large", "completed")
		return err
	})
	untimed(func(c *connection) error { return c.spendFromLarge(spends) })
	s.once(fmt.Sprintf("The preview of its undo, after %d spends", spends), func(c *connection) error {
		return c.expect("GET /v1/merges/large/undo-preview", "", `"class":"reconcile"`, 1)
	})
	s.once("Its undo", (*connection).undoLarge)
}

func anyOf(list []string) string { return list[rand.IntN(len(list))] }
