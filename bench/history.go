package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

type historyBenchmark struct {
	Binary string `type:"existingfile" help:"A onefold to run, instead of building the working tree's."`
	migrationFiles
	Filler int `default:"10000000" help:"How many accounts to add, each with a link and an order."`
	Reads  int `default:"2000" help:"How many histories to read at each size."`
}

// fillers grow the three tables that a history reads, with keys that lie evenly among the real ones.
// The rows are of the real size, but hold nothing that could be opened, and are never read.
// The tables are first made unlogged, which changes nothing for a read.
var fillers = map[string]string{
	"accounts":      `account, account, true, 0, 0, 0, '[]', '', '', '[]', 1, 0, 0, '', false, false, false, false, 0`,
	"links":         `hash, 'a merged person', 'shop', repeat('x', 26), account, account, 0, 0, 1, 'email_name', false`,
	"legacy_orders": `hash, hash, repeat('x', 110)::bytea`,
}

const fill = `INSERT INTO %s SELECT %s FROM (
	SELECT to_hex(step) || 'ffffffffffffffffffffffff' AS account,
		chr(48 + (step * 75 >> 32)::int) || chr(48 + ((step * 5625 >> 32) %% 75)::int) || to_hex(step) || 'zzzzz' AS hash
	FROM (SELECT 268435456 + generate_series(0::bigint, %[3]d - 1) * (4026531839 / %[3]d) AS step) AS steps OFFSET 0) AS filler`

func (b *historyBenchmark) Run(ctx context.Context) error {
	if b.Filler < 1 || b.Reads < 1 {
		return errors.New("--filler and --reads must be at least 1")
	}
	return withSite(ctx, siteFlags{Binary: b.Binary}, func(s *site) error {
		if _, err := b.importInto(s); err != nil {
			return err
		}
		accounts, err := linkedAccounts(s)
		if err != nil {
			return err
		}
		if len(accounts) < 2*b.Reads {
			return fmt.Errorf("only %d accounts are linked: give larger files, or fewer --reads", len(accounts))
		}
		if err := s.serve(); err != nil {
			return err
		}
		small, err := readHistories(s, accounts[:b.Reads])
		if err != nil {
			return err
		}
		var filling errgroup.Group
		for table, values := range fillers {
			filling.Go(func() error {
				_, err := measure(exec.CommandContext(ctx, "psql", "-v", "ON_ERROR_STOP=1", "-qc", "ALTER TABLE "+table+" SET UNLOGGED",
					"-c", fmt.Sprintf(fill, table, values, b.Filler), s.database))
				return err
			})
		}
		if err := filling.Wait(); err != nil {
			return err
		}
		large, err := readHistories(s, accounts[b.Reads:2*b.Reads]) // others, whose pages are not in the cache
		if err != nil {
			return err
		}
		fmt.Printf("milliseconds for one history, median (range) of %d\nas imported: %v\nwith %d more accounts: %v\n", b.Reads, small, b.Filler, large)
		return nil
	})
}

// linkedAccounts returns them in random order.
func linkedAccounts(s *site) (accounts []string, err error) {
	path := filepath.Join(s.folder, "links.csv")
	if _, err := measure(s.onefold("links", "export", "--system", "shop", "--out", path)); err != nil {
		return nil, err
	}
	accounts, err = readColumn(path, 2, func(row []string) bool { return row[1] == "linked" })
	slices.Sort(accounts)
	accounts = slices.Compact(accounts)
	rand.Shuffle(len(accounts), func(i, j int) { accounts[i], accounts[j] = accounts[j], accounts[i] })
	return accounts, err
}

func readHistories(s *site, accounts []string) (milliseconds series, _ error) {
	for _, account := range accounts {
		request, err := http.NewRequestWithContext(s.ctx, http.MethodGet, "http://"+s.address+"/v1/accounts/"+url.PathEscape(account)+"/history", nil)
		if err != nil {
			return nil, err
		}
		request.Header.Set("Authorization", "Bearer "+s.key)
		start := time.Now()
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return nil, err
		}
		_, err = io.Copy(io.Discard, response.Body)
		if err := errors.Join(err, response.Body.Close()); err != nil || response.StatusCode != http.StatusOK {
			return nil, errors.Join(err, errors.New(response.Status))
		}
		milliseconds = append(milliseconds, 1000*time.Since(start).Seconds())
	}
	return milliseconds, nil
}
