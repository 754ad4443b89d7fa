package survey

import (
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

// Access is what a table's rows let their holder do.
type Access int

// The kinds of access.
const (
	NoAccess Access = iota
	// Session is a sign-in. None of either account's survives a merge.
	Session
	// Token is an API key, a reset token or the like. Once revoked, it never returns.
	Token
	// Grant is a role or a way to sign in, which undo gives back.
	Grant
	// Doubtful is named like one of those, or has a column of one, but has other content too.
	Doubtful
)

const (
	secretWords = "token secret hash hashed digest jti sid key code password otp cookie ip agent expire expiry expiration revoked payload"
	tokenUses   = "api access refresh auth oauth authentication authorization reset password verification confirmation login " +
		"remember personal bearer magic ssh gpg deploy signing secret csrf security unlock activation otp"
	grantWords = "role permission privilege admin administrator superuser moderator staff acl authority " +
		"identity password credential passkey webauthn totp mfa authenticator authentication"
)

// AccessOf judges a table by its name and columns.
func AccessOf(t, accounts *catalog.Table) Access {
	own := wordsOf(accounts.Bare)
	name := slices.DeleteFunc(wordsOf(t.Bare), func(word string) bool { return slices.Contains(own, word) || among(word, "user has tbl app") })
	secret := hasColumn(t, secretWords)
	plain := len(Balances(t)) == 0 && (secret || len(content(t)) == 0)
	switch {
	case t == accounts:
		return NoAccess
	case name.ends("session") && (name.has(tokenUses+" web browser device") || len(name) == 1 && plain || hasColumn(t, "token secret jti sid cookie")):
		return Session
	case name.ends("token key code link secret grant credential reset request") && name.has(tokenUses) && (plain || name.joined() != "secret"),
		name.ends("request") && name.has("deletion erasure closure"), // which would otherwise erase the survivor
		name.ends("apikey accesstoken refreshtoken authtoken"),
		name.ends("code") && name.has("recovery backup device"),
		name.ends("token") && plain, len(name) == 1 && name.ends("key") && plain:
		return Token
	case name.ends(grantWords), name.has("totp mfa webauthn"), name.has("two") && name.has("factor"),
		name.ends("assignment grant member") && name.has("role permission admin"),
		name.ends("login provider account connection auth") && (name.has("oauth social external oidc sso") || hasColumn(t, "provider")),
		confersPermissions(t, name):
		return Grant
	case len(name) == 1 && name.ends("session token key") && len(Balances(t)) == 0 && !hasColumn(t, "title topic"):
		return Doubtful
	}
	return accessByColumns(t, accounts)
}

// confersPermissions recognizes membership of a group to which permissions are given.
func confersPermissions(t *catalog.Table, name words) bool {
	const powers = "auth permission security admin acl"
	return name.ends("group") && (wordsOf(t.Bare).has(powers) || slices.ContainsFunc(t.Parents, func(fk *catalog.ForeignKey) bool {
		group := wordsOf(fk.Parent.Bare)
		return group.ends("group") && (group.has(powers) || slices.ContainsFunc(fk.Parent.Children, func(other *catalog.ForeignKey) bool {
			return wordsOf(other.Child.Bare).ends("permission")
		}))
	}))
}

// Dependents returns the foreign keys along which deleting a table's rows deletes others.
func Dependents(t, accounts *catalog.Table) (keys []*catalog.ForeignKey) {
	for pending := []*catalog.Table{t}; len(pending) > 0; pending = pending[1:] {
		for _, fk := range pending[0].Children {
			if GoesAlong(fk, accounts) && !slices.Contains(keys, fk) {
				keys, pending = append(keys, fk), append(pending, fk.Child)
			}
		}
	}
	return keys
}

// GoesAlong reports whether the key's rows are deleted with their parent, and not just cut loose.
func GoesAlong(fk *catalog.ForeignKey, accounts *catalog.Table) bool {
	return fk.Child != accounts && (fk.Cascades || len(fk.Nullable()) == 0)
}

// PartOf reports whether the key's rows are mere parts of a credential, so that they can go with it.
func PartOf(fk *catalog.ForeignKey, accounts *catalog.Table) bool {
	parent := wordsOf(fk.Parent.Bare)
	named := len(parent) > 0 && wordsOf(fk.Child.Bare).has(parent[len(parent)-1])
	access := AccessOf(fk.Child, accounts)
	return len(Balances(fk.Child)) == 0 && (fk.Cascades || named || access != NoAccess && access != Doubtful)
}
