package password

import (
	"crypto/subtle"
	"encoding/base64"
	"strings"

	"golang.org/x/crypto/argon2"
)

var argon2Variants = map[string]func(password, salt []byte, passes, memoryKiB uint32, lanes uint8, keyBytes uint32) []byte{
	"i": argon2.Key, "id": argon2.IDKey,
}

// readArgon2 reads id$v=19$m=65536,t=3,p=4$SALT$KEY. The library has only that version, which dates from 2016.
func readArgon2(text string) (check, error) {
	parts := strings.Split(text, "$")
	if len(parts) != 5 || parts[1] != "v=19" || strings.Count(parts[2], ",") != 2 {
		return nil, ErrUnknown
	}
	derive, salt, want := argon2Variants[parts[0]], fromBase64(parts[3]), fromBase64(parts[4])
	memoryKiB, passes, lanes := parameter(parts[2], "m="), parameter(parts[2], "t="), parameter(parts[2], "p=")
	switch {
	case derive == nil || len(salt) == 0 || len(want) < minKeyBytes || passes == 0 || lanes == 0 || memoryKiB < 8*lanes:
		return nil, ErrUnknown
	case memoryKiB > maxArgon2KiB || memoryKiB*passes > maxArgon2PassesKiB || lanes > maxArgon2Lanes:
		return nil, ErrTooCostly
	}
	return func(password string) bool {
		got := derive([]byte(password), salt, uint32(passes), uint32(memoryKiB), uint8(lanes), uint32(len(want)))
		return subtle.ConstantTimeCompare(got, want) == 1
	}, nil
}

// parameter finds a number in a PHC string's list, whose order differs between libraries.
func parameter(list, prefix string) uint64 {
	for item := range strings.SplitSeq(list, ",") {
		if value, found := strings.CutPrefix(item, prefix); found {
			return number(value)
		}
	}
	return 0
}

// fromBase64 takes padding or none, and passlib's dot for a plus. It returns nil for anything else.
func fromBase64(text string) []byte {
	decoded, err := base64.RawStdEncoding.DecodeString(strings.ReplaceAll(strings.TrimRight(text, "="), ".", "+"))
	if err != nil {
		return nil
	}
	return decoded
}
