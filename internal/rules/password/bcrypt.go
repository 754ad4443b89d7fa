package password

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"

	"golang.org/x/crypto/bcrypt"
)

// $2x$ is left out: it marks hashes made by a faulty implementation.
var bcryptForm = regexp.MustCompile(`^\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}$`)

// readBcrypt's check reads a password's first 72 bytes only, as the systems that made the hashes did.
func readBcrypt(text string) (check, error) {
	if !bcryptForm.MatchString(text) {
		return nil, ErrUnknown
	}
	switch cost := number(text[4:6]); {
	case cost < uint64(bcrypt.MinCost):
		return nil, ErrUnknown
	case cost > maxBcryptCost:
		return nil, ErrTooCostly
	}
	return func(password string) bool {
		return bcrypt.CompareHashAndPassword([]byte(text), []byte(password)) == nil
	}, nil
}

func readDjangoBcryptSHA256(text string) (check, error) {
	matches, err := readBcrypt(text)
	return func(password string) bool {
		digest := sha256.Sum256([]byte(password))
		return matches(hex.EncodeToString(digest[:]))
	}, err
}
