package proof

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/onefold/onefold/internal/rules/mask"
	"github.com/onefold/onefold/internal/rules/match"
)

// A Channel is a way to reach a person.
type Channel string

// The channels.
const (
	Email Channel = "email"
	SMS   Channel = "sms"
)

// A Contact is a mailbox, or a phone in E.164 form. It is personal data.
type Contact struct {
	Channel Channel `json:"channel"`
	Address string  `json:"address"`
}

// ContactsOf returns an account's contacts, the mailbox first.
func ContactsOf(a *match.Account, onlyVerified bool) (contacts []Contact) {
	if a.Email != "" && (a.EmailVerified || !onlyVerified) {
		contacts = append(contacts, Contact{Email, string(a.Email)})
	}
	if a.Phone != 0 && (a.PhoneVerified || !onlyVerified) {
		contacts = append(contacts, Contact{SMS, a.Phone.String()})
	}
	return contacts
}

// Masked shows enough for the owner to know the contact, and too little for anyone else to use it.
func (c Contact) Masked() string {
	if c.Channel == SMS {
		return mask.Phone(c.Address)
	}
	return mask.Email(c.Address)
}

// Typed returns the digits of a code as it was typed or pasted: spaced, dashed or in full width.
func Typed(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '-' {
			return -1
		}
		return r
	}, width.Narrow.String(text))
}
