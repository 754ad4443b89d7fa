package names

import "bytes"

// A Hangul syllable is an initial, a vowel and perhaps a final, numbered in that order.
const (
	firstSyllable, lastSyllable = '가', '힣'
	vowelCount, finalCount      = 21, 28
	syllableBytes               = 3
)

func isSyllable(r rune) bool { return firstSyllable <= r && r <= lastSyllable }

// syllableAt returns the number of the syllable that opens text, or -1. Every one takes three bytes.
func syllableAt[T string | []byte](text T) int {
	if len(text) < syllableBytes || text[0]&0xF0 != 0xE0 {
		return -1
	}
	r := rune(text[0]&0x0F)<<12 | rune(text[1]&0x3F)<<6 | rune(text[2]&0x3F)
	if !isSyllable(r) {
		return -1
	}
	return int(r - firstSyllable)
}

func isHangul[T string | []byte](text T) bool {
	at := 0
	for syllableAt(text[at:]) >= 0 {
		at += syllableBytes
	}
	return at > 0 && at == len(text)
}

// places is a set of offsets into a Latin name: everywhere that the reading so far could have
// ended. Following them all at once needs no backtracking.
type places uint64

const atStart places = 1

const maxLatinLetters = 62

var (
	isSpace = [256]places{' ': 1}
	isVowel = [256]places{'a': 1, 'e': 1, 'i': 1, 'o': 1, 'u': 1, 'w': 1, 'y': 1}
)

// A reading checks one Latin name against Hangul, piece by piece.
type reading struct {
	letters             [64]byte // by place; 0 where there is none, as digits spell nothing
	spaces, vowels, end places
	freely              bool // any vowel will do, and neighbours may share a consonant
}

// compareRomanized says whether people write the Hangul name as the Latin one. Both are folded.
func compareRomanized(korean, roman []byte) Agreement {
	var space [64]byte
	name := unspaced(space[:0], korean)
	if len(roman) > maxLatinLetters || !isHangul(name) {
		return Differ
	}
	r := reading{end: 1 << len(roman)}
	for i, c := range roman {
		if c >= 'a' {
			r.letters[i] = c
		}
		r.spaces |= isSpace[c] << (i % 64)
		r.vowels |= isVowel[c] << (i % 64)
	}
	lastWord := len(korean) - 1 - bytes.LastIndexByte(korean, ' ')
	if r.spellsName(name, lastWord) {
		return Agree
	}
	if r.freely = true; r.spellsName(name, lastWord) {
		return Doubtful
	}
	return Differ
}

// spellsName takes the family name to be the first syllable or two, or else the last word.
func (r *reading) spellsName(name []byte, lastWordSize int) bool {
	for size := syllableBytes; size <= min(2*syllableBytes, len(name)); size += syllableBytes {
		given := len(name) - size
		if r.spells(name[:size], name[size:]) || size == lastWordSize && r.spells(name[given:], name[:given]) {
			return true
		}
	}
	return false
}

// spells reports whether the Latin name is this family name and given name, in either order.
func (r *reading) spells(family, given []byte) bool {
	surname := func(from places) places {
		if from == 0 {
			return 0
		}
		return r.pastSpace(r.past(from, surnames[string(family)])) | r.syllables(from, family)
	}
	return surname(r.syllables(atStart, given))&r.end != 0 || r.syllables(surname(atStart), given)&r.end != 0
}

func (r *reading) syllables(at places, text []byte) places {
	for ; at != 0 && len(text) > 0; text = text[syllableBytes:] {
		at = r.pastSpace(r.syllable(at, syllableAt(text)))
	}
	return at
}

func (r *reading) syllable(from places, n int) places {
	initial, vowel, final := n/(vowelCount*finalCount), n/finalCount%vowelCount, n%finalCount

	to := r.past(from, irregular[n])
	at := r.past(from, initials[initial])
	if at == 0 {
		return to
	}
	if r.freely {
		if at = r.pastAnyVowel(at); final != 0 {
			at = r.past(at, finals[final])
			at |= at >> 1
		}
		return to | at
	}
	if final == 0 {
		at = r.past(at, vowels[vowel].anywhere) | r.past(at, vowels[vowel].open)
		// The h of Noh is silent only where no vowel follows: Sohyun is So-hyun, never Soh-yun.
		return to | at | r.past(at, silentH)&^r.vowels
	}
	at = r.past(at, vowels[vowel].anywhere) | r.past(at, vowels[vowel].closed)
	return to | r.past(at, finals[final])
}

func (r *reading) pastAnyVowel(from places) (to places) {
	for at := from & r.vowels << 1; at != 0; at = at&r.vowels<<1 | r.past(at, colouring) {
		to |= at
	}
	return to
}

func (r *reading) pastSpace(from places) places { return from | from&r.spaces<<1 }
