package access

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

const (
	keyPrefix                = "onefold_"
	keyPurpose vault.Purpose = "API key"
	keyIDBytes               = 12
	// TrustTime is how long a server trusts a key before it asks the database again, and so the
	// longest that a revoked key goes on working.
	TrustTime = 2 * time.Second
)

var errBadKey = problem.New(problem.Unauthorized,
	`the API key is missing, unknown, expired or revoked: send "Authorization: Bearer KEY" with a key from "onefold keys create"`)

// A KeyID names an API key. It is a keyed hash of the key, so it can be shown and stored.
type KeyID string

// Keys issues and checks API keys.
type Keys struct {
	db    *store.DB
	vault *vault.Vault
	now   func() tick.Time

	mu sync.RWMutex
	// trusted holds only keys that exist, so callers cannot make it grow.
	trusted map[KeyID]trust
	// ids maps the digests of those keys to their KeyID, which takes ten times as long to compute.
	ids sync.Map
}

type trust struct {
	caller Caller
	until  tick.Time
}

// NewKeys returns the API keys of a database.
func NewKeys(db *store.DB, keys *vault.Vault, now func() tick.Time) *Keys {
	return &Keys{db: db, vault: keys, now: now, trusted: map[KeyID]trust{}}
}

func (k *Keys) idOf(key string) KeyID {
	return KeyID("key_" + hex.EncodeToString(k.vault.Hash(keyPurpose, key)[:keyIDBytes]))
}

// Authenticate returns the holder of a key.
func (k *Keys) Authenticate(ctx context.Context, key string) (Caller, error) {
	if !strings.HasPrefix(key, keyPrefix) {
		return Caller{}, errBadKey
	}
	digest := sha256.Sum256([]byte(key))
	if known, ok := k.ids.Load(digest); ok {
		return k.Holder(ctx, known.(KeyID))
	}
	caller, err := k.Holder(ctx, k.idOf(key))
	if err == nil {
		k.ids.Store(digest, caller.KeyID)
	}
	return caller, err
}

// Holder returns the holder of a key that is still good. An ID proves nothing by itself: it must
// come from Authenticate, by way of something that the caller cannot forge, such as a session.
func (k *Keys) Holder(ctx context.Context, key KeyID) (Caller, error) {
	now := k.now()
	k.mu.RLock()
	known := k.trusted[key]
	k.mu.RUnlock()
	if now < known.until {
		return known.caller, nil
	}
	err := k.db.Read(ctx, func(tx *store.Tx) error {
		stored := tx.APIKeys.Get(string(key))
		if stored == nil || stateOf(stored, now) != KeyActive {
			return errBadKey
		}
		known = trust{Caller{Name: stored.Name, Role: Role(stored.Role), KeyID: key}, min(now.Add(TrustTime), stored.ExpiresAt)}
		return nil
	})
	if err != nil {
		return Caller{}, err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.trusted[key] = known
	return known.caller, nil
}
