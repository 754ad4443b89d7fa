package survey

import (
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

const (
	// A bare token in one of these tables names the row, or is somebody else's: it signs nobody in.
	tokenBearers = "cart basket wishlist list order checkout invoice payment card method invite invitation share push " +
		"notification subscription subscriber member membership vote referral"
	// trappings describe a credential, and are worth nothing without it.
	trappings = secretWords + " series selector validator name label scope type kind platform device email used last verified " +
		"confirmed active attempt salt prefix created updated"
	memberships = "member membership collaborator participant"
)

// accessByColumns judges a table whose name says nothing.
func accessByColumns(t, accounts *catalog.Table) Access {
	secrets := slices.ContainsFunc(t.Stored(), func(c *catalog.Column) bool { return isSecret(t, c) })
	rest := slices.DeleteFunc(content(t), func(c *catalog.Column) bool {
		return isSecret(t, c) || isPrivilege(c) || secrets && wordsOf(c.Name).has(trappings)
	})
	plain, scoped := len(rest) == 0 && len(Balances(t)) == 0, belongsElsewhere(t, accounts)
	switch privileged := slices.ContainsFunc(t.Stored(), isPrivilege) && !scoped; {
	case secrets && plain && (!scoped || wordsOf(t.Bare).has(tokenUses)):
		return Token
	case privileged && plain && !secrets:
		return Grant
	// In a table with many rows for an account, role is as likely a chat message's or a job's.
	case secrets, privileged && (onePerAccount(t, accounts) || slices.ContainsFunc(t.Stored(), isAdminFlag)):
		return Doubtful
	}
	return NoAccess
}

func isSecret(t *catalog.Table, c *catalog.Column) bool {
	name := wordsOf(c.Name)
	if c.Kind.Numeric() || c.Kind == catalog.Boolean || c.Kind == catalog.Time {
		return false
	}
	name = slices.DeleteFunc(name, func(word string) bool { return among(word, "hash hashed digest encrypted sha") })
	if name.joined() == "token" {
		return !wordsOf(t.Bare).has(tokenBearers)
	}
	return name.ends("password passwd secret validator apikey") ||
		name.ends("token key code") && name[:len(name)-1].has(tokenUses+" session private recovery") && !wordsOf(t.Bare).ends("payment transaction")
}

func isAdminFlag(c *catalog.Column) bool {
	name := slices.DeleteFunc(wordsOf(c.Name), func(word string) bool { return among(word, "is site global system super flag") })
	return among(name.joined(), "admin administrator superadmin sysadmin superuser staff moderator")
}

func isPrivilege(c *catalog.Column) bool {
	return isAdminFlag(c) || among(wordsOf(c.Name).joined(), "role roleid userrole permission privilege accesslevel adminlevel")
}

// onePerAccount reports whether a key allows an account only one row of the table.
func onePerAccount(t, accounts *catalog.Table) bool {
	return slices.ContainsFunc(t.Keys, func(key *catalog.Key) bool {
		columns := key.Columns()
		return len(columns) == 1 && namesAccount(t, accounts, columns[0])
	})
}

func namesAccount(t, accounts *catalog.Table, c *catalog.Column) bool {
	return slices.ContainsFunc(t.Parents, func(fk *catalog.ForeignKey) bool { return fk.Parent == accounts && slices.Contains(fk.Columns, c) }) ||
		wordsOf(c.Name).joined() == wordsOf(accounts.Bare).joined()+"id"
}

// belongsElsewhere reports whether a row is about something besides its account, such as a team.
func belongsElsewhere(t, accounts *catalog.Table) bool {
	if onePerAccount(t, accounts) && !wordsOf(t.Bare).ends(memberships) {
		return false
	}
	return wordsOf(t.Bare).ends(memberships) || slices.ContainsFunc(t.Stored(), func(c *catalog.Column) bool {
		name := wordsOf(c.Name)
		refers := len(name) > 1 && name.ends("id") || isKey(t, c) && !slices.Equal(t.Identity, []*catalog.Column{c})
		return refers && !namesAccount(t, accounts, c) && !isPrivilege(c) && !name.has(trappings)
	})
}

// MemberRole returns the column that gives an account its role within some group, or nil.
func MemberRole(t, accounts *catalog.Table) *catalog.Column {
	if i := slices.IndexFunc(t.Columns, isPrivilege); i >= 0 && t != accounts && belongsElsewhere(t, accounts) {
		return t.Columns[i]
	}
	return nil
}
