package linking

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/password"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/store"
)

// decoyRows is how far to look for a password to stand in for a missing one.
const decoyRows = 32

// A Claimable is a legacy account as a claim needs it. None of it may be shown to the claimant.
type Claimable struct {
	Legacy   link.Legacy
	Password password.Hash
	// Contacts leaves out the placeholders.
	Contacts []proof.Contact
}

// Named is what a customer's name for a legacy account leads to.
type Named struct {
	// Name is the same for every spelling of one ID, mailbox or phone, whether or not it exists.
	Name string
	// Channel is set if the accounts were found by a contact.
	Channel proof.Channel
	// Accounts has the likeliest first.
	Accounts []Claimable
	// Decoy is some other account's password, always the same for one name. Checking it costs what
	// checking a real one does.
	Decoy password.Hash
}

// A ClaimableSystem is a legacy system, and whether it is worth asking for a password there.
type ClaimableSystem struct {
	Name         link.System
	HasPasswords bool
}

// Systems lists the legacy systems.
func (s *Links) Systems(ctx context.Context) ([]ClaimableSystem, error) {
	return read(ctx, s, func(tx *session) ([]ClaimableSystem, error) {
		c := tx.catalog()
		return convert(c.systems(), func(system link.System) ClaimableSystem {
			return ClaimableSystem{system, c.Systems[system].WithPassword != ""}
		}), nil
	})
}

// decoy returns the next password in the order of hashes, which is as good as random, or else any.
func (tx *session) decoy(c *catalog, system link.System, after link.Legacy) (hash password.Hash) {
	for _, row := range append(tx.LegacyAccountsAfter(system, after, decoyRows), tx.LegacyAccounts.Get(c.Systems[system].WithPassword)) {
		if row != nil && hash == "" {
			hash = tx.openLegacy(row).Password
		}
	}
	return hash
}

// SystemOf checks a system's name. It may be left out if there is only one.
func SystemOf(rows *ledger.Tx, system link.System) (link.System, error) {
	switch systems := newSession(rows).catalog().systems(); {
	case system == "" && len(systems) == 1:
		return systems[0], nil
	case system == "" && len(systems) > 1:
		return "", problem.Invalid("system is missing: send one of %q", systems)
	case !slices.Contains(systems, system):
		return "", errUnknownSystem
	}
	return system, nil
}

// Named finds a system's accounts by an ID, or else by a mailbox or a phone.
func (s *Links) Named(rows *ledger.Tx, system link.System, text string, customer *account.Account) Named {
	tx, text := newSession(rows), strings.TrimSpace(text)
	c := tx.catalog()
	sought := match.Account{Email: contact.ParseEmail(text)}
	if sought.Email == "" {
		sought.Phone = must(contact.NewRegion(s.region(c))).ParsePhone(text)
	}
	n := Named{Name: string(system) + "\n" + cmp.Or(string(sought.Email), sought.Phone.String(), text)}
	n.Accounts = tx.claimable(c, system, []string{string(tx.hash.legacy(system, match.ID(text)))}, nil)
	if contacts := proof.ContactsOf(&sought, false); len(n.Accounts) == 0 && len(contacts) > 0 {
		n.Channel, n.Accounts = contacts[0].Channel, tx.holdersOf(c, system, &sought)
		doubts := map[link.Legacy]int{}
		for _, found := range n.Accounts {
			row := tx.LegacyAccounts.Get(found.Legacy)
			doubts[found.Legacy] = tx.weigh(c, row, tx.personOf(c, row), customer, Proven{}).Doubt(tx.StateOf(tx.Links.Get(row.Hash)) == link.Live)
		}
		slices.SortStableFunc(n.Accounts, func(a, b Claimable) int { return doubts[a.Legacy] - doubts[b.Legacy] })
	}
	n.Decoy = tx.decoy(c, system, tx.hash.legacy(system, match.ID(n.Name)))
	return n
}

// HoldersOfLogin finds a system's accounts by a social login.
func HoldersOfLogin(rows *ledger.Tx, system link.System, login contact.Login) []Claimable {
	tx := newSession(rows)
	return tx.holdersOf(tx.catalog(), system, &match.Account{Logins: []contact.Login{login}})
}

// holdersOf finds nobody by a placeholder. sought has one identifier.
func (tx *session) holdersOf(c *catalog, system link.System, sought *match.Account) (found []Claimable) {
	for identifier := range sought.Identifiers() {
		if holders := tx.holders(system, identifier); len(holders) < match.CrowdSize {
			found = tx.claimable(c, system, holders, &identifier)
		}
	}
	return found
}

func (tx *session) holders(system link.System, identifier match.Identifier) []string {
	return tx.Identifiers.Holders([]store.Tag{tx.hash.Tag(system, identifier)}, match.CrowdSize)[0]
}

// claimable leaves out the withdrawn. A tag is only a hint, so an account must really hold what it was found by.
func (tx *session) claimable(c *catalog, system link.System, hashes []string, foundBy *match.Identifier) (found []Claimable) {
	for _, hash := range hashes {
		row := tx.LegacyAccounts.Get(link.Legacy(hash))
		if row == nil {
			continue
		}
		record := tx.openLegacy(row)
		if foundBy != nil && !slices.Contains(slices.Collect(record.Identifiers()), *foundBy) || tx.openLegacy(tx.personOf(c, row)[0]).Status == match.Withdrawn {
			continue
		}
		one := Claimable{Legacy: row.Hash, Password: record.Password}
		for _, own := range []*match.Account{{Email: record.Email}, {Phone: record.Phone}} {
			for identifier := range own.Identifiers() {
				if len(tx.holders(system, identifier)) < match.CrowdSize {
					one.Contacts = append(one.Contacts, proof.ContactsOf(own, false)...)
				}
			}
		}
		found = append(found, one)
	}
	return found
}
