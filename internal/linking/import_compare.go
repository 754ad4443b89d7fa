package linking

import (
	"context"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/profile"
)

// A fate is how a row of an export stands to what is stored.
type fate uint8

const (
	// An unchanged row is stored as it is. An outranked one changes nothing either, but what is
	// stored says more or otherwise.
	unchanged fate = iota
	outranked
	leftOut // because it was erased
	changed
	added
)

// compare gives each row its fate. It only reads, so that a row which changes nothing locks nothing.
func (im *importer) compare(ctx context.Context) error {
	for _, side := range []struct {
		*sheet
		totals *Totals
		stored func(tx *session, from, to int) (record func(row int) (*profile.Record, bool))
	}{{im.legacy, &im.report.LegacyTotals, im.storedLegacy}, {im.current, &im.report.CurrentTotals, im.storedCurrent}} {
		err := im.inPages(ctx, "comparing "+side.name(), len(side.places), rowsPerPage, func(ctx context.Context, from, to int) error {
			return im.look(ctx, func(tx *session) {
				record := side.stored(tx, from, to)
				for row := from; row < to; row++ {
					stored, stale := record(row)
					side.fates[row] = im.fateOf(side.sheet, row, stored, stale)
				}
			})
		})
		if err != nil {
			return err
		}
		var counts [added + 1]int
		for _, f := range side.fates {
			counts[f]++
		}
		*side.totals = Totals{counts[added], counts[changed], counts[unchanged] + counts[outranked], counts[leftOut]}
	}
	return nil
}

func (s *sheet) name() string {
	if s.side == link.CurrentSide {
		return "current accounts"
	}
	return "legacy accounts"
}

// fateOf is told whether a row that exists needs writing, whatever its record, which may be nil.
func (im *importer) fateOf(s *sheet, row int, stored *profile.Record, stale bool) fate {
	switch {
	case stored == &erasedRecord, s == im.legacy && im.erasedKin[link.Legacy(s.key(row))]:
		return leftOut
	case stored == nil && stale:
		return changed
	case stored == nil:
		return added
	}
	record := s.over(stored, row)
	switch {
	case stale || !record.Equal(stored):
		im.depart(s.side, stored, record)
		return changed
	case record.Equal(new(s.record(row))):
		return unchanged
	}
	return outranked
}

// depart notes what an account has given up.
func (im *importer) depart(side link.System, before, after *profile.Record) {
	im.mutex.Lock()
	defer im.mutex.Unlock()
	im.departed.former = append(im.departed.former, givenUp(before, after)...)
	if survivor := before.MergedInto; survivor != after.MergedInto && id.Check("", survivor) == nil {
		if side != link.CurrentSide {
			im.departed.add(side, string(newHashes(im.ledger.Vault).legacy(side, survivor)))
		} else {
			im.departed.add(side, string(survivor))
		}
	}
}

func nothingStored(int) (*profile.Record, bool) { return nil, false }

func (im *importer) storedLegacy(tx *session, from, to int) func(int) (*profile.Record, bool) {
	if !tx.LegacyAccounts.HasBetween(im.legacy.key(from), im.legacy.key(to-1)) {
		return nothingStored
	}
	for row := from; row < to; row++ {
		tx.LegacyAccounts.Want(link.Legacy(im.legacy.key(row)))
	}
	return func(row int) (*profile.Record, bool) {
		stored := tx.LegacyAccounts.Get(link.Legacy(im.legacy.key(row)))
		if stored == nil {
			return nil, false
		}
		if stored.Reason == link.Erased {
			return &erasedRecord, false
		}
		return new(tx.openLegacy(stored)), im.reverted[stored.Batch]
	}
}

func (im *importer) storedCurrent(tx *session, from, to int) func(int) (*profile.Record, bool) {
	if !tx.Accounts.HasBetween(im.current.key(from), im.current.key(to-1)) {
		return nothingStored
	}
	for row := from; row < to; row++ {
		tx.Profiles.Want(id.Account(im.current.key(row)))
	}
	// An ID with no profile may still have a row, which held facts or the API made.
	tx.Fetch()
	for row := from; row < to; row++ {
		if account := id.Account(im.current.key(row)); tx.Profiles.Get(account) == nil {
			tx.Accounts.Want(account)
		}
	}
	return func(row int) (*profile.Record, bool) {
		account := id.Account(im.current.key(row))
		if record := must(tx.ProfileRecord(account)); record != nil {
			return record, false
		}
		if tx.isErased(account) {
			return &erasedRecord, false
		}
		existing := tx.Accounts.Get(account)
		return nil, existing != nil && existing.Known
	}
}

// rowsWith returns the rows whose fate is at least the given one.
func (s *sheet) rowsWith(least fate) []uint32 {
	var rows []uint32
	for row, f := range s.fates {
		if f >= least {
			rows = append(rows, uint32(row))
		}
	}
	return rows
}
