// Package contact brings emails, phones, logins and person keys into the one form in which they
// are compared and looked up. A value that cannot be read becomes the zero value, which is unknown
// and matches nothing.
package contact

import (
	"encoding/binary"
	"regexp"
	"strings"
)

// An Email is an address with its ASCII letters in lower case.
type Email string

// A Login is a social login, as "provider:subject".
type Login string

// A PersonKey is issued to one person for life, as Korea's CI is. Its case matters.
type PersonKey string

// IsBlank reports whether text is empty or one of the words that programs write for no value.
func IsBlank(text string) bool { return text == "" || opensBlank[text[0]] && isBlankWord(text) }

// opensBlank holds the first byte of each of those words. That of 없음 is 0xEC.
var opensBlank = [256]bool{'-': true, '\\': true, 'n': true, 'N': true, '#': true, '(': true, '<': true, 'u': true, 'U': true, 0xEC: true}

func isBlankWord(text string) bool {
	switch len(text) {
	case 1:
		return text == "-"
	case 2:
		return text == `\N` || text == "--"
	case 3:
		return isAnyOf(text, "n/a", "nil") || text == "NaN" || text == "nan"
	case 4:
		return isAnyOf(text, "null", "none", "#n/a")
	case 6:
		return isAnyOf(text, "(null)", "<null>", "없음")
	case 7, 9:
		return isAnyOf(text, "unknown", "undefined", "null null")
	}
	return false
}

func isAnyOf(text string, words ...string) bool {
	for _, word := range words {
		if text[0]|0x20 == word[0]|0x20 && strings.EqualFold(text, word) {
			return true
		}
	}
	return false
}

// ParseEmail folds ASCII case and nothing else. Unicode case mapping, or dropping dots and plus
// tags, would make two people's mailboxes equal.
func ParseEmail(text string) Email {
	text = strings.TrimSpace(text)
	if at := strings.IndexByte(text, '@'); at < 1 || at == len(text)-1 {
		return ""
	}
	if isPlain(text) {
		return Email(text)
	}
	if strings.Contains(text, "**") || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' }) {
		return "" // masked, or several addresses
	}
	return Email(lowerASCII(text))
}

// isPlain reports whether no byte is a capital, or a star or below. It tests eight at a time: adding
// 0x80-c to a byte sets its top bit if it is at least c.
func isPlain(text string) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	if len(text) < 8 {
		return false
	}
	var odd uint64
	for at := 0; at < len(text); at += 8 {
		start := min(at, len(text)-8)
		x := binary.LittleEndian.Uint64([]byte(text[start : start+8]))
		odd |= x | ^(x + ones*(0x80-'*'-1)) | (x+ones*(0x80-'A'))&^(x+ones*(0x80-'Z'-1))
	}
	return odd&tops == 0
}

func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}

// ParseLogin reads "provider:subject".
func ParseLogin(text string) Login {
	provider, subject, _ := strings.Cut(text, ":")
	return NewLogin(provider, subject)
}

// NewLogin gives a provider one name whichever platform exported it, and keeps the subject exactly.
func NewLogin(provider, subject string) Login {
	provider, subject = lowerASCII(strings.TrimSpace(provider)), strings.TrimSpace(subject)
	if IsBlank(provider) || isBlankKey(subject) {
		return ""
	}
	switch provider {
	case "google-oauth2":
		provider = "google"
	case "google.com", "apple.com", "facebook.com", "github.com", "twitter.com", "microsoft.com", "yahoo.com", "linkedin.com":
		provider = strings.TrimSuffix(provider, ".com")
	}
	return Login(provider + ":" + subject)
}

// ParsePersonKey keeps the key exactly.
func ParsePersonKey(text string) PersonKey {
	if text = strings.TrimSpace(text); isBlankKey(text) {
		return ""
	}
	return PersonKey(text)
}

// isBlankKey also covers keys that are all zeros, masked or rounded. A key confirms a link by
// itself, so two damaged ones must not be equal.
func isBlankKey(key string) bool {
	return IsBlank(key) || strings.Trim(key, "0-") == "" || strings.Contains(key, "**") || IsRounded(key)
}

// IsRounded reports whether text is a long number as a spreadsheet saves it: 1.23457E+15.
func IsRounded(text string) bool {
	return len(text) > 1 && (text[1] == '.' || text[1] == ',' || text[1] == 'E') && roundedNumber.MatchString(text)
}

var roundedNumber = regexp.MustCompile(`^\d([.,]\d+)?[Ee]\+\d+$`)
