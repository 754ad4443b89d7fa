// Package vault encrypts personal data and makes the keyed hashes by which it is looked up.
//
// The key file holds two Tink keysets. The one for encryption is versioned: each ciphertext names
// its key, and keys are only ever added. The one for hashing has a single key, because stored hashes
// must stay comparable with values that are no longer kept.
package vault

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/tink-crypto/tink-go/v2/prf"
)

// A Purpose keeps a ciphertext or a hash that was made for one use from serving another.
type Purpose string

const (
	hashBytes        = 32
	fingerprintBytes = 16
)

// A Vault is safe for concurrent use.
type Vault struct {
	path   string
	hasher *prf.Set
	ring   atomic.Pointer[ring]
	// reloading is held while ring is replaced.
	reloading sync.Mutex
}

// Seal encrypts plain for the row with the given key. It opens for no other row.
func (v *Vault) Seal(purpose Purpose, row string, plain []byte) []byte {
	sealed, err := v.ring.Load().cipher.Encrypt(plain, frame(purpose, row))
	if err != nil {
		panic(err) // only for gigabytes of input
	}
	return sealed
}

// Open reverses Seal.
func (v *Vault) Open(purpose Purpose, row string, sealed []byte) ([]byte, error) {
	plain, err := v.ring.Load().cipher.Decrypt(sealed, frame(purpose, row))
	if key, named := keyOf(sealed); err != nil && named {
		// Another process may have taken up a new key a moment before this one.
		if err := v.learn(key); err != nil {
			return nil, err
		}
		plain, err = v.ring.Load().cipher.Decrypt(sealed, frame(purpose, row))
	}
	if err != nil {
		return nil, fmt.Errorf("a stored %s does not decrypt: it was changed or damaged", purpose)
	}
	return plain, nil
}

// Hash returns a keyed hash of the parts.
func (v *Vault) Hash(purpose Purpose, parts ...string) []byte {
	hash, err := v.hasher.ComputePrimaryPRF(frame(purpose, parts...), hashBytes)
	if err != nil {
		panic(err) // only for a length that the hash does not have
	}
	return hash
}

// Fingerprint returns a short keyed hash of the parts, as text to store and look up.
func (v *Vault) Fingerprint(purpose Purpose, parts ...string) string {
	return base64.RawURLEncoding.EncodeToString(v.Hash(purpose, parts...)[:fingerprintBytes])
}

// frame puts each part behind its length, so that no two lists give the same bytes.
func frame(purpose Purpose, parts ...string) []byte {
	framed := append(binary.AppendUvarint(make([]byte, 0, 128), uint64(len(purpose))), purpose...)
	for _, part := range parts {
		framed = append(binary.AppendUvarint(framed, uint64(len(part))), part...)
	}
	return framed
}
