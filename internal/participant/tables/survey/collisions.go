package survey

import (
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

const (
	// harmlessNumbers are flags, choices, measures of a person, times and counts that can be made again.
	harmlessNumbers = "is has can allow show hide use want receive enable enabled disable disabled active verified confirmed completed done " +
		"public private visible hidden notify notification email sms push newsletter marketing digest opt subscribed consent accepted flag " +
		"status state type kind mode theme color locale language zone timezone offset gender sex version revision step default " +
		"size width height weight age born birth birthday year lat latitude lon lng longitude zip postcode postal phone code " +
		"position sort order page volume zoom frequency interval timeout time timestamp date created updated modified expire last seen " +
		"view visit login attempt follower following post comment unread rating best"
	positionWords = "pos position rank sort order ordering ordinal seq sequence index idx slot priority number num no"
	billingWords  = "plan price tier billing stripe paddle"
)

// Stakes returns the columns whose value may be lost when rows collide on those keys. Where there is
// one row for each holder, that is every number not known to be harmless.
func Stakes(t *catalog.Table, keys []*catalog.Key) []*catalog.Column {
	balances := Balances(t)
	if wordsOf(t.Bare).ends("setting preference pref option config configuration") ||
		!slices.ContainsFunc(keys, func(key *catalog.Key) bool { return len(key.Columns()) == 1 }) {
		return balances
	}
	numbers := content(t)
	return slices.DeleteFunc(t.Stored(), func(c *catalog.Column) bool {
		name := wordsOf(c.Name)
		harmless := name.has(harmlessNumbers) && !name.has("left free prepaid") || Restriction(c) || isPrivilege(c)
		return !slices.Contains(balances, c) && (!c.Kind.Numeric() || !slices.Contains(numbers, c) || t.InKey(c) || harmless)
	})
}

// Position returns a column of the keys that only numbers a holder's rows, or nil. Rows that share
// its value have nothing to do with each other.
func Position(t *catalog.Table, keys []*catalog.Key) *catalog.Column {
	for _, key := range keys {
		for _, term := range key.Terms {
			if c := term.Column; c != nil && c.Kind.Numeric() && !refers(t, c) {
				name := slices.DeleteFunc(wordsOf(c.Name), func(word string) bool { return slices.Contains(wordsOf(t.Bare), word) })
				if name.ends(positionWords) && (len(name) == 1 || !name.ends("number num no")) {
					return c
				}
			}
		}
	}
	return nil
}

// Flag reports whether a column is a yes or a no, which SQLite and MySQL often keep as a number.
func Flag(c *catalog.Column) bool {
	return c.Kind == catalog.Boolean || c.Kind == catalog.Integer && wordsOf(c.Name).has("is default primary main current active selected pinned")
}

// Subscriptions reports whether a table seems to hold paid subscriptions.
func Subscriptions(t *catalog.Table) bool {
	name := wordsOf(t.Bare)
	return name.ends("subscription membership plan") && hasColumn(t, billingWords) ||
		name.ends("subscription") && hasColumn(t, "status state active") && len(t.Parents) <= 1 && !name.has("newsletter email mail push notification")
}

// PlanName reports whether a column seems to name what a subscription is for.
func PlanName(c *catalog.Column) bool {
	return c.Kind == catalog.Text && among(wordsOf(c.Name).joined(), "plan planname tier")
}

// A LooseChild is a column without a foreign key that may refer to a table's rows. If Type is set,
// it does so only where that names the table.
type LooseChild struct {
	Table        *catalog.Table
	Column, Type *catalog.Column
}

// LooseChildren finds the columns that no collision in the table would repoint.
func LooseChildren(schema catalog.Schema, parent *catalog.Table) (children []LooseChild) {
	if len(parent.Identity) != 1 {
		return nil
	}
	own := wordsOf(parent.Bare)
	for _, t := range schema.Sorted() {
		for _, c := range t.Columns {
			name := wordsOf(c.Name)
			if len(name) < 2 || !name.ends("id uuid") || name.has(outsiders) || refers(t, c) || !canHold(c, parent.Identity[0]) {
				continue
			}
			stem := name[:len(name)-1]
			if kind := typeColumn(t, stem); kind != nil && kind.Kind == catalog.Text {
				children = append(children, LooseChild{t, c, kind})
			} else if t != parent && slices.Equal(stem[max(0, len(stem)-len(own)):], own) || t == parent && stem.joined() == "parent" {
				children = append(children, LooseChild{Table: t, Column: c})
			}
		}
	}
	return children
}
