package store

import (
	"errors"
	"reflect"
	"sync"
	"testing"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/testdb"
)

// Each case guesses with a server that remembers "a" as it was before another one counted it.
func TestAWrongGuessIsNeverBelieved(t *testing.T) {
	refusal := errors.New("refused")
	cases := map[string]func(*Tx){
		"writes it":     func(tx *Tx) { count(tx, "a") },
		"only reads it": func(tx *Tx) { count(tx, "b") },
		"fails":         func(*Tx) {},
		"flushes":       func(tx *Tx) { count(tx, "a"); tx.Flush() },
		"loads more":    func(tx *Tx) { count(tx, "a"); tx.Orders.Get("o") },
		"wants more":    func(tx *Tx) { count(tx, "a"); tx.Orders.Want("o") },
		"scans":         func(tx *Tx) { count(tx, "a"); tx.Lots.WantRange(OwnedLots.Of([]id.Account{"a"}, Filter{})) },
	}
	testdb.Each(t, func(t *testing.T, location string) {
		db, other := migrated(t, location, "a", "b"), connect(t, location)
		db.RememberAccounts()
		for name, then := range cases {
			var stored, seen points.Amount
			for _, server := range []*DB{db, other} {
				check(t, server.Write(t.Context(), func(tx *Tx) error {
					count(tx, "a")
					stored = tx.Accounts.Get("a").Issued
					return nil
				}))
			}
			attempts := 0
			err := db.transact(t.Context(), guessing, func(tx *Tx) error {
				attempts++
				seen = tx.Accounts.Get("a").Issued
				if then(tx); name == "fails" {
					return refusal
				}
				return nil
			})
			if seen != stored || attempts != 2 || err != nil && !errors.Is(err, refusal) {
				t.Errorf("work that %s saw %d of %d in attempt %d, and returned %v", name, seen, stored, attempts, err)
			}
		}
		expectCount(t, other, "a", 2*len(cases)+5)
		expectCount(t, other, "b", 1)
	})
}

func TestAnEventIsNotTakenForNewTwice(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		db := migrated(t, location, "a")
		db.RememberAccounts()
		for round, puts := range []bool{true, true, false} {
			attempts, isNew := 0, false
			check(t, db.transact(t.Context(), guessing, func(tx *Tx) error {
				attempts++
				tx.GuessNew("e")
				if isNew = tx.Events.Get("e") == nil; isNew && puts {
					count(tx, "a")
					tx.Events.Put(&event.Record{ID: "e"})
				}
				return nil
			}))
			if isNew != (round == 0) || attempts != min(1+round, 2) {
				t.Errorf("in round %d, attempt %d found the event new: %t", round, attempts, isNew)
			}
		}
		expectCount(t, db, "a", 1)
	})
}

func TestServersThatGuessLoseNoUpdate(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		servers := []*DB{migrated(t, location, "a", "b"), connect(t, location)}
		const writers, writes = 4, 25
		var done sync.WaitGroup
		for writer := range writers {
			db := servers[writer%2]
			db.RememberAccounts()
			done.Go(func() {
				for range writes {
					if err := db.transact(t.Context(), guessing, func(tx *Tx) error { count(tx, "a"); count(tx, "b"); return nil }); err != nil {
						t.Error(err)
					}
				}
			})
		}
		done.Wait()
		expectCount(t, servers[0], "a", writers*writes)
		expectCount(t, servers[0], "b", writers*writes)
	})
}

// A list that a clone shared would let a transaction that rolled back change what is remembered.
func TestACloneOfAnAccountSharesNothing(t *testing.T) {
	row := reflect.ValueOf(new(account.Account)).Elem()
	for field, value := range row.Fields() {
		switch value.Kind() {
		case reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
			clone := reflect.ValueOf(row.Addr().Interface().(*account.Account).Clone()).Elem()
			if clone.FieldByIndex(field.Index).Pointer() == value.Pointer() {
				t.Errorf("a clone shares %s", field.Name)
			}
		case reflect.Pointer, reflect.Map, reflect.Struct:
			t.Errorf("have Clone copy %s, and check that here", field.Name)
		}
	}
}
