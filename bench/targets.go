package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/errgroup"
)

type targetsBenchmark struct {
	Baselines  string        `default:"../shared/baselines" type:"existingdir" help:"The peers' side: match-duckdb.sql and postgres/."`
	Rows       []string      `default:"match,events,hot,batch,single,lookups,merges" enum:"match,events,hot,batch,single,lookups,merges" help:"Which to run (${default})."`
	Rounds     int           `default:"3" help:"How often each side runs."`
	Time       time.Duration `default:"5s" help:"How long a run of events or look-ups lasts, in whole seconds."`
	Merges     int           `default:"5000" help:"How many merges a run completes."`
	Lots       int           `default:"10" help:"The lots that each of onefold's accounts starts with, as the baseline's do."`
	Households []int         `default:"1000000" help:"The sizes of export to match."`
	Seed       uint64        `default:"1" help:"Another gives other exports."`
	Population string        `help:"The Go program that makes the exports. By default, population beside the baselines."`
	DuckDB     string        `default:"duckdb" name:"duckdb" help:"The DuckDB program."`
	Postgres   string        `placeholder:"URL" help:"A server on which to create and drop databases, instead of starting one."`
	Binary     string        `type:"existingfile" help:"A onefold to run, instead of building the working tree's."`

	lines []line
}

// A line compares one figure of onefold's with a peer's, round by round.
type line struct {
	work, against, unit string
	ours, theirs        series
	// goal is the least that ours over theirs should be, or the most if atMost.
	goal   float64
	atMost bool
}

func (b *targetsBenchmark) Validate() error {
	if b.Rounds < 1 || b.Time < time.Second || b.Time%time.Second != 0 || b.Lots < 0 {
		return errors.New("give --rounds of at least 1, --time in whole seconds, and --lots of 0 or more")
	}
	if b.Merges < mergeClients || b.Merges*b.Rounds > baselinePairs {
		return fmt.Errorf("give --merges of at least %d, and at most %d in all rounds", mergeClients, baselinePairs)
	}
	return nil
}

func (b *targetsBenchmark) Run(ctx context.Context) error {
	if _, err := exec.LookPath(b.DuckDB); err != nil && slices.Contains(b.Rows, "match") {
		return fmt.Errorf("%w: name it with --duckdb, or leave match out of --rows", err)
	}
	err := withSite(ctx, siteFlags{Binary: b.Binary, Postgres: b.Postgres}, func(s *site) error {
		if slices.Contains(b.Rows, "match") {
			if err := b.match(s); err != nil {
				return err
			}
		}
		return b.serve(s)
	})
	if err != nil {
		return err
	}
	return b.print()
}

func (b *targetsBenchmark) match(s *site) error {
	for _, households := range b.Households {
		announce("match")
		if err := s.makePopulation(cmp.Or(b.Population, filepath.Join(b.Baselines, "..", "population")), households, b.Seed); err != nil {
			return err
		}
		match := matchBenchmark{
			Legacy: s.population().Legacy, Current: s.population().Current,
			SQL: filepath.Join(b.Baselines, "match-duckdb.sql"), DuckDB: b.DuckDB, Rounds: b.Rounds, Binary: s.binary,
		}
		ours, theirs, err := match.compare(s.ctx)
		if err != nil {
			return err
		}
		work, size := "match, "+humanize.Comma(int64(households))+" households", slices.Repeat(series{float64(households)}, b.Rounds)
		b.lines = append(b.lines,
			line{work, "match-duckdb.sql", "/s", size.over(ours.seconds), size.over(theirs.seconds), 3, false},
			line{"Its memory", "match-duckdb.sql", " MiB", ours.peakMiB, theirs.peakMiB, 0.75, true})
	}
	return nil
}

// serve runs the rows that use a database: on PostgreSQL, by the peer, and on SQLite, in turn.
func (b *targetsBenchmark) serve(s *site) error {
	rows := slices.DeleteFunc(b.workloads(), func(w workload) bool { return !slices.Contains(b.Rows, w.name) })
	if len(rows) == 0 {
		return nil
	}
	beside, err := s.onSQLite()
	if err != nil {
		return err
	}
	defer beside.stop()
	postgres, sqlite, peer := &books{site: s}, &books{site: beside}, &peer{site: s, folder: filepath.Join(b.Baselines, "postgres")}
	announce("seeding")
	if err := together(func() error { return postgres.seed(b.Lots) }, func() error { return sqlite.seed(b.Lots) }, peer.seed); err != nil {
		return err
	}
	var onSQLite []line
	for _, w := range rows {
		announce(w.name)
		var rates [3]series
		for range b.Rounds {
			for i, run := range []func() (float64, error){
				func() (float64, error) { return w.ours(postgres) },
				func() (float64, error) { return w.theirs(peer) },
				func() (float64, error) { return w.ours(sqlite) },
			} {
				rate, err := run()
				if rates[i] = append(rates[i], rate); err != nil {
					return fmt.Errorf("%s: %w", w.name, err)
				}
			}
		}
		b.lines = append(b.lines, line{w.work, w.against, "/s", rates[0], rates[1], w.goal, false})
		onSQLite = append(onSQLite, line{"SQLite: " + w.work, "onefold on PostgreSQL", "/s", rates[2], rates[0], 1, false})
	}
	b.lines = append(b.lines, onSQLite...)
	announce("checking")
	return together(postgres.check, sqlite.check, peer.check)
}

func (b *targetsBenchmark) print() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 1, ' ', 0)
	fmt.Fprintf(table, "| Work\t| Against\t| onefold\t| Peer\t| Ratio: median (range) of %d\t| Target\t|\n", b.Rounds)
	fmt.Fprintln(table, "|---\t|---\t|---\t|---\t|---\t|---\t|")
	for _, l := range b.lines {
		ratios := l.ours.over(l.theirs)
		bound, met, verdict := "≥", ratios.median() >= l.goal, "met"
		if l.atMost {
			bound, met = "≤", ratios.median() <= l.goal
		}
		if !met {
			verdict = "missed"
		}
		show := func(s series) string { return humanize.Comma(int64(s.median())) + l.unit }
		fmt.Fprintf(table, "| %s\t| %s\t| %s\t| %s\t| %v\t| %s %g: %s\t|\n", l.work, l.against, show(l.ours), show(l.theirs), ratios, bound, l.goal, verdict)
	}
	return table.Flush()
}

func announce(phase string) { fmt.Fprintln(os.Stderr, time.Now().Format(time.TimeOnly), phase) }

// together is for work that is not timed.
func together(works ...func() error) error {
	var group errgroup.Group
	for _, work := range works {
		group.Go(work)
	}
	return group.Wait()
}
