package linking

import (
	"cmp"
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/profile"
	"github.com/onefold/onefold/internal/store"
)

// PutAccount creates an account or changes its profile. In the same commit it links the account, if a
// legacy one now matches: the first login.
func (s *Links) PutAccount(ctx context.Context, caller access.Caller, accountID id.Account, change account.ProfileChange) (_ ledger.Account, created bool, _ error) {
	var foreseenIn *ledger.Tx
	return s.ledger.PutAccountWith(ctx, caller, accountID, ledger.Op{
		Want: func(tx *ledger.Tx) {
			if imported, _ := tx.Catalog.Want(store.CatalogID); imported != nil {
				if loaded := (&session{Tx: tx}).wantAccount(accountID); loaded && foreseenIn != tx {
					s.foresee(newSession(tx), accountID, change)
					foreseenIn = tx
				}
			} else if change != (account.ProfileChange{}) {
				tx.Profiles.Want(accountID)
			}
		},
		Run: func(rows *ledger.Tx) error {
			c := (&session{Tx: rows}).catalog()
			var before *profile.Record
			if len(c.Systems) > 0 {
				before = must(rows.ProfileRecord(accountID))
			}
			if err := rows.EditProfile(accountID, change, s.region(c)); err != nil || len(c.Systems) == 0 {
				return err
			}
			tx := newSession(rows)
			o := &occasion{catalog: c, signedIn: tx.Representative(accountID).ID}
			from := seeds{accounts: []id.Account{accountID}, former: givenUp(before, must(tx.ProfileRecord(accountID)))}
			for _, shift := range tx.settle(o, from) {
				tx.Tick(accountID) // as for a change of profile, since an import may be half stored
				tx.Record(caller.Did("link.first_login", string(shift.legacy), string(accountID)+": "+string(shift.after.reason)))
			}
			return nil
		},
	})
}

// foresee asks for the searches that the account's circle starts with. If they find nobody, as for a
// new customer, linking costs the batch no round trip of its own.
func (s *Links) foresee(tx *session, accountID id.Account, change account.ProfileChange) {
	c := tx.catalog()
	region, err := contact.NewRegion(s.region(c))
	if err != nil {
		return // the change itself will say so
	}
	before := tx.currentRecord(accountID)
	tx.Identifiers.Want(tx.hash.Tag(link.CurrentSide, link.SurvivorIdentifier(before.ID)))
	for _, record := range []profile.Record{before, profile.Edit(&before, change, region)} {
		for identifier := range record.Identifiers() {
			for system := range c.Systems {
				tx.Identifiers.Want(tx.hash.Tag(system, identifier))
			}
		}
	}
}

func (s *Links) region(c *catalog) string {
	return cmp.Or(s.PhoneRegion, c.Region, contact.DefaultRegion)
}
