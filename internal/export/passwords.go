package export

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onefold/onefold/internal/rules/password"
)

// withPasswords leaves the field unread unless it is wanted, so that nobody else pays for it.
func (o AccountOptions) withPasswords() Options {
	options := o.Options
	if !o.Passwords {
		options.Map = map[string]string{}
		maps.Copy(options.Map, o.Map)
		options.Map[accountSchema[Password].Name] = ""
	}
	return options
}

// passwordOf returns nothing for plaintext, an unknown format or too high a cost, and counts those.
func (f *Accounts) passwordOf(r *Row) password.Hash {
	if r.Get(Password) == "[]" {
		return ""
	}
	return known(f, r, Password, func(text string) password.Hash {
		if strings.HasPrefix(text, "[") {
			text = keycloakHash(text)
		}
		hash, _ := password.Parse(text)
		return hash
	})
}

// keycloakHash writes the password among a user's credentials as a PHC string. The other
// credentials, such as the secret of one-time codes, are left behind.
func keycloakHash(credentials string) string {
	credential := gjson.Get(credentials, `#(type=="password")`)
	secret, settings := gjson.Parse(credential.Get("secretData").Str), gjson.Parse(credential.Get("credentialData").Str)
	algorithm, rounds := settings.Get("algorithm").Str, settings.Get("hashIterations").Int()
	saltAndKey := secret.Get("salt").Str + "$" + secret.Get("value").Str
	get := func(name string) string { return settings.Get("additionalParameters." + name + ".0").Str }
	if algorithm == "argon2" && get("version") == "1.3" {
		return fmt.Sprintf("$argon2%s$v=19$m=%s,t=%d,p=%s$%s", get("type"), get("memory"), rounds, get("parallelism"), saltAndKey)
	}
	return fmt.Sprintf("$%s$i=%d$%s", algorithm, rounds, saltAndKey)
}

// Exports of orders may carry the customer's password, or the one with which a guest looks an order up.
const passwordNames = `passw(or)?d|pwd|user_?pass|비밀번호|패스워드`

var (
	passwordColumn = regexp.MustCompile(passwordNames + `|^(pass|pw|credentials|암호)$`)
	passwordMember = regexp.MustCompile(`(?i)("[^"]*(?:` + passwordNames + `)[^"]*"\s*:\s*)"(?:[^"\\]|\\.)*"`)
)

func isPasswordColumn(name string) bool { return passwordColumn.MatchString(columnKey(name)) }

// withoutPasswords drops a hash whatever its column is called, and the passwords within JSON.
func withoutPasswords(value string) string {
	if _, err := password.Parse(value); !errors.Is(err, password.ErrUnknown) {
		return ""
	}
	if strings.HasPrefix(value, "{") || strings.HasPrefix(value, "[") {
		return passwordMember.ReplaceAllString(value, `$1""`)
	}
	return value
}
