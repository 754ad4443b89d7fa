package survey

import (
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

const (
	idWords = "id uuid guid uid key no fk ref"
	// people are what a schema calls a person who has an account.
	people = "user account member customer client person author owner creator sender recipient receiver buyer seller " +
		"follower followee following friend referrer referee inviter invitee assignee reporter reviewer approver moderator " +
		"editor updater actor subscriber player payer payee voter uploader poster commenter requester manager admin"
	outsiders = "external remote legacy provider stripe paypal github google facebook twitter apple slack discord telegram " +
		"shopify braintree paddle oauth ldap sso saml crm upstream"
)

// guess judges a column that has no foreign key.
func (s search) guess(t *catalog.Table, c *catalog.Column) (Reference, bool) {
	r, name := Reference{Table: t, Column: c, To: s.id}, wordsOf(c.Name)
	if len(name) == 0 || name.has(outsiders) || refers(t, c) {
		return r, false
	}
	own := wordsOf(s.accounts.Bare)
	noun, stem := strings.Join(own[max(0, len(own)-1):], ""), name
	if len(name) > 1 && name.ends(idWords) {
		stem = name[:len(name)-1]
	} else if bare, cut := strings.CutSuffix(name[len(name)-1], "id"); cut && (bare == noun || among(bare, people)) {
		stem = append(slices.Clone(name[:len(name)-1]), bare)
	}
	isID, person := !slices.Equal(stem, name), stem.ends(noun) || stem.ends(people) && !s.hasTable(stem)
	switch plural := strings.HasSuffix(strings.ToLower(c.Name), "ids"); {
	case isID && person && (plural || c.Kind == catalog.List):
		r.Evidence = Listed
	case t != s.accounts && !isID && len(name) > 1 && name[0] == noun && s.uniqueColumn(name[1:].joined()) != nil:
		r.Evidence, r.To = Likely, s.uniqueColumn(name[1:].joined())
	case t != s.accounts && name.joined() == noun+"name" && s.uniqueColumn(noun+"name") != nil:
		r.Evidence, r.To = Likely, s.uniqueColumn(noun+"name")
	case !canHold(c, s.id):
		return r, false
	case isID && !stem.ends(noun) && typeColumn(t, stem) != nil:
		r.Evidence, r.Type = Polymorphic, typeColumn(t, stem)
	case isID && stem.ends(noun) && (t != s.accounts || len(stem) > 1):
		if r.Evidence = Named; len(stem) > 1 && s.hasTable(stem) && stem.joined() != own.joined() {
			return r, false // bank_account_id, where there are bank_accounts
		} else if r.Type = typeColumn(t, stem); r.Type != nil {
			r.Evidence = Polymorphic
		}
	case t == s.accounts && len(stem) == 1 && stem.ends("user account member customer client person uid"):
		return r, false
	case isID && person, stem.ends("by") && sameKind(c, s.id), isID && stem.ends("into"),
		(s.names[name.joined()] || name.joined() == noun) && sameKind(c, s.id) && !s.hasTable(stem):
		r.Evidence = Likely
	default:
		return r, false
	}
	return r, true
}

func (s search) hasTable(name words) bool { return s.tables[name.joined()] }

// uniqueColumn returns the accounts table's column of that name, if it tells accounts apart.
func (s search) uniqueColumn(name string) *catalog.Column {
	for _, key := range s.accounts.Keys {
		if columns := key.Columns(); len(columns) == 1 && wordsOf(columns[0].Name).joined() == name {
			return columns[0]
		}
	}
	return nil
}

// typeColumn returns the column that says what a polymorphic ID names.
func typeColumn(t *catalog.Table, stem words) *catalog.Column {
	for _, c := range t.Columns {
		name := wordsOf(c.Name).joined()
		kind, found := strings.CutPrefix(name, stem.joined())
		if found && among(kind, "type kind class model table typeid") || stem.joined() == "object" && name == "contenttypeid" {
			return c
		}
	}
	return nil
}

func sameKind(c, id *catalog.Column) bool { return c.Kind == id.Kind || c.Type == "" }

func canHold(c, id *catalog.Column) bool {
	return sameKind(c, id) || c.Kind == catalog.Text || c.Kind.Numeric() && id.Kind.Numeric() || c.Kind == catalog.UUID && id.Kind == catalog.Text
}

// NamesAccounts reports whether a polymorphic type, such as App\Models\User, is the accounts table,
// and failing that whether it may be.
func NamesAccounts(value string, accounts *catalog.Table) (is, may bool) {
	class, own := wordsOf(value[strings.LastIndexAny(value, `\:./`)+1:]), wordsOf(accounts.Bare)
	if len(class) == 0 || len(own) == 0 {
		return false, true
	}
	return class.joined() == own.joined() || class.joined() == own[len(own)-1], class.ends(people) || class.ends(own[len(own)-1])
}

// TypeNames are the usual spellings of the accounts table as a polymorphic type.
func TypeNames(accounts *catalog.Table) []string {
	parts := wordsOf(accounts.Bare)
	for i := range parts {
		parts[i] = Label(parts[i])
	}
	class := parts.joined()
	return slices.Compact([]string{class, `App\Models\` + class, strings.Join(wordsOf(accounts.Bare), "_"), accounts.Bare})
}
