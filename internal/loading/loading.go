// Package loading brings in what accounts held before onefold.
//
// A load checks every row of its file, and then writes those that are missing. It sorts them by
// account first, so that each account is read and written once, and most indexes grow in order. Each
// row is an event with an ID of its own, so a load that is repeated, or resumed after a crash, adds
// only what is missing.
package loading

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/spool"
)

const pageRows = 1000

// A File is what to load.
type File struct {
	Path    string
	Options export.Options
	// Zone is that of times which name no offset.
	Zone *time.Location
	// Progress starts a stage of so many bytes or rows, and returns what advances it.
	Progress func(stage string, total int64) func(done int)
}

type load struct {
	File
	ledger  *ledger.Ledger
	missing *spool.Sorter
	queued  int

	counting sync.Mutex
	totals   Totals
}

// Load checks the whole file, and only then writes it.
func Load(ctx context.Context, l *ledger.Ledger, caller access.Caller, file File) (Totals, error) {
	if err := caller.May(access.LoadHoldings); err != nil {
		return Totals{}, err
	}
	ld := &load{File: file, ledger: l, missing: spool.NewSorter(l.Vault), totals: newTotals()}
	defer ld.missing.Close()
	if err := ld.check(ctx); err != nil {
		return Totals{}, err
	}
	if _, err := ledger.Disclose(ctx, l, caller.Did("load", filepath.Base(file.Path), ld.totals.String()), true, nil); err != nil {
		return Totals{}, err
	}
	if err := ld.write(ctx); err != nil {
		return Totals{}, fmt.Errorf("%w\nSome rows may be loaded. Run the same command again to go on", err)
	}
	return ld.totals, nil
}

func (ld *load) check(ctx context.Context) (err error) {
	options := ld.Options
	if info, err := os.Stat(ld.Path); err == nil { // Opening reports a missing file.
		options.Progress = ld.Progress("checking", info.Size())
	}
	file, err := export.Open(ld.Path, schema, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	times := map[export.Field]export.DateColumn{}
	for _, field := range []export.Field{expiresAtField, refundedAtField, untilField} {
		times[field] = file.DateColumn(field)
	}
	check := newCheck(ld)
	err = export.Read(ctx, file, func(lines iter.Seq[*export.Row]) (items []item, _ error) {
		for line := range lines {
			it, err := (&row{Row: line, path: ld.Path, times: times, zone: ld.Zone}).item(ld.ledger.Vault)
			if err != nil {
				return nil, err
			}
			items = append(items, it)
		}
		return items, nil
	}, func(items []item) error {
		for page := range slices.Chunk(items, pageRows) {
			if err := check.page(ctx, page); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return cmp.Or(export.CheckMapped(file), check.finish())
}

func invalid(path string, line int, format string, args ...any) error {
	return problem.Invalid("%s:%d: %s", path, line, fmt.Sprintf(format, args...))
}
