package linking

import (
	"cmp"
	"context"
	"slices"

	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

// A holding is a store.Holding without a pointer.
type holding struct {
	tag store.Tag
	row uint32
}

// index makes a sheet's new rows findable. It goes before the rows themselves, because a hint that
// leads nowhere does no harm, and a row that cannot be found does. A dry run keeps the index instead,
// with the changed rows in it.
func (im *importer) index(ctx context.Context, s *sheet) error {
	least := added
	if im.DryRun {
		least = changed
	}
	rows := s.rowsWith(least)
	holdings := make([]holding, 0, min(s.identifiers, 4*len(rows)))
	err := im.inPages(ctx, "hashing "+s.name(), len(rows), rowsPerPage, func(_ context.Context, from, to int) error {
		hash, part := newHashes(im.ledger.Vault), make([]holding, 0, 2*(to-from))
		for _, row := range rows[from:to] {
			record := s.record(int(row))
			for identifier := range link.IdentifiersOf(&record.Account) {
				part = append(part, holding{hash.Tag(s.side, identifier), row})
			}
		}
		im.mutex.Lock()
		defer im.mutex.Unlock()
		holdings = append(holdings, part...)
		return nil
	})
	if err != nil {
		return err
	}
	slices.SortFunc(holdings, func(a, b holding) int {
		if a.tag != b.tag {
			return cmp.Compare(a.tag, b.tag)
		}
		return cmp.Compare(a.row, b.row)
	})
	if holdings = slices.Compact(holdings); im.DryRun {
		s.holdings = holdings
		return nil
	}
	return im.inPages(ctx, "indexing "+s.name(), len(holdings), 4*rowsPerPage, func(ctx context.Context, from, to int) error {
		page := convert(holdings[from:to], func(h holding) store.Holding { return store.Holding{Tag: h.tag, Holder: s.key(int(h.row))} })
		return im.page(ctx, func(tx *session) { tx.Identifiers.AddSorted(page) })
	})
}

// appendHolders adds those that a dry run would have stored, up to limit in all.
func (im *importer) appendHolders(holders []string, side link.System, tag store.Tag, limit int) []string {
	s := im.legacy
	if side == link.CurrentSide {
		s = im.current
	}
	at, _ := slices.BinarySearchFunc(s.holdings, tag, func(h holding, tag store.Tag) int { return cmp.Compare(h.tag, tag) })
	for ; at < len(s.holdings) && s.holdings[at].tag == tag && len(holders) < limit; at++ {
		if holder := s.key(int(s.holdings[at].row)); !slices.Contains(holders, holder) {
			holders = append(holders, holder)
		}
	}
	return holders
}
