package password

import (
	"cmp"
	"crypto"
	"crypto/pbkdf2"
	_ "crypto/sha1" // for crypto.SHA1; the other two are in use elsewhere in the package
	"crypto/subtle"
	"encoding/binary"
	"encoding/hex"
	"strings"
)

var digests = map[string]crypto.Hash{"sha1": crypto.SHA1, "sha256": crypto.SHA256, "sha512": crypto.SHA512}

func checkPBKDF2(digest crypto.Hash, rounds uint64, salt, want []byte) (check, error) {
	switch {
	case digest == 0 || rounds == 0 || len(salt) == 0 || len(want) < minKeyBytes:
		return nil, ErrUnknown
	case rounds > maxPBKDF2Rounds, digest == crypto.SHA512 && rounds > maxPBKDF2Rounds/2:
		return nil, ErrTooCostly
	}
	// A longer key is further blocks, which each cost as much as the first and prove no more.
	want = want[:min(len(want), digest.Size())]
	return func(password string) bool {
		got, err := pbkdf2.Key(digest.New, password, salt, int(rounds), len(want))
		return err == nil && subtle.ConstantTimeCompare(got, want) == 1
	}, nil
}

// readPHCPBKDF2 reads -sha256$i=600000,l=32$SALT$KEY, and passlib's form of it, which has a bare
// number of rounds and does not name SHA-1.
func readPHCPBKDF2(text string) (check, error) {
	parts := strings.Split(text, "$")
	if len(parts) != 4 {
		return nil, ErrUnknown
	}
	digest, rounds := cmp.Or(strings.TrimPrefix(parts[0], "-"), "sha1"), cmp.Or(parameter(parts[1], "i="), number(parts[1]))
	return checkPBKDF2(digests[digest], rounds, fromBase64(parts[2]), fromBase64(parts[3]))
}

// readDjangoPBKDF2 reads sha256$1000000$SALT$KEY, whose salt is plain text.
func readDjangoPBKDF2(text string) (check, error) {
	parts := strings.Split(text, "$")
	if len(parts) != 4 {
		return nil, ErrUnknown
	}
	return checkPBKDF2(digests[parts[0]], number(parts[1]), []byte(parts[2]), fromBase64(parts[3]))
}

// readWerkzeugPBKDF2 reads sha256:1000000$SALT$KEY, whose salt is plain text and whose key is hex.
func readWerkzeugPBKDF2(text string) (check, error) {
	parts := strings.Split(text, "$")
	want, err := hex.DecodeString(parts[len(parts)-1])
	if len(parts) != 3 || err != nil {
		return nil, ErrUnknown
	}
	digest, rounds, _ := strings.Cut(parts[0], ":")
	return checkPBKDF2(digests[digest], number(rounds), []byte(parts[1]), want)
}

var aspNetDigests = map[uint32]crypto.Hash{0: crypto.SHA1, 1: crypto.SHA256, 2: crypto.SHA512}

// readASPNet reads ASP.NET Identity's two layouts. Both end with a salt and a key. The older has
// fixed settings; the newer first gives its digest, rounds and length of salt.
func readASPNet(text string) (check, error) {
	const saltBytes, keyBytes, headerBytes = 16, 32, 13
	switch raw := fromBase64("A" + text); {
	case len(raw) == 1+saltBytes+keyBytes && raw[0] == 0:
		return checkPBKDF2(crypto.SHA1, 1000, raw[1:1+saltBytes], raw[1+saltBytes:])
	case len(raw) > headerBytes && raw[0] == 1:
		word := binary.BigEndian.Uint32
		if rest, n := raw[headerBytes:], word(raw[9:]); uint64(n) < uint64(len(rest)) {
			return checkPBKDF2(aspNetDigests[word(raw[1:])], uint64(word(raw[5:])), rest[:n], rest[n:])
		}
	}
	return nil, ErrUnknown
}
