package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/onefold/onefold/internal/store"
)

type sizeBenchmark struct {
	siteFlags
	Count int `default:"100000" help:"How many of each thing to store."`

	Exports []string `arg:"" optional:"" type:"existingfile" help:"A legacy, a current and an orders file, to import on PostgreSQL afterwards."`
}

func (b *sizeBenchmark) Run(ctx context.Context) error {
	return withSite(ctx, b.siteFlags, func(s *site) error {
		// IDs are as long as a UUID, and as random.
		newID := func() string { return fmt.Sprintf("%018x%018x", rand.Uint64(), rand.Uint64()) }
		accounts := make([]string, b.Count)
		event := func(c *connection, n int, eventType, data string) error {
			return c.send(fmt.Sprintf(`{"id":%q,"type":%q,"account_id":%q,"data":%s}`, newID(), eventType, accounts[n], data))
		}
		before := 0.0
		for _, thing := range []struct {
			name  string
			count int
			store func(*connection, int) error
		}{
			{"an account with its profile", b.Count, func(c *connection, n int) error {
				accounts[n] = newID()
				return c.call("PUT /v1/accounts/"+accounts[n], fmt.Sprintf(
					`{"email":"customer%d@mail.example","email_verified":true,"phone":"+8210%08[1]d","name":"김하늘","birth_date":"1991-04-02"}`, n), nil)
			}},
			{"a grant that expires", b.Count, func(c *connection, n int) error {
				return event(c, n, "points.granted", fmt.Sprintf(`{"amount":100,"expires_at":%q}`, nextYear))
			}},
			{"a payment with points and a product", b.Count, func(c *connection, n int) error {
				return event(c, n, "order.paid", fmt.Sprintf(`{"order_id":%q,"amount":25000,"currency":"KRW","points":250,"products":["sku-1"]}`, newID()))
			}},
			{"a spend", b.Count, func(c *connection, n int) error { return event(c, n, "points.spent", `{"amount":30}`) }},
			{"a merge of two such accounts", b.Count / 10, func(c *connection, n int) error { return c.reserve(accounts[2*n], accounts[2*n+1]) }},
		} {
			if err := s.serve(); err != nil {
				return err
			}
			if _, err := s.drive(64, times(thing.count), thing.store); err != nil {
				return err
			}
			s.stop()
			after, err := s.bytes()
			if err != nil {
				return err
			}
			fmt.Printf("%6.0f bytes for %s\n", (after-before)/float64(thing.count), thing.name)
			before = after
		}
		if len(b.Exports) == 0 {
			return nil
		}
		return b.imported(s)
	})
}

// imported prints the bytes of a row in each table that an import fills.
func (b *sizeBenchmark) imported(s *site) error {
	if len(b.Exports) != 3 || b.SQLite {
		return errors.New("give a legacy, a current and an orders file, and leave out --sqlite")
	}
	if _, err := measure(s.onefold("import", b.Exports[0], b.Exports[1], "--orders", b.Exports[2], "--system", "old", "--release")); err != nil {
		return err
	}
	sizes := exec.CommandContext(s.ctx, "psql", "-qAt", "-c", "VACUUM ANALYZE", "-c", `
		SELECT format('%6s bytes for each of %s rows in %s', pg_total_relation_size(oid) / reltuples::bigint, reltuples::bigint, relname)
		FROM pg_class WHERE relname IN ('legacy_accounts', 'links', 'identifiers', 'legacy_orders') AND reltuples > 0`, s.database)
	sizes.Stdout = os.Stdout
	return sizes.Run()
}

// bytes returns the size of the tables and indexes, once the work is done and vacuumed.
func (s *site) bytes() (float64, error) {
	if _, err := measure(s.onefold("worker", "--drain")); err != nil {
		return 0, err
	}
	if !store.IsPostgres(s.database) {
		info, err := os.Stat(s.database)
		if err != nil {
			return 0, err
		}
		return float64(info.Size()), nil
	}
	size, err := exec.CommandContext(s.ctx, "psql", "-qAt", "-c", "VACUUM", "-c",
		"SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables", s.database).Output()
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(strings.TrimSpace(string(size)), 64)
}
