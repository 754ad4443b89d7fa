// Package password checks a password against the hash that a legacy system kept of it. It makes no
// hashes: a claim is the only use that onefold has for a password.
package password

import (
	"errors"
	"strconv"
	"strings"
)

// A Hash is a password's hash as its system wrote it. The empty Hash matches nothing.
type Hash string

// The reasons for which Parse refuses a text. Neither quotes it, since it may be a password.
var (
	ErrUnknown   = errors.New("not a password hash in a known format")
	ErrTooCostly = errors.New("the password hash costs too much to check")
)

// A hash names its own cost, and anyone who starts a claim makes the server pay it. These limits
// lie above every platform's default, and keep one check near a second.
const (
	maxBcryptCost      = 14
	maxPhpassCost      = 20
	maxPBKDF2Rounds    = 3_000_000 // half as many of SHA-512
	maxArgon2KiB       = 256 << 10
	maxArgon2PassesKiB = 768 << 10 // memory times passes
	maxArgon2Lanes     = 64

	maxHashBytes     = 512
	maxPasswordBytes = 512 // phpass reads the whole password in every round
	minKeyBytes      = 16  // a shorter key would match wrong passwords by chance
)

// A check reports whether a password is the one that a hash was made of.
type check func(password string) bool

// formats are told apart by how they start. A format that wraps another reads what follows its prefix.
var formats = []struct {
	prefix string
	read   func(rest string) (check, error)
}{
	{"$2", func(rest string) (check, error) { return readBcrypt("$2" + rest) }},
	{"{bcrypt}", readBcrypt}, // Spring Security
	{"bcrypt$", readBcrypt},  // Django
	{"bcrypt_sha256$", readDjangoBcryptSHA256},
	{"$wp", readWordPressBcrypt},
	{"$P$", readPhpass},
	{"$H$", readPhpass},
	{"$argon2", readArgon2},
	{"{argon2}$argon2", readArgon2}, // Spring Security
	{"argon2$argon2", readArgon2},   // Django
	{"$pbkdf2", readPHCPBKDF2},
	{"pbkdf2_", readDjangoPBKDF2},
	{"pbkdf2:", readWerkzeugPBKDF2},
	{"A", readASPNet}, // base64 of a version byte
}

// Parse accepts a hash in a known format whose cost is within the limits. It computes nothing.
func Parse(text string) (Hash, error) {
	if _, err := read(text); err != nil {
		return "", err
	}
	return Hash(text), nil
}

// Matches reports whether h was made of the password. The comparison takes constant time, but the
// work before it is the hash's own, and none for the empty Hash: a caller that must not tell
// accounts apart has to even that out.
func (h Hash) Matches(password string) bool {
	matches, err := read(string(h))
	return err == nil && password != "" && len(password) <= maxPasswordBytes && matches(password)
}

// String keeps a hash out of logs and messages.
func (Hash) String() string { return "(password hash)" }

func read(text string) (check, error) {
	for _, format := range formats {
		if rest, found := strings.CutPrefix(text, format.prefix); found && len(text) <= maxHashBytes {
			return format.read(rest)
		}
	}
	return nil, ErrUnknown
}

// number reads a cost. It returns 0, which no format allows, for anything else.
func number(text string) uint64 {
	n, err := strconv.ParseUint(text, 10, 32)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0
	}
	return n
}
