package linking

import (
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

const (
	hashPurpose    vault.Purpose = "legacy look-up"
	accountPurpose               = store.LegacyAccountPurpose
	orderPurpose                 = store.LegacyOrderPurpose
	notePurpose                  = store.LegacyNotePurpose
	catalogPurpose               = store.CatalogPurpose
	digestPurpose  vault.Purpose = "export digest"
)

// hashes makes the keyed hashes that stand for personal data. It is not safe for concurrent use.
type hashes struct {
	*vault.Hasher
	ledger.Tagger
}

func newHashes(v *vault.Vault) hashes { return hashes{v.Hasher(hashPurpose), ledger.NewTagger(v)} }

// appendText appends a hash of link.HashLength letters and digits, which are safe in a path and on a
// command line.
func (h hashes) appendText(text []byte, parts ...string) []byte {
	const letters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	for _, b := range h.Sum(parts...)[:link.HashLength] {
		text = append(text, letters[int(b)%len(letters)])
	}
	return text
}

func (h hashes) appendLegacy(text []byte, system link.System, legacyID match.ID) []byte {
	return h.appendText(text, "account", string(system), string(legacyID))
}

func (h hashes) legacy(system link.System, legacyID match.ID) link.Legacy {
	return link.Legacy(h.appendLegacy(make([]byte, 0, 16), system, legacyID))
}

func (h hashes) order(system link.System, orderID string) link.OrderHash {
	return link.OrderHash(h.appendText(make([]byte, 0, 16), "order", string(system), orderID))
}
