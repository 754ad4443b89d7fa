package linking

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/spool"
)

// An Import is the files of one batch, and what to do with them.
type Import struct {
	System link.System
	Exports
	// Orders is optional.
	Orders OrderExport
	// Region is the country by which the exports' phones are read.
	Region string
	// Release puts the links live without a sample. DryRun stores nothing.
	Release, DryRun bool
	// AdoptOrders gives an order to the account that it names, even if that did not exist when the
	// order was first imported. Otherwise it stays nobody's, since the ID may have been given out anew.
	AdoptOrders bool
	// MoveOrders gives a stored order to the account that the file names now, or to nobody. No batch
	// stages that and no revert undoes it, so otherwise an order keeps its holder.
	MoveOrders bool
	Progress   Progress
}

// An ImportReport is an import's control totals.
type ImportReport struct {
	Batch                       link.Batch
	Legacy, Current             FileReport
	LegacyTotals, CurrentTotals Totals
	Orders                      *OrderTotals
	Known                       match.Known
	// Outcomes counts the legacy accounts whose outcome changed, by their new reason.
	Outcomes map[link.Reason]int
	// Unlinked counts the live links that ended.
	Unlinked int
	// KeptKin is the stored legacy accounts that the file calls merged with an erased one.
	KeptKin []match.ID
}

// Totals sorts a file's accounts or orders by what became of them. Erased ones are left out.
type Totals struct{ New, Changed, Unchanged, Erased int }

// An importer is one run of an import.
type importer struct {
	*Links
	Import
	caller access.Caller
	lease  *lease
	turn   sync.Mutex

	legacy, current *sheet
	orders          *spool.Spool
	// noOrderAccounts is set if the orders have no column of accounts, and so can only update stored ones.
	noOrderAccounts error
	// matched is the files' own match. Only a system's first import stores it; see writeLegacy.
	matched *match.Result
	// erasedKin is the new legacy accounts that count as one with an erased one.
	erasedKin map[link.Legacy]bool
	plan

	mutex sync.Mutex
	// departed is what the changed accounts had before, whose holders may now have another outcome.
	departed seeds
	shifts   map[link.Legacy]shift
	report   ImportReport
}

// Import stores two exports, and perhaps orders, as one batch, and decides every legacy account that
// they bear on against everything stored. It reads and checks all files before it writes, writes in
// short transactions beside running servers, and is finished by running it again if it is cut off.
func (s *Links) Import(ctx context.Context, caller access.Caller, in Import) (*ImportReport, error) {
	if err := cmp.Or(caller.May(access.RunMigration), in.System.Check("--system")); err != nil {
		return nil, err
	}
	im := &importer{Links: s, Import: in, caller: caller, orders: spool.New(s.ledger.Vault), shifts: map[link.Legacy]shift{}}
	defer im.orders.Close()
	if err := im.read(ctx); err != nil {
		return nil, err
	}
	if !in.DryRun {
		var err error
		if im.lease, err = s.takeLease(ctx, in.Progress); err != nil {
			return nil, err
		}
		defer im.lease.end()
	}
	for _, stage := range []func(context.Context) error{im.findErasedKin, im.prepare, im.begin, im.barErasedKin, im.store, im.decide, im.finish} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	im.report.Batch = *im.batch
	return &im.report, nil
}

func (im *importer) read(ctx context.Context) error {
	im.Legacy.Options.Passwords, im.Current.Options.Current = true, true
	legacy, err := im.Legacy.open(im.Progress)
	if err != nil {
		return err
	}
	defer legacy.Close()
	current, err := im.Current.open(im.Progress)
	if err != nil {
		return err
	}
	defer current.Close()
	files, keys := []*export.File{legacy.File, current.File}, im.ledger.Vault
	var orders *export.Orders
	if im.Orders.Path != "" {
		if orders, err = im.Orders.open(im.Progress); err != nil {
			return err
		}
		defer orders.Close()
		files = append(files, orders.File)
	}

	all, ctx := errgroup.WithContext(ctx)
	all.Go(func() (err error) {
		im.legacy, err = readSheet(ctx, legacy, im.System, keys)
		return err
	})
	all.Go(func() (err error) {
		im.current, err = readSheet(ctx, current, link.CurrentSide, keys)
		return err
	})
	if orders != nil {
		all.Go(func() error {
			rows, err := spoolOrders(ctx, orders, im.Orders.Path, im.System, keys, im.orders)
			im.report.Orders = &OrderTotals{Path: im.Orders.Path, Bindings: orders.Bindings(), Rows: rows}
			if err == nil && rows > 0 {
				if im.noOrderAccounts = orders.RequireAccounts(); !orders.Has(export.OrderStatus) {
					return im.noOrderAccounts
				}
			}
			return err
		})
	}
	if err := all.Wait(); err != nil {
		return err
	}
	im.report.Legacy, im.report.Current = im.legacy.report, im.current.report
	return export.CheckMapped(files...)
}

// page runs one page of the import's writing. A dry run does the same work, and throws it away.
func (im *importer) page(ctx context.Context, work func(*session)) error {
	if im.DryRun {
		return im.look(ctx, work)
	}
	if im.ledger.DB.HasOneWriter() {
		im.turn.Lock()
		defer im.turn.Unlock()
		defer time.Sleep(breath)
	}
	return im.do(ctx, func(tx *session) error {
		if err := im.lease.check(tx); err != nil {
			return err
		}
		work(tx)
		return nil
	})
}

func (im *importer) look(ctx context.Context, work func(*session)) error {
	_, err := read(ctx, im.Links, func(tx *session) (struct{}, error) {
		work(tx)
		return struct{}{}, nil
	})
	return err
}

const (
	rowsPerPage = 4096
	// With two pages in flight, one is sealed while the database takes the other.
	pagesInFlight = 2
	// breath lets a server have SQLite's write lock between two pages.
	breath = 2 * time.Millisecond
)

// inPages is spread as a stage of the import's progress.
func (im *importer) inPages(ctx context.Context, stage string, count, size int, work func(ctx context.Context, from, to int) error) error {
	if count == 0 {
		return nil
	}
	return spread(ctx, count, size, im.Progress.start(stage, int64(count)), work)
}

// spread calls work on runs of rows from 0 to count, a few at once.
func spread(ctx context.Context, count, size int, advance func(int), work func(ctx context.Context, from, to int) error) error {
	pages, running := errgroup.WithContext(ctx)
	pages.SetLimit(pagesInFlight)
	for from := 0; from < count && running.Err() == nil; from += size {
		to := min(from+size, count)
		pages.Go(func() error {
			defer advance(to - from)
			return work(running, from, to)
		})
	}
	return cmp.Or(pages.Wait(), ctx.Err())
}
