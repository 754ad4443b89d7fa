package access

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

const (
	keyPrefix                = "onefold_"
	keyPurpose vault.Purpose = "API key"
	// trustTime is how long a server trusts a key before it asks the database again.
	trustTime = 5 * time.Second
)

var errBadKey = problem.New(problem.Unauthorized, `the API key is missing or unknown: send "Authorization: Bearer KEY" with a key from "onefold keys create"`)

// Keys issues and checks API keys.
type Keys struct {
	db    *store.DB
	vault *vault.Vault

	mu      sync.RWMutex
	trusted map[string]trust
}

type trust struct {
	caller Caller
	until  time.Time
}

// NewKeys returns the API keys of a database.
func NewKeys(db *store.DB, keys *vault.Vault) *Keys {
	return &Keys{db: db, vault: keys, trusted: map[string]trust{}}
}

// Create returns a new key for holder. It cannot be shown again.
func (k *Keys) Create(ctx context.Context, caller, holder Caller) (string, error) {
	if err := caller.May(ManageKeys); err != nil {
		return "", err
	}
	if err := id.Check("the key's name", holder.Name); err != nil {
		return "", err
	}
	key, now := keyPrefix+rand.Text(), tick.Of(time.Now())
	hash := k.vault.Fingerprint(keyPurpose, key)
	return key, k.db.Write(ctx, func(tx *store.Tx) error {
		if tx.APIKeys.Get(hash) == nil {
			tx.APIKeys.Put(&store.APIKey{Hash: hash, Name: holder.Name, Role: string(holder.Role), CreatedAt: now})
			audit.Append(tx, k.vault, now, caller.Did("key.create", holder.Name, "role "+string(holder.Role)))
		}
		return nil
	})
}

// Authenticate returns the holder of a key.
func (k *Keys) Authenticate(ctx context.Context, key string) (Caller, error) {
	if !strings.HasPrefix(key, keyPrefix) {
		return Caller{}, errBadKey
	}
	hash := k.vault.Fingerprint(keyPurpose, key)
	k.mu.RLock()
	known := k.trusted[hash]
	k.mu.RUnlock()
	if time.Now().Before(known.until) {
		return known.caller, nil
	}
	err := k.db.Read(ctx, func(tx *store.Tx) error {
		stored := tx.APIKeys.Get(hash)
		if stored == nil {
			return errBadKey
		}
		known = trust{Caller{stored.Name, Role(stored.Role)}, time.Now().Add(trustTime)}
		return nil
	})
	if err != nil {
		return Caller{}, err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.trusted[hash] = known
	return known.caller, nil
}

// Did returns the audit entry for an action of the caller's.
func (c Caller) Did(action, subject, note string) audit.Record {
	return audit.Record{Actor: c.Name, Role: string(c.Role), Action: action, Subject: subject, Note: note}
}
