package linking

import (
	"context"
	"time"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/tick"
)

const (
	// seedsPerPage bounds how many rows one transaction locks, and for how long.
	seedsPerPage = 250
	// clockSkew is how far behind another server's clock may be.
	clockSkew = 5 * time.Minute
)

// eachPage reads pages of keys, each from where the one before ended, and visits them outside any
// transaction.
func eachPage[K any](ctx context.Context, s *Links, next func(tx *session, after K) []K, visit func([]K) error) error {
	var after K
	for {
		page, err := read(ctx, s, func(tx *session) ([]K, error) { return next(tx, after), nil })
		if err != nil || len(page) == 0 {
			return err
		}
		if err := visit(page); err != nil {
			return err
		}
		after = page[len(page)-1]
	}
}

// changedSince visits the accounts that a profile, a login, a merge or an undo may have changed. All
// of those move an account's clock.
func (s *Links) changedSince(ctx context.Context, since tick.Time, visit func(seeds) error) error {
	return eachPage(ctx, s,
		func(tx *session, after id.Account) []id.Account {
			return tx.AccountsChangedSince(since, after, seedsPerPage)
		},
		func(page []id.Account) error { return visit(seeds{accounts: page}) })
}

// recheck decides again whatever may have changed since a batch was staged, so that no link goes live
// which is no longer the only match both ways.
func (s *Links) recheck(ctx context.Context, batch *link.Batch, laterImport bool) error {
	settle := func(from seeds) error {
		return s.do(ctx, func(tx *session) error {
			tx.settle(&occasion{catalog: tx.catalog()}, from)
			return nil
		})
	}
	if err := s.changedSince(ctx, batch.StartedAt.Add(-clockSkew), settle); err != nil || !laterImport {
		return err
	}
	// A later export may have shown a birth date to be a placeholder, or an account to be dormant.
	for _, rule := range []match.Reason{
		match.ByPersonKeyDespiteName, match.ByEmailAndBirth, match.ByPhoneNameAndBirth, match.ByPhoneAndName,
	} {
		err := eachPage(ctx, s, func(tx *session, after link.Legacy) []link.Legacy {
			return convert(tx.LinksByRule(batch.ID, link.ReasonOf(rule), after, seedsPerPage), func(l *link.Link) link.Legacy { return l.Legacy })
		}, func(page []link.Legacy) error { return settle(seeds{legacy: page}) })
		if err != nil {
			return err
		}
	}
	return nil
}
