package linking

import (
	"cmp"
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/profile"
	"github.com/onefold/onefold/internal/store"
)

// PutAccount creates an account or changes its profile. In the same commit it links the account, if a
// legacy one now matches: the first login.
func (s *Links) PutAccount(ctx context.Context, caller access.Caller, accountID id.Account, change account.ProfileChange) (_ ledger.Account, created bool, _ error) {
	return s.ledger.PutAccountWith(ctx, caller, accountID, ledger.Op{
		Want: func(tx *ledger.Tx) {
			if imported, _ := tx.Catalog.Want(store.CatalogID); imported != nil {
				(&session{Tx: tx}).wantAccount(accountID)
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

func (s *Links) region(c *catalog) string {
	return cmp.Or(s.PhoneRegion, c.Region, contact.DefaultRegion)
}
