package linking

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/profile"
)

// admitAll loads accounts into the circle, with all that they are merged with.
func (c *circle) admitAll(next seeds, hops int) {
	for next.former = nil; next.size() > 0; {
		c.load(func() { c.want(next) })
		var kin seeds
		var absorbed search
		for _, hash := range next.legacy {
			if m := c.admitLegacy(hash, hops); m != nil {
				if c.seek(&absorbed, c.system, link.SurvivorIdentifier(m.record.ID)); m.record.MergedInto != "" {
					kin.legacy = append(kin.legacy, c.hash.legacy(c.system, m.record.MergedInto))
				}
			}
		}
		for _, account := range next.accounts {
			if record := c.admitCurrent(account); record != nil {
				c.seek(&absorbed, link.CurrentSide, link.SurvivorIdentifier(record.ID))
				if id.Check("", record.MergedInto) == nil {
					kin.accounts = append(kin.accounts, id.Account(record.MergedInto))
				}
				if row := c.Accounts.Get(account); row.Representative == account {
					kin.accounts = append(kin.accounts, row.OldIDs...)
				}
			}
		}
		c.find(&absorbed, match.MaxMerged, &kin)
		next = kin
	}
}

func (c *circle) want(s seeds) {
	for _, hash := range s.legacy {
		c.LegacyAccounts.Want(hash)
		c.Reviews.Want(hash)
		c.Links.Want(hash)
	}
	for _, account := range s.accounts {
		c.wantAccount(account)
	}
}

// wantAccount reports whether the rows have all been loaded.
func (tx *session) wantAccount(account id.Account) (loaded bool) {
	if _, locked := tx.WantRepresentative(account); locked {
		_, loaded = tx.Profiles.Want(account)
		tx.Logins.WantRange(loginsOf(account))
		tx.Logins.WantRange(removedLoginsOf(account))
		tx.Links.WantRange(linksOf(account))
	}
	return loaded
}

// admitLegacy returns nil unless the account exists and is new to the circle. So does admitCurrent.
func (c *circle) admitLegacy(hash link.Legacy, hops int) *member {
	if _, sought := c.members[hash]; sought {
		return nil
	}
	if c.members[hash] = nil; c.dryRun != nil {
		c.dryRun.pretendLegacy(c.session, hash)
	}
	row := c.LegacyAccounts.Get(hash)
	if row == nil || row.System != c.system || row.Reason == link.Erased {
		return nil
	}
	m := &member{row, c.openLegacy(row), hops}
	c.members[hash], c.legacy = m, append(c.legacy, m)
	return m
}

func (c *circle) admitCurrent(account id.Account) *profile.Record {
	if _, sought := c.records[account]; sought {
		return nil
	}
	if c.records[account] = nil; c.dryRun != nil {
		c.dryRun.pretendCurrent(c.session, account)
	}
	row := c.Accounts.Get(account)
	if row == nil || !row.Known {
		return nil
	}
	record := new(c.currentRecord(account))
	if row.Representative != account {
		record.MergedInto = match.ID(row.Representative)
	}
	c.records[account], c.current = record, append(c.current, record)
	return record
}
