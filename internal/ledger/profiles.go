package ledger

import (
	"encoding/binary"
	"slices"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/profile"
	"github.com/onefold/onefold/internal/rules/wire"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

const (
	profilePurpose               = store.ProfilePurpose
	tagPurpose     vault.Purpose = "identifier"
)

// SealProfile returns the row that stores an ID's record.
func SealProfile(keys *vault.Vault, accountID id.Account, record *profile.Record) store.Profile {
	return store.Profile{Account: accountID, Sealed: keys.Seal(profilePurpose, string(accountID), record.Encode(make([]byte, 0, 160)))}
}

// ProfileRecord decrypts an ID's record, or returns nil if it has none.
func (tx *Tx) ProfileRecord(accountID id.Account) (*profile.Record, error) {
	row := tx.Profiles.Get(accountID)
	if row == nil {
		return nil, nil
	}
	plain, err := tx.Vault.Open(profilePurpose, string(accountID), row.Sealed)
	return new(profile.Decode(wire.Reader(plain))), err
}

// Profile decrypts an ID's profile. A caller that shows it must audit that.
func (tx *Tx) Profile(accountID id.Account) (account.Profile, error) {
	record, err := tx.ProfileRecord(accountID)
	if record == nil {
		return account.Profile{}, err
	}
	return record.Profile(), err
}

// EditProfile applies a change that came through the API, reading phones as dialled in a region. A
// change moves the account's clock, by which a running import or a release knows to look at it again.
func (tx *Tx) EditProfile(accountID id.Account, change account.ProfileChange, regionCode string) error {
	if change == (account.ProfileChange{}) {
		return nil
	}
	if err := tx.Accounts.Get(accountID).CheckIntact(); err != nil {
		return err
	}
	before, err := tx.ProfileRecord(accountID)
	if err != nil {
		return err
	}
	region, err := contact.NewRegion(regionCode)
	if err == nil && tx.PutProfile(accountID, before, new(profile.Edit(before, change, region))) {
		tx.Tick(accountID)
	}
	return err
}

// PutProfile stores an ID's record, unless it is as before. That is nil if there was none.
func (tx *Tx) PutProfile(accountID id.Account, before, after *profile.Record) (changed bool) {
	if before == nil {
		before = &profile.Record{}
	} else if before.Equal(after) {
		return false
	}
	tx.Profiles.Put(new(SealProfile(tx.Vault, accountID, after)))
	tx.Reindex(link.CurrentSide, string(accountID), &before.Account, &after.Account)
	return true
}

// Reindex makes an account findable by what it has now, and no longer by what it had.
func (tx *Tx) Reindex(side link.System, holder string, before, after *match.Account) {
	changes := map[match.Identifier]bool{}
	had := slices.Collect(link.IdentifiersOf(before))
	for _, identifier := range had {
		changes[identifier] = false
	}
	for identifier := range link.IdentifiersOf(after) {
		if changes[identifier] = true; slices.Contains(had, identifier) {
			delete(changes, identifier)
		}
	}
	if len(changes) == 0 {
		return
	}
	tagger := NewTagger(tx.Vault)
	for identifier, present := range changes {
		tx.Identifiers.Set(store.Holding{Tag: tagger.Tag(side, identifier), Holder: holder}, present)
	}
}

// A Tagger makes the tags by which accounts are found. It is not safe for concurrent use.
type Tagger struct{ hasher *vault.Hasher }

// NewTagger returns a tagger.
func NewTagger(keys *vault.Vault) Tagger { return Tagger{keys.Hasher(tagPurpose)} }

// Tag is negative on the legacy side, so that a first import fills the index from left to right.
func (t Tagger) Tag(side link.System, identifier match.Identifier) store.Tag {
	number := [9]byte{byte(identifier.Kind)}
	binary.BigEndian.PutUint64(number[1:], identifier.Number)
	tag := store.Tag(binary.BigEndian.Uint64(t.hasher.Sum(string(side), string(number[:]), identifier.Text)) >> 1)
	if side != link.CurrentSide {
		return ^tag
	}
	return tag
}
