package ledger

import (
	"crypto/subtle"
	"encoding/base32"
	"strings"

	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/vault"
)

// A link's key is never stored. It is a keyed hash of the link's random Ref, followed by the legacy
// account's hash under a mask that is made from the first part. So only the key file leads from a key
// to a row or back, two keys of one legacy account have nothing in common, and an import makes none.
const (
	linkKeyPurpose  vault.Purpose = "link key"
	linkMaskPurpose vault.Purpose = "link key mask"
	linkKeyPrefix                 = "lk_"
	linkTagBytes                  = 15
)

var linkKeyLetters = base32.StdEncoding.WithPadding(base32.NoPadding)

// LinkKey returns the key by which callers name a link.
func (tx *Tx) LinkKey(ref link.Ref) link.Key {
	tag := tx.Vault.Hash(linkKeyPurpose, string(ref))[:linkTagBytes]
	return link.Key(linkKeyPrefix + linkKeyLetters.EncodeToString(append(tag, tx.mask(tag, []byte(ref.Legacy()))...)))
}

// LegacyOf returns the legacy account whose link a key would name, or "" if it is no key.
func (tx *Tx) LegacyOf(key link.Key) link.Legacy {
	raw, err := linkKeyLetters.DecodeString(strings.TrimPrefix(string(key), linkKeyPrefix))
	if err != nil || len(raw) != linkTagBytes+link.HashLength {
		return ""
	}
	return link.Legacy(tx.mask(raw[:linkTagBytes], raw[linkTagBytes:]))
}

func (tx *Tx) mask(tag, text []byte) []byte {
	mask := tx.Vault.Hash(linkMaskPurpose, string(tag))
	return mask[:subtle.XORBytes(mask, mask, text)]
}
