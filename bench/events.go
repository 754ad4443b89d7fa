package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"text/tabwriter"
	"time"
)

// The baseline's schema seeds this many accounts, the last tenth merged into the first.
const (
	seededAccounts = 100_000
	mergedAccounts = seededAccounts / 10
)

type eventsBenchmark struct {
	siteFlags
	Baseline string        `required:"" type:"existingdir" help:"A folder with schema.sql and event.pgbench."`
	Time     time.Duration `default:"5s" help:"How long each run lasts."`
	Rounds   int           `default:"3"`
}

func (b *eventsBenchmark) Run(ctx context.Context) error {
	return withSite(ctx, b.siteFlags, func(s *site) error {
		plain, err := s.newDatabase()
		if err != nil {
			return err
		}
		if _, err := measure(exec.CommandContext(ctx, "psql", "-qf", filepath.Join(b.Baseline, "schema.sql"), plain)); err != nil {
			return err
		}
		if err := seed(s); err != nil {
			return err
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
		fmt.Fprintf(table, "connections\tagainst\tonefold, events/s\tbaseline, events/s\tratio: median (range) of %d\n", b.Rounds)
		for _, row := range []struct {
			connections int
			script      string
		}{{64, "event.pgbench"}, {1, "event.pgbench"}} {
			var ours, theirs series
			for range b.Rounds {
				sent, err := s.drive(row.connections, during(b.Time), func(c *connection, _ int) error {
					return c.send(grant("a" + strconv.Itoa(1+rand.IntN(seededAccounts))))
				})
				if err != nil {
					return err
				}
				rate, err := b.pgbench(ctx, plain, row.script, row.connections)
				if ours, theirs = append(ours, sent.perSecond()), append(theirs, rate); err != nil {
					return err
				}
			}
			fmt.Fprintf(table, "%d\t%s\t%v\t%v\t%v\n", row.connections, row.script, ours, theirs, ours.over(theirs))
		}
		if err := table.Flush(); err != nil {
			return err
		}
		_, err = s.verify()
		return err
	})
}

// seed gives onefold the baseline's accounts, lots and merges.
func seed(s *site) error {
	_, err := s.load("type,account_id,id,amount,expires_at", func(w io.Writer) {
		for n := 1; n <= seededAccounts; n++ {
			fmt.Fprintf(w, "account,a%d,,,\n", n)
			for lot := 0; lot < 10 && n <= seededAccounts-mergedAccounts; lot++ {
				fmt.Fprintf(w, "lot,a%d,%d,100,%s\n", n, lot, nextYear)
			}
		}
	})
	if err == nil {
		err = s.serve()
	}
	if err == nil {
		_, err = s.drive(64, times(mergedAccounts), func(c *connection, n int) error {
			return c.reserve("a"+strconv.Itoa(seededAccounts-mergedAccounts+1+n), "a"+strconv.Itoa(1+n))
		})
	}
	if err == nil {
		_, err = measure(s.onefold("worker", "--drain"))
	}
	if err == nil {
		err = s.settle(s.database)
	}
	return err
}

var transactionRate = regexp.MustCompile(`tps = ([\d.]+)`)

func (b *eventsBenchmark) pgbench(ctx context.Context, database, script string, connections int) (float64, error) {
	output, err := exec.CommandContext(ctx, "pgbench", "-n", "-M", "prepared", "-T", strconv.Itoa(int(b.Time.Seconds())),
		"-c", strconv.Itoa(connections), "-j", strconv.Itoa(min(connections, 2)), "-D", "accounts="+strconv.Itoa(seededAccounts),
		"-f", filepath.Join(b.Baseline, script), database).CombinedOutput()
	rate := transactionRate.FindSubmatch(output)
	if err != nil || rate == nil {
		return 0, fmt.Errorf("pgbench: %s", output)
	}
	return strconv.ParseFloat(string(rate[1]), 64)
}
