package store

import "github.com/onefold/onefold/internal/rules/tick"

// An APIKey is stored only as a keyed hash, so whoever can write to the database still cannot add one.
type APIKey struct {
	Hash, Name, Role string
	CreatedAt        tick.Time
}

var apiKeyTable = newTable(table[string, APIKey]{
	name: "api_keys", keys: 1,
	key: func(k *APIKey) *string { return &k.Hash },
	columns: columns[APIKey]{
		text("hash", func(k *APIKey) *string { return &k.Hash }),
		text("name", func(k *APIKey) *string { return &k.Name }),
		text("role", func(k *APIKey) *string { return &k.Role }),
		number("created_at", func(k *APIKey) *tick.Time { return &k.CreatedAt }).fixed(),
	},
})
