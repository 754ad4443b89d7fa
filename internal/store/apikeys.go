package store

import "github.com/onefold/onefold/internal/rules/tick"

// An APIKey is stored only as a keyed hash, which is its ID, so whoever can write to the database
// still cannot add one.
type APIKey struct {
	ID, Name, Role                  string
	CreatedAt, ExpiresAt, RevokedAt tick.Time
}

var apiKeyTable = newTable(table[string, APIKey]{
	name: "api_keys", keys: 1,
	key: func(k *APIKey) *string { return &k.ID },
	columns: columns[APIKey]{
		text("id", func(k *APIKey) *string { return &k.ID }),
		text("name", func(k *APIKey) *string { return &k.Name }),
		text("role", func(k *APIKey) *string { return &k.Role }),
		number("created_at", func(k *APIKey) *tick.Time { return &k.CreatedAt }).fixed(),
		number("expires_at", func(k *APIKey) *tick.Time { return &k.ExpiresAt }),
		number("revoked_at", func(k *APIKey) *tick.Time { return &k.RevokedAt }),
	},
})

// AllAPIKeys returns copies of every key, oldest first.
func (tx *Tx) AllAPIKeys() []*APIKey { return apiKeyTable.all(tx, "ORDER BY created_at, id") }
