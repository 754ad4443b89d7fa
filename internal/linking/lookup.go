package linking

import (
	"context"
	"strconv"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/store"
)

// These quote nothing, since a legacy ID is personal data.
var (
	errUnknownSystem = problem.New(problem.NotFound, "no system of that name has been imported: list the batches")
	errUnknownLegacy = problem.New(problem.NotFound, "that system has no legacy account with this ID, or it was erased: check both, or import it")
	errUnknownOrder  = problem.New(problem.NotFound, "there is no such legacy order: check its ID, or import it with --orders")
	errUnknownLink   = problem.New(problem.NotFound, "no live link has this key: look the legacy account up for its present one")
)

func (tx *session) findLegacy(system link.System, legacyID match.ID) (*store.LegacyAccount, error) {
	if row := tx.LegacyAccounts.Get(tx.hash.legacy(system, legacyID)); row != nil && row.Reason != link.Erased {
		return row, nil
	}
	return nil, errUnknownLegacy
}

// findLink returns the link that has the key, in any state, or nil.
func (tx *session) findLink(key link.Key) *link.Link {
	legacy := tx.LegacyOf(key)
	if id.Check("", legacy) != nil {
		return nil
	}
	if l := tx.Links.Get(legacy); l != nil && tx.LinkKey(l.Ref()) == key {
		return l
	}
	return nil
}

// LegacyAccount returns the outcome for a legacy account, on record.
func (s *Links) LegacyAccount(ctx context.Context, caller access.Caller, system link.System, legacyID match.ID) (LegacyAccount, error) {
	return disclose(ctx, s, caller, access.ReadLinks, "legacy.read_account", func(tx *session, entry *audit.Record) (LegacyAccount, error) {
		row, err := tx.findLegacy(system, legacyID)
		if err != nil {
			return LegacyAccount{}, err
		}
		entry.Subject, entry.Note = string(row.Hash), string(system)+" "+string(legacyID)
		return tx.viewOf(row), nil
	})
}

// LinksOf lists the legacy accounts whose history a merged account sees, on record.
func (s *Links) LinksOf(ctx context.Context, caller access.Caller, accountID id.Account, at ledger.PageAt) (ledger.Page[LegacyAccount], error) {
	return disclose(ctx, s, caller, access.ReadLinks, "account.read_links", func(tx *session, entry *audit.Record) (ledger.Page[LegacyAccount], error) {
		entry.Subject = string(accountID)
		links, err := tx.linksInUse(accountID)
		for len(links) > 0 && links[0].Legacy <= link.Legacy(at.After) {
			links = links[1:]
		}
		return ledger.PageOf(links, at, func(l *link.Link) store.Cursor { return store.Cursor(l.Legacy) },
			func(l *link.Link) LegacyAccount { return tx.viewOf(tx.LegacyAccounts.Get(l.Legacy)) }), err
	})
}

func (tx *session) linksInUse(accountID id.Account) ([]*link.Link, error) {
	_, representative, err := tx.Resolve(accountID)
	if err != nil {
		return nil, err
	}
	return tx.LiveLinks(representative.Members(), tx.ownersOf(representative)), nil
}

// LegacyAccounts lists a system's outcomes and link keys, in no useful order, on record.
func (s *Links) LegacyAccounts(ctx context.Context, caller access.Caller, system link.System, at ledger.PageAt) (ledger.Page[LegacyAccount], error) {
	return disclose(ctx, s, caller, access.RunMigration, "legacy.export", func(tx *session, entry *audit.Record) (none ledger.Page[LegacyAccount], _ error) {
		if _, imported := tx.catalog().Systems[system]; !imported {
			return none, errUnknownSystem
		}
		if id.CheckOptional("", at.After) != nil {
			return none, store.ErrBadCursor
		}
		rows := tx.LegacyAccountsAfter(system, link.Legacy(at.After), at.Limit+1)
		tx.load(func() {
			for _, row := range rows {
				tx.wantView(row)
			}
		})
		entry.Subject, entry.Note = string(system), strconv.Itoa(min(len(rows), at.Limit))+" accounts"
		return ledger.PageOf(rows, at, func(row *store.LegacyAccount) store.Cursor { return store.Cursor(row.Hash) }, tx.viewOf), nil
	})
}

// Export writes LegacyAccounts to a CSV file, and returns how many rows that has.
func (s *Links) Export(ctx context.Context, caller access.Caller, system link.System, path string) (rows int, err error) {
	const pageRows = 10_000
	output, err := export.Create(path)
	if err != nil {
		return 0, err
	}
	defer output.Discard()
	lines := export.Lines{}.Append("legacy_id", "outcome", "account_id", "link_key", "reason", "batch")
	for at := (ledger.PageAt{Limit: pageRows}); ; lines = lines[:0] {
		page, err := s.LegacyAccounts(ctx, caller, system, at)
		if err != nil {
			return 0, err
		}
		for _, a := range page.Items {
			lines = lines.Append(string(a.LegacyID), string(a.Outcome), string(a.AccountID), string(a.LinkKey), string(a.Reason), batchSubject(a.Batch))
		}
		if err := output.Write(lines); err != nil {
			return 0, err
		}
		if rows, at.After = rows+len(page.Items), page.Next; at.After == "" {
			return rows, output.Commit()
		}
	}
}
