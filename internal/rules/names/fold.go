package names

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A script is the set of writing systems that a name uses.
type script uint8

const (
	unreadable script = 0
	latin      script = 1 << iota
	hangul
	otherScript
)

// maxNameBytes is far above any real name, and bounds the work of a comparison.
const maxNameBytes = 512

// fold appends name as lower-case words without accents, one space apart.
func fold(dst []byte, name string) ([]byte, script) {
	if len(name) > maxNameBytes {
		return nil, unreadable
	}
	if isHangul(name) {
		return append(dst, name...), hangul
	}
	if !isPlain(name) {
		name = simplify(name)
	}
	var scripts script
	for _, r := range name {
		switch {
		case 'a' <= r|0x20 && r|0x20 <= 'z':
			dst, scripts = append(dst, byte(r|0x20)), scripts|latin
		case isSyllable(r):
			dst, scripts = utf8.AppendRune(dst, r), scripts|hangul
		case isJamo(r):
			dst, scripts = appendJamo(dst, r), scripts|hangul
		case r == ' ' || r == '-':
			dst = endWord(dst)
		case r == '*', r == '?', r == '○', r == utf8.RuneError, r == '@':
			// Masked, mangled by an encoding, or the email that some systems put for a missing name.
			return nil, unreadable
		case r == '\'': // O'Brien and Ch'oe are one word each.
		case unicode.IsDigit(r):
			dst = utf8.AppendRune(dst, r)
		case unicode.IsLetter(r), unicode.IsMark(r):
			dst, scripts = utf8.AppendRune(dst, r), scripts|otherScript
		default:
			dst = endWord(dst)
		}
	}
	return bytes.TrimSuffix(dst, []byte{' '}), scripts
}

// Decomposed Hangul, which macOS writes, has a character for each part of a syllable. It is common
// enough to be put together here, at a tenth of the cost of normalizing.
const firstInitial, firstVowel, firstFinal = 0x1100, 0x1161, 0x11A8

func isJamo(r rune) bool { return firstInitial <= r && r < firstFinal+finalCount-1 }

func appendJamo(dst []byte, r rune) []byte {
	switch last, size := utf8.DecodeLastRune(dst); {
	case firstVowel <= r && r < firstVowel+vowelCount && firstInitial <= last && last < firstInitial+rune(len(initials)):
		dst, r = dst[:len(dst)-size], firstSyllable+((last-firstInitial)*vowelCount+r-firstVowel)*finalCount
	case firstFinal <= r && isSyllable(last) && (last-firstSyllable)%finalCount == 0:
		dst, r = dst[:len(dst)-size], last+r-firstFinal+1
	}
	return utf8.AppendRune(dst, r)
}

func endWord(dst []byte) []byte {
	if len(dst) > 0 && dst[len(dst)-1] != ' ' {
		return append(dst, ' ')
	}
	return dst
}

func isPlain(name string) bool {
	for _, r := range name {
		if r >= utf8.RuneSelf && !isSyllable(r) && !isJamo(r) {
			return false
		}
	}
	return true
}

// undecomposed are the letters that Unicode does not split into a base and an accent.
var undecomposed = strings.NewReplacer(
	"ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ŧ", "t", "ı", "i", "ŋ", "n",
	"ß", "ss", "æ", "ae", "œ", "oe", "þ", "th", "ς", "σ", "’", "'", "‘", "'", "ʼ", "'", "ʻ", "'",
)

// simplify removes case, accents and invisible characters. Marks outside the block of accents stay:
// in Japanese and the scripts of India they make another letter.
func simplify(name string) string {
	bare := strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36F || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name))
	return norm.NFC.String(undecomposed.Replace(bare))
}
