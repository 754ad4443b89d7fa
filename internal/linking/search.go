package linking

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/profile"
	"github.com/onefold/onefold/internal/store"
)

// Found is everything that has the value that was sought, in every system.
type Found struct {
	LegacyAccounts []FoundAccount `json:"legacy_accounts"`
	Accounts       []Evidence     `json:"accounts" doc:"Current accounts."`
	Orders         []LegacyOrder  `json:"orders"`
	More           bool           `json:"more,omitzero" doc:"So many accounts share the value that not all are listed."`
}

// A FoundAccount is a legacy account's outcome, and what is known of it.
type FoundAccount struct {
	LegacyAccount
	Evidence Evidence `json:"evidence"`
}

// Search finds accounts and orders by a whole email, phone, ID, order number or link key, on record.
func (s *Links) Search(ctx context.Context, caller access.Caller, query string) (Found, error) {
	if err := caller.May(access.ReviewLinks); err != nil {
		return Found{}, err
	}
	if strings.TrimSpace(query) == "" {
		return Found{}, problem.Invalid("query is empty: send an email, a phone, an ID, an order number or a link key")
	}
	return through(ctx, s, caller, "legacy.search", func(tx *session, entry *audit.Record) (found Found, links []*link.Link, _ error) {
		// The query is not recorded, because no erasure could find it there. What it showed is.
		var shown []string
		defer func() { entry.Note = "found " + cmp.Or(strings.Join(shown, ", "), "nothing") }()
		c := tx.catalog()
		query := tx.meant(c, query)
		sought := match.Account{Email: contact.ParseEmail(query), Phone: must(contact.NewRegion(s.region(c))).ParsePhone(query)}
		var hits seeds
		if id.Check("", query) == nil {
			hits.add(link.CurrentSide, query)
		}
		keyed := tx.findLink(link.Key(query))
		if tx.StateOf(keyed) == link.Live {
			hits.legacy = append(hits.legacy, keyed.Legacy)
		}
		for _, system := range c.systems() {
			hits.legacy = append(hits.legacy, tx.hash.legacy(system, match.ID(query)))
			if order, via, err := tx.findOrder(system, query); err == nil {
				found.Orders, links = append(found.Orders, order), append(links, via...)
				shown = append(shown, "legacy order "+string(tx.hash.order(system, query)))
				hits.legacy = append(hits.legacy, tx.hash.legacy(system, order.LegacyID))
			}
		}
		named := seeds{legacy: slices.Clone(hits.legacy), accounts: slices.Clone(hits.accounts)}
		found.More = tx.addHolders(&hits, append(c.systems(), link.CurrentSide), &sought)

		// A tag is only a hint, so each holder's own values decide.
		shares := func(r *profile.Record) bool {
			return sought.Email != "" && r.Email == sought.Email || sought.Phone != 0 && r.Phone == sought.Phone
		}
		for _, hash := range slices.Compact(slices.Sorted(slices.Values(hits.legacy))) {
			if row := tx.LegacyAccounts.Get(hash); row != nil && row.Reason != link.Erased {
				if record := new(tx.openLegacy(row)); shares(record) || slices.Contains(named.legacy, hash) {
					found.LegacyAccounts = append(found.LegacyAccounts, FoundAccount{tx.viewOf(row), evidenceOf(record)})
					shown = append(shown, "legacy account "+string(hash))
				}
			}
		}
		for _, account := range slices.Compact(slices.Sorted(slices.Values(hits.accounts))) {
			if row := tx.Accounts.Get(account); row != nil && row.Known {
				if record := new(tx.currentRecord(account)); shares(record) || slices.Contains(named.accounts, account) {
					found.Accounts = append(found.Accounts, evidenceOf(record))
					shown = append(shown, "account "+string(account))
				}
			}
		}
		return found, links, nil
	})
}

// meant drops the spaces around a query, unless an account has that very ID.
func (tx *session) meant(c *catalog, typed string) string {
	trimmed := strings.TrimSpace(typed)
	if trimmed == typed || id.Check("", typed) != nil {
		return trimmed
	}
	isLegacy := func(system link.System) bool {
		return tx.LegacyAccounts.Get(tx.hash.legacy(system, match.ID(typed))) != nil
	}
	if row := tx.Accounts.Get(id.Account(typed)); row != nil && row.Known || slices.ContainsFunc(c.systems(), isLegacy) {
		return typed
	}
	return trimmed
}

func (tx *session) addHolders(hits *seeds, sides []link.System, sought *match.Account) (more bool) {
	for _, side := range sides {
		for identifier := range sought.Identifiers() {
			holders := tx.Identifiers.Holders([]store.Tag{tx.hash.Tag(side, identifier)}, maxHolders+1)[0]
			more = more || len(holders) > maxHolders
			hits.add(side, part(holders, 0, maxHolders)...)
		}
	}
	return more
}
