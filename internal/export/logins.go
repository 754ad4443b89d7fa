package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onefold/onefold/internal/rules/contact"
)

// logins reads "provider:subject" with semicolons between several, the lists that Auth0, Firebase
// and Keycloak export, and a column for each provider.
func (f *Accounts) logins(r *Row) (logins []contact.Login) {
	add := func(login contact.Login) {
		if login == "" {
			f.unreadable[Login].Add(1)
		} else if !slices.Contains(logins, login) && len(logins) < maxLogins {
			logins = append(logins, login)
		}
	}
	switch text := r.Get(Login); {
	case contact.IsBlank(text):
	case text[0] == '[' || text[0] == '{':
		for _, identity := range gjson.Parse(text).Array() {
			if login, social := loginOf(identity); social {
				add(login)
			}
		}
	default:
		for one := range strings.SplitSeq(text, ";") {
			add(contact.ParseLogin(one))
		}
	}
	if filled := r.layout.filled; filled[len(filled)-1].field < firstProvider {
		return logins
	}
	for i, subject := range r.values[firstProvider:] {
		if !contact.IsBlank(subject) {
			add(contact.NewLogin(providers[i], subject))
		}
	}
	return logins
}

// maxLogins is many times what a person has. Any beyond it are not read.
const maxLogins = 64

// loginOf passes over a platform's own identities: user 7 of one tenant is not user 7 of another.
func loginOf(identity gjson.Result) (login contact.Login, social bool) {
	if identity.Type == gjson.String {
		return contact.ParseLogin(identity.Str), true
	}
	get := func(key string) string { return identity.Get(key).String() }
	provider := cmp.Or(get("provider"), get("providerId"), get("identityProvider"))
	subject := cmp.Or(get("user_id"), get("rawId"), get("userId"), get("subject"))
	switch provider {
	case "auth0", "password", "phone", "email", "sms", "anonymous":
		return "", false
	case "oauth2", "oidc", "samlp": // Auth0's custom connections
		provider = get("connection")
		subject = strings.TrimPrefix(subject, provider+"|")
	}
	return contact.NewLogin(provider, subject), true
}
