package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
)

type wideBenchmark struct {
	Accounts   []int         `default:"10000,100000" help:"The sizes to run. A shop has as many accounts, with ten rows each, as many legacy households, and one account of as many items."`
	Databases  []string      `default:"PostgreSQL,SQLite" enum:"PostgreSQL,SQLite" help:"Which to run on (${default})."`
	Seed       uint64        `default:"1" help:"Another gives other inputs."`
	Time       time.Duration `default:"2s" help:"How long each kind of call is made."`
	Population string        `default:"../shared/population" type:"existingdir" help:"The Go program that makes the exports."`
	Postgres   string        `placeholder:"URL" help:"A server on which to create and drop databases, instead of starting one."`
	Binary     string        `type:"existingfile" help:"A onefold to run, instead of building the working tree's."`

	// works lists the rows of the table, and figures has each one's cells.
	works   []string
	figures map[string][]string
}

// A survey takes one shop through its life, and notes what each part costs.
type survey struct {
	*site
	*wideBenchmark
	shop shop
	// err is the first failure. After it nothing more is run.
	err error
}

func (b *wideBenchmark) Run(ctx context.Context) error {
	b.figures = map[string][]string{}
	var columns []string
	for _, database := range b.Databases {
		for _, accounts := range b.Accounts {
			columns = append(columns, database+", "+humanize.Comma(int64(accounts)))
			err := withSite(ctx, siteFlags{database == "SQLite", b.Postgres, b.Binary}, func(s *site) error {
				return (&survey{site: s, wideBenchmark: b, shop: shop{accounts, b.Seed, time.Now()}}).run()
			})
			if err != nil {
				return err
			}
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 1, ' ', 0)
	row := func(first string, cells []string) {
		fmt.Fprintf(table, "| %s\t| %s\t|\n", first, strings.Join(cells, "\t| "))
	}
	row("Work", columns)
	row("---", slices.Repeat([]string{"---"}, len(columns)))
	for _, work := range b.works {
		row(work, b.figures[work])
	}
	return table.Flush()
}

func (s *survey) run() error {
	s.bringIn()
	s.restart()
	s.trade()
	s.read()
	s.mergePairs()
	s.mergeLarge()
	s.command("`keys rotate`, while serving", func() (cost, error) { return measure(s.onefold("keys", "rotate")) })
	s.command("`verify`", s.verify)
	return s.err
}

// do runs work that is not timed.
func (s *survey) do(work func() error) {
	if s.err == nil {
		s.err = work()
	}
}

func (s *survey) note(work string, figure func() (string, error)) {
	s.do(func() error {
		cell, err := figure()
		if err != nil {
			return fmt.Errorf("%s: %w", work, err)
		}
		if s.figures[work] == nil {
			s.works = append(s.works, work)
		}
		s.figures[work] = append(s.figures[work], cell)
		announce(work + ": " + cell)
		return nil
	})
}

// command notes the time and peak memory of a program.
func (s *survey) command(work string, run func() (cost, error)) {
	s.do(func() error { return s.settle(s.database) })
	s.note(work, func() (string, error) {
		spent, err := run()
		return fmt.Sprintf("%.1f s, %.0f MiB", spent.seconds, spent.peakMiB), err
	})
}

// calls notes a call's median time on one connection, and its rate on many.
func (s *survey) calls(work string, call func(*connection) error) {
	const many = 64
	each := func(c *connection, _ int) error { return call(c) }
	s.note(work, func() (string, error) {
		alone, err := s.drive(1, during(s.Time/2), each)
		if err != nil {
			return "", err
		}
		together, err := s.drive(many, during(s.Time), each)
		return fmt.Sprintf("%.2f ms; %s/s", alone.milliseconds(0.5), humanize.Comma(int64(together.perSecond()))), err
	})
}

// once notes the time of something that is done one time.
func (s *survey) once(work string, call func(*connection) error) {
	s.note(work, func() (string, error) {
		start := time.Now()
		err := s.alone(call)
		return humanize.Comma(time.Since(start).Milliseconds()) + " ms", err
	})
}
