package console

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/openid"
)

// A Tie is how a role is given: "group:NAME" or "subject:ID". An email address is none, because many
// providers let people type their own.
type Tie string

const groupTie, subjectTie = "group:", "subject:"

// UnmarshalText refuses any other form.
func (t *Tie) UnmarshalText(text []byte) error {
	kind, name, _ := strings.Cut(string(text), ":")
	if kind+":" != groupTie && kind+":" != subjectTie || name == "" {
		return errors.New("write group:NAME or subject:ID")
	}
	*t = Tie(text)
	return nil
}

// Staff says who of the provider's people has which role. Everyone else has none.
type Staff struct {
	// GroupsClaim is the claim of an ID token that lists groups.
	GroupsClaim              string
	Admins, Support, Auditor []Tie
}

// roleOf returns the first of admin, support and auditor that the ties give, or "".
func (s Staff) roleOf(ties []Tie) access.Role {
	among := func(given []Tie) bool {
		return slices.ContainsFunc(ties, func(t Tie) bool { return slices.Contains(given, t) })
	}
	switch {
	case among(s.Admins):
		return access.Admin
	case among(s.Support):
		return access.Support
	case among(s.Auditor):
		return access.Auditor
	}
	return ""
}

// read returns those of a person's ties that give a role, and what they are called.
func (s Staff) read(who *openid.Identity) (ties []Tie, called string) {
	var claims map[string]jsontext.Value
	_ = json.Unmarshal(who.Claims, &claims) // a claim that cannot be read gives nothing
	text := func(claim string) (value string) {
		_ = json.Unmarshal(claims[claim], &value)
		return value
	}
	var groups []string
	if json.Unmarshal(claims[s.GroupsClaim], &groups) != nil {
		groups = []string{text(s.GroupsClaim)} // some providers give a single group bare
	}
	ties = []Tie{Tie(subjectTie + who.Subject)}
	for _, group := range groups {
		ties = append(ties, Tie(groupTie+group))
	}
	ties = slices.DeleteFunc(ties, func(t Tie) bool { return s.roleOf([]Tie{t}) == "" })
	return ties, cmp.Or(text("name"), text("preferred_username"), who.Subject)
}
