// Package loading brings in what accounts held before onefold.
//
// A load reads its file three times: to check every row, to write all but the lots that orders
// earned, and to write those. Each row is an event with an ID of its own, so a load that is
// repeated, or resumed after a crash, adds only what is missing.
package loading

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/event"
)

const pageRows = 1000

// A File is what to load.
type File struct {
	Path    string
	Options export.Options
	// Zone is that of times which name no offset.
	Zone *time.Location
	// Progress starts a stage of so many bytes, and returns what advances it.
	Progress func(stage string, total int64) func(done int)
}

type load struct {
	File
	ledger *ledger.Ledger
	size   int64
	totals Totals
}

// Load checks the whole file, and only then writes it.
func Load(ctx context.Context, l *ledger.Ledger, caller access.Caller, file File) (Totals, error) {
	if err := caller.May(access.LoadHoldings); err != nil {
		return Totals{}, err
	}
	info, err := os.Stat(file.Path)
	if err != nil || !info.Mode().IsRegular() {
		return Totals{}, problem.Invalid("%s is not a file: check the path, and save a stream to a file first, since it is read more than once", file.Path)
	}
	ld := &load{File: file, ledger: l, size: info.Size(), totals: newTotals()}
	check := newCheck(ld)
	if err := ld.eachPage(ctx, "checking", func(item) bool { return true }, check.page); err != nil {
		return Totals{}, err
	}
	if err := check.finish(); err != nil {
		return Totals{}, err
	}
	if _, err := ledger.Disclose(ctx, l, caller.Did("load", info.Name(), ld.totals.String()), true, nil); err != nil {
		return Totals{}, err
	}
	err = ld.eachPage(ctx, "loading", func(it item) bool { return earnedBy(it) == "" }, ld.write)
	if err == nil && check.earnedLots > 0 {
		err = ld.eachPage(ctx, "loading orders' lots", func(it item) bool { return earnedBy(it) != "" }, ld.write)
	}
	if err != nil {
		return Totals{}, fmt.Errorf("%w\nThe rows before it are loaded. Run the same command again to go on", err)
	}
	return ld.totals, nil
}

func (ld *load) eachPage(ctx context.Context, stage string, wanted func(item) bool, visit func(context.Context, []item) error) (err error) {
	options := ld.Options
	options.Progress = ld.Progress(stage, ld.size)
	file, err := export.Open(ld.Path, schema, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	times := map[export.Field]export.DateColumn{}
	for _, field := range []export.Field{expiresAtField, refundedAtField, untilField} {
		times[field] = file.DateColumn(field)
	}
	var page []item
	err = file.Each(ctx, func(line *export.Row) error {
		it, err := (&row{Row: line, path: ld.Path, times: times, zone: ld.Zone}).item(ld.ledger.Vault)
		if err != nil || !wanted(it) {
			return err
		}
		if page = append(page, it); len(page) == pageRows {
			err, page = visit(ctx, page), page[:0]
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := export.CheckMapped(file); err != nil {
		return err
	}
	return visit(ctx, page)
}

func (ld *load) write(ctx context.Context, page []item) error {
	events := make([]*event.Event, len(page))
	for i, it := range page {
		events[i] = it.Event
	}
	outcomes, accounts := ld.ledger.BringIn(ctx, events)
	ld.totals.NewAccounts += accounts
	for i, outcome := range outcomes {
		if outcome.Err != nil {
			return fmt.Errorf("%s:%d: %w", ld.Path, page[i].line, outcome.Err)
		}
		ld.totals.written(page[i], outcome.Receipt)
	}
	return nil
}

func invalid(path string, line int, format string, args ...any) error {
	return problem.Invalid("%s:%d: %s", path, line, fmt.Sprintf(format, args...))
}
