package privacy

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

const (
	resealPage = 2000
	// breath lets a server have SQLite's write lock between two pages.
	breath = 2 * time.Millisecond
)

// resealAll keeps no cursor: each ciphertext names its key. It takes more than one pass because a
// transaction may write back a row that it read before the row was resealed.
func (p *Privacy) resealAll(ctx context.Context, report *RotationReport, r Rotation) (damaged int64, _ error) {
	report.Resealed = map[string]int64{}
	for pass := range maxPasses {
		if pass > 0 {
			if err := pause(ctx, settleTime); err != nil {
				return 0, err
			}
		}
		before, err := p.ledger.KeyState(ctx)
		if err != nil {
			return 0, err
		}
		var all tally
		for _, column := range store.SealedColumns() {
			one, err := p.reseal(ctx, column, report.Key)
			if err != nil {
				return 0, err
			}
			if all.resealed, all.damaged = all.resealed+one.resealed, all.damaged+one.damaged; one.resealed > 0 {
				report.Resealed[column.Name] += one.resealed
				r.Progress("%12d  %s", one.resealed, column.Name)
			}
		}
		after, err := p.ledger.KeyState(ctx)
		if err != nil || pass > 0 && all.resealed == 0 && after.Objections == before.Objections {
			return all.damaged, err
		}
	}
	return 0, errors.New(`some process still writes under an old key: give it this key file, and run "onefold keys rotate" again`)
}

type tally struct{ resealed, damaged int64 }

// reseal reads and encrypts each page while the one before it is written.
func (p *Privacy) reseal(ctx context.Context, column store.SealedColumn, key vault.KeyID) (count tally, err error) {
	db, keys := p.ledger.DB, p.ledger.Vault
	writing, ctx := errgroup.WithContext(ctx)
	writing.SetLimit(1)
	defer func() {
		if failure := writing.Wait(); failure != nil {
			err = failure
		}
	}()
	for after := (*store.Ciphertext)(nil); ; {
		page, err := ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) ([]store.Ciphertext, error) {
			return column.Stale(tx.Tx, key, after, resealPage), nil
		})
		if len(page) == 0 {
			return count, err
		}
		if keys.Sealing() != key {
			return count, errOvertaken
		}
		for i, value := range page {
			if plain, err := keys.Open(column.Purpose, value.Row, value.Sealed); err != nil {
				count.damaged++
			} else {
				count.resealed++
				page[i].Resealed = keys.Seal(column.Purpose, value.Row, plain)
			}
		}
		writing.Go(func() error {
			if db.HasOneWriter() {
				defer time.Sleep(breath)
			}
			return db.Write(ctx, func(tx *store.Tx) error {
				column.Replace(tx, page)
				return nil
			})
		})
		after = &page[len(page)-1]
	}
}
