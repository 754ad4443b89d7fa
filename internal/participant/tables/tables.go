// Package tables is the participant that rewrites a company's own SQL database by a reviewed policy.
//
// Its parts, each of which imports only those after it:
//
//	draft    writes the first version of a policy
//	rewrite  changes rows, journals them and takes them back
//	plan     binds a policy to a schema, and checks the two together
//	survey   judges a schema by its constraints and names
//	sqldb    connects, reads the catalog and hides the dialects
//	policy   reads the policy file
//	catalog  describes tables
package tables

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/rewrite"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/rules/merge"
)

// bindingLife is how long later pages and sweeps go by one reading of the catalog. A preview, and the
// first page of a merge or an undo, always read it again.
const bindingLife = 5 * time.Second

// A Database is a company's database under a policy. It is safe for concurrent use.
type Database struct {
	// PageRows may be lowered, so that tests reach many pages with few rows.
	PageRows int

	db     *sqldb.DB
	policy *policy.Policy
	last   atomic.Pointer[binding]
}

var _ participant.Participant = (*Database)(nil)

// A binding is the policy against the schema, as that was at some time.
type binding struct {
	plan   *plan.Plan
	faults policy.Faults
	at     time.Time
}

// Open reads a policy, and prepares to connect. It does not check the two against each other, so a
// merge can still be undone in a database that has outgrown its policy.
func Open(dsn string, text []byte) (*Database, error) {
	p, err := policy.Parse(text)
	if err != nil {
		return nil, err
	}
	db, err := sqldb.Open(dsn)
	if err != nil {
		return nil, err
	}
	return &Database{PageRows: rewrite.PageRows, db: db, policy: p}, nil
}

// Close waits for running calls, and gives up the connections.
func (d *Database) Close() error { return d.db.Close() }

func (d *Database) bind(tx *sqldb.Tx) *binding {
	b := &binding{at: time.Now()}
	if b.plan, b.faults = plan.Bind(d.policy, tx.Schema()); b.plan != nil {
		b.faults = append(b.faults, rewrite.Probe(tx, b.plan)...)
	}
	d.last.Store(b)
	return b
}

func (d *Database) recent(tx *sqldb.Tx, reuse bool) *binding {
	if b := d.last.Load(); reuse && b != nil && len(b.faults) == 0 && time.Since(b.at) < bindingLife {
		return b
	}
	return d.bind(tx)
}

// outgrown is the error of a step that the policy no longer covers.
func (b *binding) outgrown() error {
	return fmt.Errorf("the policy does not fit the database: mend it, add the participant again and resume: %s", b.faults.Error())
}

// Preview counts rows under the policy's labels. A policy that no longer fits the schema blocks the merge.
func (d *Database) Preview(ctx context.Context, call participant.Call) (preview participant.Preview, err error) {
	err = d.db.Read(ctx, func(tx *sqldb.Tx) error {
		if b := d.bind(tx); len(b.faults) > 0 {
			slog.Warn("merges are blocked, because a policy does not fit its database", "faults", b.faults.Error())
			preview.Blockers = []merge.Notice{outdated}
		} else {
			tally, blockers := rewrite.Forecast(tx, b.plan, call)
			preview = previewOf(rowsOf(b.plan, tally))
			preview.Blockers = blockers
		}
		return nil
	})
	return preview, err
}

// Apply does a page of a merge.
func (d *Database) Apply(ctx context.Context, call participant.Call) (participant.Progress, error) {
	return d.page(ctx, call, func(tx *sqldb.Tx, page *rewrite.Page) (participant.Progress, error) {
		if page.Applied() {
			return page.Apply(nil), nil
		}
		b := d.recent(tx, page.Underway())
		if len(b.faults) > 0 {
			return participant.Progress{}, b.outgrown()
		}
		return page.Apply(b.plan), nil
	})
}

// Sweep does a page of the rows that were written to old IDs since. If a blocker makes it leave some,
// it commits the others, and then reports that.
func (d *Database) Sweep(ctx context.Context, call participant.Call) (participant.Progress, error) {
	var spared error
	progress, err := d.page(ctx, call, func(tx *sqldb.Tx, page *rewrite.Page) (participant.Progress, error) {
		b := d.recent(tx, true)
		if len(b.faults) > 0 {
			return participant.Progress{}, b.outgrown()
		}
		progress := page.Sweep(b.plan)
		spared = page.Spared()
		return progress, nil
	})
	return progress, cmp.Or(err, spared)
}

// Revert takes back a page of a merge. It goes by the journal, so a policy with gaps does not stop it.
func (d *Database) Revert(ctx context.Context, call participant.Call) (participant.Progress, error) {
	return d.page(ctx, call, func(tx *sqldb.Tx, page *rewrite.Page) (participant.Progress, error) {
		b := d.recent(tx, page.Underway())
		if b.plan == nil {
			return participant.Progress{}, b.outgrown()
		}
		return page.Revert(b.plan), nil
	})
}

// Erase drops a merge's journal. It needs no policy.
func (d *Database) Erase(ctx context.Context, call participant.Call) (participant.Progress, error) {
	return d.page(ctx, call, func(_ *sqldb.Tx, page *rewrite.Page) (participant.Progress, error) { return page.Erase(), nil })
}

func (d *Database) page(ctx context.Context, call participant.Call, work func(*sqldb.Tx, *rewrite.Page) (participant.Progress, error)) (progress participant.Progress, err error) {
	err = d.db.Write(ctx, func(tx *sqldb.Tx) (err error) {
		progress, err = work(tx, rewrite.Begin(tx, call, d.PageRows))
		return err
	})
	if err != nil && !errors.Is(err, participant.ErrStaleLease) {
		d.last.Store(nil) // the schema may be what changed
	}
	return progress, err
}
