// Package match decides which legacy account belongs to which current one.
//
// There is one implementation. Match takes whole exports, packed into pages; Decide packs a few
// accounts and runs the same code. The index (keys.go, index.go) only proposes pairs that may share
// an identifier. The rules (judge.go, decide.go, placeholders.go) compare the values themselves, so a
// hash collision costs time and never changes an outcome.
package match

import (
	"iter"
	"time"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/dates"
)

// An ID names an account within its own system.
type ID string

// A Status is what an account's own system says of it.
type Status uint8

// The statuses. Dormant is only the mark: an Active account is also dormant if long unseen.
const (
	Active Status = iota
	Dormant
	Merged
	Withdrawn
)

func (s Status) String() string { return [...]string{"active", "dormant", "merged", "withdrawn"}[s] }

// An Account is what the rules know of one account, on either side. Zero values are unknown.
type Account struct {
	ID         ID
	MergedInto ID
	Status     Status

	// The verified flags matter on the current side only.
	Email         contact.Email
	EmailVerified bool
	Phone         contact.Phone
	PhoneVerified bool
	Logins        []contact.Login // proven ones only
	PersonKey     contact.PersonKey

	Name     string // as written
	Birth    dates.Date
	LastSeen time.Time

	Line int // where it was read; it only appears in errors
}

// A Kind is a kind of Identifier.
type Kind uint8

// The kinds. A birth date finds no candidate, but can be a placeholder like the others.
const (
	Email Kind = iota
	Phone
	Login
	PersonKey
	BirthDate
	kindCount
)

func (k Kind) String() string {
	return [...]string{"email", "phone", "login", "person key", "birth date"}[k]
}

// An Identifier is a value that accounts can share. Phones and birth dates are in Number.
type Identifier struct {
	Kind   Kind
	Text   string
	Number uint64
}

// Value returns the identifier as text, in its normal form.
func (id Identifier) Value() string {
	switch id.Kind {
	case Phone:
		return contact.Phone(id.Number).String()
	case BirthDate:
		return dates.Date(id.Number).String()
	default:
		return id.Text
	}
}

// Identifiers yields the values by which the account can have a candidate, verified or not.
func (a *Account) Identifiers() iter.Seq[Identifier] {
	return func(yield func(Identifier) bool) {
		if a.Email != "" && !yield(Identifier{Kind: Email, Text: string(a.Email)}) ||
			a.Phone != 0 && !yield(Identifier{Kind: Phone, Number: uint64(a.Phone)}) ||
			a.PersonKey != "" && !yield(Identifier{Kind: PersonKey, Text: string(a.PersonKey)}) {
			return
		}
		for _, login := range a.Logins {
			if login != "" && !yield(Identifier{Kind: Login, Text: string(login)}) {
				return
			}
		}
	}
}
