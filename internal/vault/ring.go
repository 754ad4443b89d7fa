package vault

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/tink-crypto/tink-go/v2/aead"
	"github.com/tink-crypto/tink-go/v2/core/cryptofmt"
	"github.com/tink-crypto/tink-go/v2/keyset"
	"github.com/tink-crypto/tink-go/v2/tink"
)

// ErrKeyMissing passes once the key file has been brought up to date.
var ErrKeyMissing = errors.New(`copy the key file from the machine where "onefold keys rotate" last ran`)

// A KeyID names one encryption key. None is zero.
type KeyID uint32

// Prefix returns how every ciphertext under the key begins.
func (k KeyID) Prefix() []byte {
	return binary.BigEndian.AppendUint32([]byte{cryptofmt.TinkStartByte}, uint32(k))
}

func keyOf(sealed []byte) (key KeyID, named bool) {
	const nonceAndTagBytes = 28
	if len(sealed) < cryptofmt.TinkPrefixSize+nonceAndTagBytes || sealed[0] != cryptofmt.TinkStartByte {
		return 0, false
	}
	return KeyID(binary.BigEndian.Uint32(sealed[1:])), true
}

// A ring opens with every encryption key of a key file, and seals with one.
type ring struct {
	cipher  tink.AEAD
	keys    []KeyID
	sealing KeyID
}

func newRing(encryption *keyset.Handle, sealing KeyID) (*ring, error) {
	keys := keyset.NewManagerFromHandle(encryption)
	if err := keys.SetPrimary(uint32(sealing)); err != nil {
		return nil, err
	}
	handle, err := keys.Handle()
	if err != nil {
		return nil, err
	}
	cipher, err := aead.New(handle)
	return &ring{cipher, keysIn(encryption), sealing}, err
}

func keysIn(handle *keyset.Handle) (keys []KeyID) {
	for _, key := range handle.KeysetInfo().GetKeyInfo() {
		keys = append(keys, KeyID(key.GetKeyId()))
	}
	return keys
}

// Sealing returns the key that Seal uses. At first that is the file's newest.
func (v *Vault) Sealing() KeyID { return v.ring.Load().sealing }

// SealWith makes Seal use a key of the file.
func (v *Vault) SealWith(key KeyID) error {
	if v.Sealing() == key {
		return nil
	}
	return v.reload(key, true)
}

// Require reads the key file again, and fails unless it has the key.
func (v *Vault) Require(key KeyID) error { return v.reload(key, false) }

// learn is Require for a key that may be in memory already.
func (v *Vault) learn(key KeyID) error {
	if slices.Contains(v.ring.Load().keys, key) {
		return nil
	}
	return v.Require(key)
}

func (v *Vault) reload(wanted KeyID, seal bool) error {
	v.reloading.Lock()
	defer v.reloading.Unlock()
	file, err := v.readOwn()
	if err != nil {
		return fmt.Errorf("%w: %w", err, ErrKeyMissing)
	}
	for _, key := range []KeyID{wanted, v.Sealing()} {
		if !slices.Contains(keysIn(file.encryption), key) {
			return fmt.Errorf("%s lacks encryption key %d, so it is an older copy: %w", v.path, key, ErrKeyMissing)
		}
	}
	if !seal {
		wanted = v.Sealing()
	}
	next, err := newRing(file.encryption, wanted)
	if err == nil {
		v.ring.Store(next)
	}
	return err
}
