package linking

import (
	"encoding/base64"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/vault"
)

const (
	hashPurpose    vault.Purpose = "legacy look-up"
	accountPurpose vault.Purpose = "legacy account"
	orderPurpose   vault.Purpose = "legacy order"
	notePurpose    vault.Purpose = "legacy note"
	catalogPurpose vault.Purpose = "catalog"
	digestPurpose  vault.Purpose = "export digest"
)

// letters has no dash, which on a command line would start a flag.
var letters = base64.NewEncoding("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._")

// hashes makes the keyed hashes that stand for personal data. It is not safe for concurrent use.
type hashes struct {
	*vault.Hasher
	ledger.Tagger
}

func newHashes(v *vault.Vault) hashes { return hashes{v.Hasher(hashPurpose), ledger.NewTagger(v)} }

// appendText appends a hash of link.HashLength characters.
func (h hashes) appendText(text []byte, parts ...string) []byte {
	return letters.AppendEncode(text, h.Sum(parts...)[:12])[:len(text)+link.HashLength]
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
