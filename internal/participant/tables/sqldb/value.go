package sqldb

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
)

// A Value is a column's exact value, as text that a journal can hold: a letter for its form, a
// colon and the rest. Its zero value is NULL.
type Value string

// Null is SQL's NULL.
const Null Value = ""

const (
	numberForm = "n:"
	floatForm  = "f:" // SQLite's REAL, in the fewest digits that name it
	textForm   = "t:"
	bytesForm  = "x:" // in hexadecimal
	rawForm    = "r:" // text that holds NUL or is not UTF-8, in hexadecimal
)

// Number returns the value of a decimal number.
func Number(digits string) Value { return Value(numberForm + digits) }

// Bytes returns the value of a binary string.
func Bytes(b []byte) Value { return Value(bytesForm + hex.EncodeToString(b)) }

// Text returns the value of a string.
func Text[T ~string](text T) Value {
	if !utf8.ValidString(string(text)) || strings.ContainsRune(string(text), 0) {
		return Value(rawForm + hex.EncodeToString([]byte(text)))
	}
	return Value(textForm + text)
}

// String returns the value without its form.
func (v Value) String() string { return string(v[min(len(v), len(textForm)):]) }

// IsBytes reports whether the value is a binary string.
func (v Value) IsBytes() bool { return v.form() == bytesForm }

func (v Value) form() string { return string(v[:min(len(v), len(textForm))]) }

var (
	numberPattern = regexp.MustCompile(`^-?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?$`)
	errDamaged    = errors.New("a value in " + JournalTable + " is damaged: restore that table from a backup")
)

// plainLiteral writes the forms that MySQL and SQLite spell alike. Values come back from a table that
// others can write to, so nothing is taken on trust.
func plainLiteral(v Value) string {
	text := v.String()
	switch v.form() {
	case "":
		return "NULL"
	case numberForm:
		if _, err := strconv.ParseInt(text, 10, 64); err == nil || numberPattern.MatchString(text) {
			return text
		}
	case bytesForm, rawForm:
		if _, err := hex.DecodeString(text); err == nil {
			return "X'" + text + "'"
		}
	}
	Fail(errDamaged)
	return ""
}

// A Digest tells whether a row has changed.
type Digest uint64

func digestOf(scanned []any) Digest {
	var hash xxhash.Digest
	hash.Reset()
	for _, field := range scanned {
		var word [9]byte // a number, and whether it stands for NULL
		var number uint64
		switch v := field.(type) {
		case nil:
			word[8] = 1
		case int64:
			number = uint64(v)
		case []byte:
			number = xxhash.Sum64(v)
		default:
			number = xxhash.Sum64String(asText(v))
		}
		binary.LittleEndian.PutUint64(word[:], number)
		_, _ = hash.Write(word[:])
	}
	return Digest(hash.Sum64())
}

// List joins what each item is written as, with commas.
func List[T any](items []T, write func(T) string) string {
	var list strings.Builder
	for i, item := range items {
		if i > 0 {
			list.WriteString(", ")
		}
		list.WriteString(write(item))
	}
	return list.String()
}
