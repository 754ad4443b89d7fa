package names

import (
	"bytes"
	"math/bits"
)

// A Hangul syllable is an initial, a vowel and perhaps a final, numbered in that order.
const (
	firstSyllable, lastSyllable = '가', '힣'
	vowelCount, finalCount      = 21, 28
	syllableBytes               = 3
)

func isSyllable(r rune) bool { return firstSyllable <= r && r <= lastSyllable }

// places is a set of offsets into a Latin name: everywhere that the reading so far could have
// ended. Following them all at once needs no backtracking.
type places uint64

const (
	atStart         places = 1
	maxLatinLetters        = 62
)

// A reading checks one Latin name against Hangul, piece by piece.
type reading []byte

// romanizes reports whether people write the Hangul name as the Latin one. Both are folded.
func romanizes(korean, roman []byte) bool {
	if len(roman) > maxLatinLetters || bytes.ContainsFunc(korean, isNotHangul) {
		return false
	}
	var space [64]byte
	name, r := unspaced(space[:0], korean), reading(roman)
	for _, size := range [...]int{syllableBytes, 2 * syllableBytes} {
		if size > len(name) {
			break
		}
		if r.spells(name[:size], name[size:]) {
			return true
		}
		given := len(name) - size
		if len(korean) > size && korean[len(korean)-size-1] == ' ' && r.spells(name[given:], name[:given]) {
			return true
		}
	}
	return false
}

func isNotHangul(r rune) bool { return r != ' ' && !isSyllable(r) }

// spells reports whether the Latin name is this family name and given name, in either order.
func (r reading) spells(family, given []byte) bool {
	customary, end := surnames[string(family)], places(1)<<len(r)
	surname := func(from places) places {
		if from == 0 {
			return 0
		}
		return r.pastSpace(r.past(from, customary)) | r.syllables(from, family)
	}
	return surname(r.syllables(atStart, given))&end != 0 || r.syllables(surname(atStart), given)&end != 0
}

func (r reading) syllables(at places, text []byte) places {
	for ; at != 0 && len(text) > 0; text = text[syllableBytes:] {
		at = r.pastSpace(r.syllable(at, firstRune(text)))
	}
	return at
}

func (r reading) syllable(from places, syllable rune) places {
	n := syllable - firstSyllable
	initial, vowel, final := n/(vowelCount*finalCount), n/finalCount%vowelCount, n%finalCount

	to := r.past(from, irregular[n])
	at := r.past(from, initials[initial])
	if at == 0 {
		return to
	}
	if final == 0 {
		at = r.past(at, vowels[vowel].anywhere) | r.past(at, vowels[vowel].open)
		// The h of Suh and Noh is silent only at the end of a word: Suhyun is Su-hyun.
		return to | at | r.atWordEnd(r.past(at, silentH))
	}
	at = r.past(at, vowels[vowel].anywhere) | r.past(at, vowels[vowel].closed)
	return to | r.past(at, finals[final])
}

// past returns the places just after any of the spellings, read from any of the given places.
func (r reading) past(from places, spellings []string) (to places) {
	for ; from != 0; from &= from - 1 {
		at := bits.TrailingZeros64(uint64(from))
		for _, spelling := range spellings {
			if r.hasAt(at, spelling) {
				to |= 1 << (at + len(spelling))
			}
		}
	}
	return to
}

// hasAt is a loop because spellings are too short to repay a call to compare them.
func (r reading) hasAt(at int, spelling string) bool {
	for i := range len(spelling) {
		if at+i >= len(r) || r[at+i] != spelling[i] {
			return false
		}
	}
	return true
}

func (r reading) pastSpace(from places) places { return from | r.past(from, wordBreak) }

func (r reading) atWordEnd(from places) places {
	return from & (r.past(from, wordBreak)>>1 | 1<<len(r))
}
