package survey

import (
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

const valueWords = "balance amount credit point cent coin gem gold fund mile cash money remaining quantity qty total xp debt owed token mileage deposit"

func hasColumn(t *catalog.Table, list string) bool {
	return slices.ContainsFunc(t.Columns, func(c *catalog.Column) bool { return wordsOf(c.Name).has(list) })
}

// content returns the columns that are neither keys nor times.
func content(t *catalog.Table) []*catalog.Column {
	return slices.DeleteFunc(t.Stored(), func(c *catalog.Column) bool {
		return c.Kind == catalog.Time || wordsOf(c.Name).ends("id at on since") || isKey(t, c)
	})
}

func isKey(t *catalog.Table, c *catalog.Column) bool {
	return slices.Contains(t.Identity, c) || refers(t, c)
}

// refers reports whether a column is part of a foreign key.
func refers(t *catalog.Table, c *catalog.Column) bool {
	return slices.ContainsFunc(t.Parents, func(fk *catalog.ForeignKey) bool { return slices.Contains(fk.Columns, c) })
}

// Balances returns the columns that seem to hold value, which dropping a row would destroy.
func Balances(t *catalog.Table) []*catalog.Column {
	table := wordsOf(t.Bare)
	return slices.DeleteFunc(t.Stored(), func(c *catalog.Column) bool {
		name := wordsOf(c.Name)
		valuable := name.has(valueWords) || strings.EqualFold(c.Name, "stamps") || c.Type == "money" || name.ends("value") && table.has("wallet "+valueWords)
		wished := name.has("quantity qty") && table.has("cart basket wishlist")
		return !valuable || wished || !c.Kind.Numeric() && !name.ends("balance amount") ||
			name.ends("id at limit rate") || isKey(t, c) || t.InKey(c)
	})
}

// Sanctions reports whether a table seems to hold bans.
func Sanctions(t *catalog.Table) bool { return wordsOf(t.Bare).ends("ban suspension sanction") }

// OncePer returns the column that names what a vote, a like or the like is for, or nil.
func OncePer(t, accounts *catalog.Table) *catalog.Column {
	for _, fk := range t.Parents {
		if fk.Parent != accounts && len(fk.Columns) == 1 && wordsOf(t.Bare).ends("vote like favorite favourite bookmark rating rsvp member membership enrollment") {
			return fk.Columns[0]
		}
	}
	return nil
}

// Status reports whether a column seems to hold a state, of which a ban may be one.
func Status(c *catalog.Column) bool {
	return c.Kind == catalog.Text && among(wordsOf(c.Name).joined(), "status state accountstatus userstatus")
}

// Forwarding reports whether a column seems to name the account that took this one's place.
func Forwarding(c *catalog.Column) bool {
	name := wordsOf(c.Name)
	return name.has("merged") && name.has("into to with")
}

// Actor reports whether a column says who did something to a row, not whose the row is.
func Actor(c *catalog.Column) bool {
	name := wordsOf(c.Name)
	return !name.has(relationWords) && name.has("by creator updater editor modifier granter grantor revoker approver assigner resolver issuer")
}

// KeysOver returns those of the keys that a change to one of the columns can break.
func KeysOver(t *catalog.Table, keys []*catalog.Key, columns ...*catalog.Column) []*catalog.Key {
	return slices.DeleteFunc(slices.Clone(keys), func(key *catalog.Key) bool {
		return !slices.ContainsFunc(t.Reads(key.Text()), func(c *catalog.Column) bool { return slices.Contains(columns, c) })
	})
}
