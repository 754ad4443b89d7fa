// Package mask hides personal data, and leaves enough to tell two people apart.
package mask

import (
	"strings"
	"unicode/utf8"

	"github.com/onefold/onefold/internal/rules/account"
)

// hidden has one length, so that it tells nothing of what it stands for.
const hidden = "•••"

// Text keeps the first character, unless that is all there is.
func Text[T ~string](text T) T {
	_, size := utf8.DecodeRuneInString(string(text))
	if size == len(text) {
		return All(text)
	}
	return text[:size] + hidden
}

// All shows only that there is a value.
func All[T ~string](text T) T {
	if text == "" {
		return ""
	}
	return hidden
}

// Email keeps the first character, and the domain.
func Email(address string) string {
	at := strings.LastIndexByte(address, '@')
	if at < 0 {
		return Text(address)
	}
	return Text(address[:at]) + address[at:]
}

// Phone keeps the last four digits of a whole number.
func Phone(number string) string {
	const kept = 4
	characters := []rune(number)
	if len(characters) < 2*kept {
		return All(number)
	}
	return hidden + string(characters[len(characters)-kept:])
}

// Profile masks every field.
func Profile(p account.Profile) account.Profile {
	return account.Profile{
		Email: Email(p.Email), EmailVerified: p.EmailVerified, Phone: Phone(p.Phone), PhoneVerified: p.PhoneVerified,
		Name: Text(p.Name), BirthDate: All(p.BirthDate), PersonKey: All(p.PersonKey),
	}
}
