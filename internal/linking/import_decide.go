package linking

import (
	"context"
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

// decide settles whatever the stored rows bear on.
func (im *importer) decide(ctx context.Context) error {
	switch {
	case im.repeat, im.DryRun && im.matched != nil:
		return nil
	case im.matched != nil:
		return im.amendFirst(ctx)
	}
	least := changed
	if im.revisit {
		least = unchanged
	}
	for _, s := range []*sheet{im.legacy, im.current} {
		if err := im.settleRows(ctx, s, least); err != nil {
			return err
		}
	}
	if err := im.settleDeparted(ctx); err != nil || !im.sweep {
		return err
	}
	return eachPage(ctx, im.Links, func(tx *session, after link.Legacy) []link.Legacy {
		return convert(tx.LegacyAccountsAfter("", after, seedsPerPage), func(a *store.LegacyAccount) link.Legacy { return a.Hash })
	}, func(page []link.Legacy) error { return im.settle(ctx, seeds{legacy: page}) })
}

// amendFirst follows a first import, which knew only its files. It settles the current accounts that
// are not just as those have them: what servers have touched, before or meanwhile, and what other
// systems' imports have stored.
func (im *importer) amendFirst(ctx context.Context) error {
	err := im.changedSince(ctx, 1, func(page seeds) error { return im.settle(ctx, im.withFileIdentifiers(page)) })
	if err != nil || im.batch.ID == 1 && im.catalog.LastBatch == 1 {
		return err
	}
	least := outranked
	if im.revisit { // A run that was cut off may have stored rows that now look unchanged.
		least = unchanged
	}
	if err := im.settleRows(ctx, im.current, least); err != nil {
		return err
	}
	if err := im.settleDeparted(ctx); err != nil {
		return err
	}
	return eachPage(ctx, im.Links, func(tx *session, after id.Account) []id.Account {
		return tx.AccountsWithProfiles(after, rowsPerPage)
	}, func(page []id.Account) error {
		absent := slices.DeleteFunc(slices.Clone(page), func(a id.Account) bool { return im.current.has(string(a)) })
		for some := range slices.Chunk(absent, seedsPerPage) {
			if err := im.settle(ctx, seeds{accounts: some}); err != nil {
				return err
			}
		}
		return nil
	})
}

// withFileIdentifiers adds what the file says of the accounts, on which a first decision may rest.
func (im *importer) withFileIdentifiers(page seeds) seeds {
	for _, account := range page.accounts {
		if row, found := im.current.find(string(account)); found {
			page.former = slices.AppendSeq(page.former, new(im.current.record(row)).Identifiers())
		}
	}
	return page
}

func (im *importer) settleRows(ctx context.Context, s *sheet, least fate) error {
	rows := s.rowsWith(least)
	return im.inPages(ctx, "deciding on "+s.name(), len(rows), seedsPerPage, func(ctx context.Context, from, to int) error {
		var page seeds
		for _, row := range rows[from:to] {
			page.add(s.side, s.key(int(row)))
		}
		if im.matched != nil {
			page = im.withFileIdentifiers(page)
		}
		return im.settle(ctx, page)
	})
}

func (im *importer) settleDeparted(ctx context.Context) error {
	d := im.departed
	count := max(len(d.legacy), len(d.accounts), len(d.former))
	return im.inPages(ctx, "deciding on former matches", count, seedsPerPage, func(ctx context.Context, from, to int) error {
		return im.settle(ctx, seeds{part(d.legacy, from, to), part(d.accounts, from, to), part(d.former, from, to)})
	})
}

func part[T any](all []T, from, to int) []T { return all[min(from, len(all)):min(to, len(all))] }

func (im *importer) settle(ctx context.Context, page seeds) error {
	var shifts []shift
	err := im.page(ctx, func(tx *session) {
		o := &occasion{catalog: im.catalog, batch: im.batch, adopts: im.adopts, staging: !im.Release}
		if im.DryRun {
			o.dryRun = im
			tx.Batches.Put(new(*im.batch))
		}
		shifts = tx.settle(o, page)
	})
	if err != nil {
		return err
	}
	im.mutex.Lock()
	defer im.mutex.Unlock()
	for _, s := range shifts {
		if earlier, found := im.shifts[s.legacy]; found {
			s.before = earlier.before
		}
		im.shifts[s.legacy] = s
	}
	return nil
}

// adopts makes --release mean every link of the accounts that the files name, whichever batch staged it.
func (im *importer) adopts(legacy link.Legacy, account id.Account) bool {
	return im.Release && (im.legacy.has(string(legacy)) || im.current.has(string(account)))
}
