package linking

import (
	"context"
	"maps"
	"slices"

	"github.com/onefold/onefold/internal/rules/erasure"
	"github.com/onefold/onefold/internal/rules/link"
)

// findErasedKin finds the legacy accounts that the file calls merged with an erased one, either way.
// New ones are that person's, and are left out. A stored one is only named: one wrong cell of an
// export must not erase a stranger.
func (im *importer) findErasedKin(ctx context.Context) error {
	return im.look(ctx, func(tx *session) {
		if im.erasedKin, im.report.KeptKin = map[link.Legacy]bool{}, nil; !tx.AnyErased(erasure.Legacy) {
			return
		}
		merged, seen := im.legacyMerges(tx.hash), map[link.Legacy]bool{}
		for page := range slices.Chunk(slices.Collect(maps.Keys(merged)), rowsPerPage) {
			maps.Copy(seen, tx.ErasedAmong(func() []link.Legacy { return page }))
		}
		for gone := slices.Collect(maps.Keys(seen)); len(gone) > 0; gone = gone[1:] {
			for _, other := range merged[gone[0]] {
				if seen[other] {
					continue
				}
				seen[other] = true
				if stored := tx.LegacyAccounts.Get(other); stored != nil {
					im.report.KeptKin = append(im.report.KeptKin, tx.openLegacy(stored).ID)
				} else {
					im.erasedKin[other], gone = true, append(gone, other)
				}
			}
		}
		slices.Sort(im.report.KeptKin)
	})
}

// legacyMerges returns, for each side of a merge in the file, the other sides.
func (im *importer) legacyMerges(hash hashes) map[link.Legacy][]link.Legacy {
	merged := map[link.Legacy][]link.Legacy{}
	for row := range im.legacy.places {
		if record := im.legacy.unpack(row); record.MergedInto != "" && record.MergedInto != record.ID {
			absorbed, survivor := link.Legacy(im.legacy.key(row)), hash.legacy(im.System, record.MergedInto)
			merged[absorbed], merged[survivor] = append(merged[absorbed], survivor), append(merged[survivor], absorbed)
		}
	}
	return merged
}

// barErasedKin keeps them out of later imports too, whose files may no longer tell of the merge.
func (im *importer) barErasedKin(ctx context.Context) error {
	for page := range slices.Chunk(slices.Sorted(maps.Keys(im.erasedKin)), seedsPerPage) {
		err := im.page(ctx, func(tx *session) {
			for _, hash := range page {
				if tx.bar(hash, im.System, im.batch.ID) {
					// It has no orders to keep.
					tx.Erasures.Put(erasure.New(erasure.ID{Side: erasure.Legacy, Subject: string(hash)}, tx.Now, tx.Now))
					tx.Record(im.caller.Did("legacy.leave_out", string(hash), ""))
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
