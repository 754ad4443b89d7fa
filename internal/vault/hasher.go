package vault

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"hash"
)

// A Hasher makes keyed hashes for one purpose by the million. It sets its key up once, where Hash
// does so every time. It is not safe for concurrent use.
type Hasher struct {
	mac    hash.Hash
	buffer []byte
}

// Hasher returns a hasher whose key is derived for the purpose.
func (v *Vault) Hasher(purpose Purpose) *Hasher {
	return &Hasher{mac: hmac.New(sha256.New, v.Hash(purpose))}
}

// Sum returns a keyed hash of the parts. It is valid until the next call.
func (h *Hasher) Sum(parts ...string) []byte {
	framed := h.buffer[:0]
	for _, part := range parts {
		framed = append(binary.AppendUvarint(framed, uint64(len(part))), part...)
	}
	h.mac.Reset()
	h.mac.Write(framed)
	h.buffer = h.mac.Sum(framed[:0])
	return h.buffer
}
