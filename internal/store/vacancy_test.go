package store

import (
	"context"
	"reflect"
	"testing"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/testdb"
)

type countingSession struct {
	session
	roundTrips int
}

func (s *countingSession) run(ctx context.Context, statements []statement) error {
	s.roundTrips++
	return s.session.run(ctx, statements)
}

func TestOnlyAKeyThatIsTakenCostsARoundTrip(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		db := migrated(t, location, "a")
		// Each key is in play as a tag and as a login, and whoever takes it has its name.
		const stored, free, takenBefore, takenBetween, takenAfter = 1, 2, 3, 4, 5
		name := func(key Tag) string { return string(rune('a' + key)) }
		take := func(tx *Tx, key Tag) {
			tx.Identifiers.Set(Holding{key, name(key)}, true)
			tx.Logins.Put(&logins.Login{ID: logins.ID{Origin: id.Account(name(key))}, Fingerprint: logins.Fingerprint(name(key))})
		}
		check(t, db.Write(t.Context(), func(tx *Tx) error { take(tx, stored); return nil }))
		check(t, db.Write(t.Context(), func(tx *Tx) error {
			take(tx, takenBefore)
			for key := Tag(stored); key <= takenAfter; key++ {
				tx.Identifiers.Want(key)
				tx.WantLoginHolder(logins.Fingerprint(name(key)))
			}
			take(tx, takenBetween)
			tx.Fetch()
			take(tx, takenAfter)
			counted := &countingSession{session: tx.session}
			tx.session = counted
			for _, key := range []Tag{free, takenAfter, takenBetween, takenBefore, stored} {
				want, holder := []string{name(key)}, id.Account(name(key))
				if key == free {
					want, holder = nil, ""
				}
				if got := tx.Identifiers.Holders([]Tag{key}, 9)[0]; !reflect.DeepEqual(got, want) {
					t.Errorf("tag %d is held by %v, want %v", key, got, want)
				}
				if got := tx.LoginHolder(logins.Fingerprint(name(key))); got != holder {
					t.Errorf("login %d is held by %q, want %q", key, got, holder)
				}
				if key == free && counted.roundTrips > 0 {
					t.Errorf("a free key cost %d round trips", counted.roundTrips)
				}
			}
			return nil
		}))
	})
}
