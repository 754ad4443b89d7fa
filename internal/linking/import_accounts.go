package linking

import (
	"context"
	"crypto/rand"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/store"
)

// store writes the accounts, and beside them the orders.
func (im *importer) store(ctx context.Context) error {
	lanes, ctx := errgroup.WithContext(ctx)
	lanes.Go(func() error { return im.storeOrders(ctx) })
	lanes.Go(func() error {
		if im.DryRun && im.matched != nil {
			return nil
		}
		for _, s := range []*sheet{im.legacy, im.current} {
			if err := im.index(ctx, s); err != nil {
				return err
			}
		}
		if im.DryRun {
			return nil // Its rows are put as they are needed; see pretendLegacy.
		}
		// Current accounts first, so that no link names one that does not exist.
		if err := im.storeRows(ctx, im.current, im.writeCurrent); err != nil {
			return err
		}
		return im.storeRows(ctx, im.legacy, im.writeLegacy)
	})
	return lanes.Wait()
}

func (im *importer) storeRows(ctx context.Context, s *sheet, write func(*session, []int)) error {
	rows := s.rowsWith(changed)
	return im.inPages(ctx, "storing "+s.name(), len(rows), rowsPerPage, func(ctx context.Context, from, to int) error {
		page := convert(rows[from:to], func(row uint32) int { return int(row) })
		return im.page(ctx, func(tx *session) { write(tx, page) })
	})
}

// writeCurrent copies in the accounts that do not exist, and changes the others under their locks. If
// a server makes one meanwhile, the page starts over and finds it.
func (im *importer) writeCurrent(tx *session, rows []int) {
	idOf := func(row int) id.Account { return id.Account(im.current.key(row)) }
	if tx.Accounts.HasBetween(im.current.key(rows[0]), im.current.key(rows[len(rows)-1])) {
		tx.load(func() {
			for _, row := range rows {
				if existing, _ := tx.WantRepresentative(idOf(row)); existing != nil {
					tx.Profiles.Want(idOf(row))
				}
			}
		})
	}
	accounts, profiles := make([]account.Account, 0, len(rows)), make([]store.Profile, 0, len(rows))
	for _, row := range rows {
		if tx.Accounts.Peek(idOf(row)) != nil {
			im.putCurrent(tx, row)
			continue
		}
		made, record := account.New(idOf(row)), im.current.record(row)
		made.Known = true
		accounts, profiles = append(accounts, *made), append(profiles, ledger.SealProfile(tx.Vault, made.ID, &record))
	}
	tx.Accounts.Copy(accounts)
	tx.Profiles.Copy(profiles)
}

// putCurrent leaves the facts that waited for the account to a worker, or to its next event.
func (im *importer) putCurrent(tx *session, row int) {
	accountID := id.Account(im.current.key(row))
	if tx.Ensure(accountID); tx.isErased(accountID) { // since it was compared
		tx.Reindex(link.CurrentSide, string(accountID), new(im.current.record(row).Account), &match.Account{})
		return
	}
	before := must(tx.ProfileRecord(accountID))
	after := im.current.over(before, row)
	tx.PutProfile(accountID, before, after)
	if im.current.fates[row] == added && before != nil {
		// The index was made for the row, and a server's profile has got in between.
		tx.Reindex(link.CurrentSide, string(accountID), new(im.current.record(row).Account), &after.Account)
	}
}

// writeLegacy stores legacy accounts undecided, unless the batch is its system's first. Then nothing
// has been decided before, so the files' own match goes in with the rows, without a lock. That is
// safe because the links are staged, and decide then looks again at every account that is not just
// as the files have it.
func (im *importer) writeLegacy(tx *session, rows []int) {
	hashOf := func(row int) link.Legacy { return link.Legacy(im.legacy.key(row)) }
	if tx.LegacyAccounts.HasBetween(im.legacy.key(rows[0]), im.legacy.key(rows[len(rows)-1])) {
		for _, row := range rows {
			tx.LegacyAccounts.Want(hashOf(row))
		}
		tx.Fetch()
	}
	accounts := make([]store.LegacyAccount, 0, len(rows))
	var links []link.Link
	var reviews []link.Review
	for _, row := range rows {
		if tx.LegacyAccounts.Peek(hashOf(row)) != nil {
			im.putLegacy(tx, row)
			continue
		}
		made := im.newLegacy(tx, row)
		if im.matched != nil {
			l, review := im.firstDecision(tx, &made, row)
			links, reviews = append(links, l...), append(reviews, review...)
		}
		accounts = append(accounts, made)
	}
	tx.LegacyAccounts.Copy(accounts)
	tx.Links.Copy(links)
	tx.Reviews.Copy(reviews)
}

func (im *importer) newLegacy(tx *session, row int) store.LegacyAccount {
	hash, record := link.Legacy(im.legacy.key(row)), im.legacy.record(row)
	return store.LegacyAccount{
		Hash: hash, System: im.System, Batch: im.batch.ID, Person: hash, Reason: link.Undecided, Sealed: tx.sealLegacy(hash, &record),
	}
}

// firstDecision returns at most one link or case.
func (im *importer) firstDecision(tx *session, made *store.LegacyAccount, row int) ([]link.Link, []link.Review) {
	d := im.matched.Decision(im.legacy.inFile(row))
	ruling := link.Rule(link.Situation{Match: d.Reason, Candidates: convert(d.Candidates, func(c match.ID) id.Account { return id.Account(c) })})
	if made.Reason = ruling.Reason; d.Survivor != d.Legacy {
		made.Person = tx.hash.legacy(im.System, d.Survivor)
	}
	switch {
	case ruling.LinkTo != "":
		return []link.Link{{
			Legacy: made.Hash, Person: made.Person, System: im.System, Secret: rand.Text(), Batch: im.batch.ID, Rule: ruling.Reason,
			Origin: ruling.LinkTo, Owner: ruling.LinkTo, MadeAt: tx.Now,
		}}, nil
	case len(ruling.Candidates) > 0 && made.Person == made.Hash:
		absorbed := convert(im.matched.Absorbed(im.legacy.inFile(row)), func(a match.ID) link.Legacy { return tx.hash.legacy(im.System, a) })
		slices.Sort(absorbed)
		review := link.Review{Person: made.Hash, System: im.System}
		review.Raise(ruling, absorbed, im.batch.ID, tx.Now)
		return nil, []link.Review{review}
	}
	return nil, nil
}

func (im *importer) putLegacy(tx *session, row int) {
	stored := tx.LegacyAccounts.Get(link.Legacy(im.legacy.key(row)))
	if stored.Reason == link.Erased { // since it was compared
		return
	}
	before := new(tx.openLegacy(stored))
	after := im.legacy.over(before, row)
	// Activity or a new password is nothing for a sample to judge, so first logins need not wait for this batch.
	onlySeen := *before
	if onlySeen.LastSeen, onlySeen.Password = after.LastSeen, after.Password; im.reverted[stored.Batch] || !onlySeen.Equal(after) {
		stored.Batch = im.batch.ID
	}
	stored.Sealed = tx.sealLegacy(stored.Hash, after)
	tx.LegacyAccounts.Put(stored)
	tx.Reindex(im.System, string(stored.Hash), &before.Account, &after.Account)
}

// pretendLegacy and pretendCurrent put a dry run's row into a snapshot, which forgets it.
func (im *importer) pretendLegacy(tx *session, hash link.Legacy) {
	switch row, found := im.legacy.find(string(hash)); {
	case !found || im.legacy.fates[row] < changed:
	case tx.LegacyAccounts.Get(hash) == nil:
		tx.LegacyAccounts.Put(new(im.newLegacy(tx, row)))
	default:
		im.putLegacy(tx, row)
	}
}

func (im *importer) pretendCurrent(tx *session, accountID id.Account) {
	if row, found := im.current.find(string(accountID)); found && im.current.fates[row] >= changed {
		im.putCurrent(tx, row)
	}
}
