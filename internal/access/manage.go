package access

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

// A KeyState says whether a key works.
type KeyState string

// The states. A key that has stopped working never works again.
const (
	KeyActive  KeyState = "active"
	KeyExpired KeyState = "expired"
	KeyRevoked KeyState = "revoked"
)

// A Key is all that is known of an API key.
type Key struct {
	ID        KeyID     `json:"id"`
	Name      string    `json:"name"`
	Role      Role      `json:"role"`
	State     KeyState  `json:"state"`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at,omitzero"`
	RevokedAt time.Time `json:"revoked_at,omitzero"`
}

func stateOf(stored *store.APIKey, now tick.Time) KeyState {
	switch {
	case stored.RevokedAt != 0:
		return KeyRevoked
	case stored.ExpiresAt <= now:
		return KeyExpired
	}
	return KeyActive
}

func describe(k *store.APIKey, now tick.Time) Key {
	return Key{KeyID(k.ID), k.Name, Role(k.Role), stateOf(k, now), k.CreatedAt.UTC(), k.ExpiresAt.UTC(), k.RevokedAt.UTC()}
}

// Create returns a new key for holder, which works until it is revoked. It cannot be shown again.
func (k *Keys) Create(ctx context.Context, caller, holder Caller) (string, error) {
	secret, _, err := k.CreateUntil(ctx, caller, holder, tick.Never)
	return secret, err
}

// CreateUntil is Create for a key that expires.
func (k *Keys) CreateUntil(ctx context.Context, caller, holder Caller, expiresAt tick.Time) (secret string, _ Key, _ error) {
	if err := caller.May(ManageKeys); err != nil {
		return "", Key{}, err
	}
	if err := id.Check("the key's name", holder.Name); err != nil {
		return "", Key{}, err
	}
	for _, own := range []string{CommandLine.Name, Worker.Name, string(Customer)} {
		if strings.EqualFold(strings.Join(strings.Fields(holder.Name), " "), own) {
			return "", Key{}, problem.Invalid("the audit log already uses the name %q for what is done without a key: give the key another name", own)
		}
	}
	secret, now := keyPrefix+rand.Text(), k.now()
	if expiresAt <= now {
		return "", Key{}, problem.Invalid("the key would have expired already: give a time in the future")
	}
	stored := store.APIKey{ID: string(k.idOf(secret)), Name: holder.Name, Role: string(holder.Role), CreatedAt: now, ExpiresAt: expiresAt}
	return secret, describe(&stored, now), k.db.Write(ctx, func(tx *store.Tx) error {
		if tx.APIKeys.Get(stored.ID) == nil {
			tx.APIKeys.Put(&stored)
			audit.Append(tx, k.vault, now, caller.Did("key.create", stored.Name, "role "+stored.Role))
		}
		return nil
	})
}

// List returns every key that was ever made, oldest first.
func (k *Keys) List(ctx context.Context, caller Caller) (keys []Key, _ error) {
	if err := caller.May(ManageKeys); err != nil {
		return nil, err
	}
	err := k.db.Read(ctx, func(tx *store.Tx) error {
		keys = []Key{}
		for _, stored := range tx.AllAPIKeys() {
			keys = append(keys, describe(stored, k.now()))
		}
		return nil
	})
	return keys, err
}

// Revoke ends a key. which is its ID, its name or the key itself.
func (k *Keys) Revoke(ctx context.Context, caller Caller, which string) (Key, error) {
	return k.change(ctx, caller, "key.revoke", which, func(stored *store.APIKey, now tick.Time) error {
		if stored.RevokedAt == 0 {
			stored.RevokedAt = now
		}
		return nil
	})
}

// Expire sets when a key that still works will stop, so that its holder has time to change over.
func (k *Keys) Expire(ctx context.Context, caller Caller, which string, at tick.Time) (Key, error) {
	return k.change(ctx, caller, "key.expire", which, func(stored *store.APIKey, now tick.Time) error {
		if state := stateOf(stored, now); state != KeyActive && at > now {
			return problem.New(problem.WrongState, `%s is %s, and cannot be brought back: make another with "onefold keys create"`, stored.ID, state)
		} else if state == KeyActive {
			stored.ExpiresAt = at
		}
		return nil
	})
}

func (k *Keys) change(ctx context.Context, caller Caller, action, which string, edit func(*store.APIKey, tick.Time) error) (key Key, _ error) {
	if err := caller.May(ManageKeys); err != nil {
		return key, err
	}
	err := k.db.Write(ctx, func(tx *store.Tx) error {
		tx.Marks.Get(audit.HeadMark) // its lock orders the changes to keys too
		now := k.now()
		found, err := k.find(tx.AllAPIKeys(), which, now)
		if err != nil {
			return err
		}
		stored := tx.APIKeys.Get(found.ID)
		if err := edit(stored, now); err != nil {
			return err
		}
		if key = describe(stored, now); *stored != *found {
			tx.APIKeys.Put(stored)
			audit.Append(tx, k.vault, now, caller.Did(action, stored.Name, stored.ID))
		}
		return nil
	})
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.trusted, key.ID)
	return key, err
}

// find takes a name to mean the one key of that name that works, or else the newest.
func (k *Keys) find(all []*store.APIKey, which string, now tick.Time) (*store.APIKey, error) {
	var named *store.APIKey
	var working []string
	for _, stored := range slices.Backward(all) {
		if stored.ID == which || KeyID(stored.ID) == k.idOf(which) {
			return stored, nil
		}
		if stored.Name == which && stateOf(stored, now) == KeyActive {
			named, working = stored, append(working, stored.ID)
		} else if stored.Name == which && named == nil {
			named = stored
		}
	}
	if len(working) > 1 {
		return nil, problem.Invalid("%d working keys have that name: give one of the IDs %v", len(working), working)
	}
	if named == nil {
		return nil, problem.Invalid(`no key has that ID or name: see "onefold keys list"`)
	}
	return named, nil
}
