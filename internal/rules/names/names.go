// Package names decides whether two written names are the same name. It forgives how a name is
// written (case, spacing, order, accents, script) and never what it is: there is no edit distance,
// because the likeliest wrong person is a sibling, whose name differs by one syllable.
package names

import (
	"bytes"
)

// An Agreement is the result of comparing two names.
type Agreement uint8

const (
	// Unknown is for a name that is blank, masked or not a name at all.
	Unknown Agreement = iota
	Agree
	// Doubtful is for a Latin name with a Hangul one's consonants, but vowels that are not a known
	// spelling of it. It may be a sibling, or the same person spelling freely.
	Doubtful
	Differ
)

// Compare compares two names as people wrote them. It is symmetric.
func Compare(first, second string) Agreement {
	if first == second && isHangul(first) {
		return Agree // the commonest case by far
	}
	var firstSpace, secondSpace [64]byte
	a, aScript := fold(firstSpace[:0], first)
	if aScript == unreadable {
		return Unknown
	}
	if first == second {
		return Agree
	}
	b, bScript := fold(secondSpace[:0], second)

	switch {
	case bScript == unreadable:
		return Unknown
	case aScript == hangul && bScript == latin:
		return compareRomanized(a, b)
	case aScript == latin && bScript == hangul:
		return compareRomanized(b, a)
	case reorders(a, b) || reorders(b, a):
		return Agree
	default:
		return Differ
	}
}

// reorders reports whether b is a, perhaps with its opening words moved to the end.
func reorders(a, b []byte) bool {
	var aSpace, bSpace [64]byte
	aLetters, bLetters := unspaced(aSpace[:0], a), unspaced(bSpace[:0], b)
	if len(aLetters) != len(bLetters) {
		return false
	}
	movesAt := func(cut int) bool {
		return bytes.HasPrefix(bLetters, aLetters[cut:]) && bytes.HasSuffix(bLetters, aLetters[:cut])
	}
	if movesAt(0) {
		return true
	}
	cut := 0
	for _, c := range a {
		if c != ' ' {
			cut++
		} else if movesAt(cut) {
			return true
		}
	}
	// Hangul needs no space after the family name.
	for _, cut := range [...]int{syllableBytes, 2 * syllableBytes} {
		if cut < len(aLetters) && surnames[string(aLetters[:cut])] != nil && movesAt(cut) {
			return true
		}
	}
	return false
}

func unspaced(dst, name []byte) []byte {
	for _, c := range name {
		if c != ' ' {
			dst = append(dst, c)
		}
	}
	return dst
}
