package store

import (
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/testdb"
)

// collide runs two writes whose first attempts both finish first before either starts second. It
// returns how many attempts they made together.
func collide(t *testing.T, db *DB, first, second func(tx *Tx, mine, theirs id.Account)) int {
	var met, done sync.WaitGroup
	var attempts atomic.Int64
	met.Add(2)
	for _, names := range [][2]id.Account{{"a", "b"}, {"b", "a"}} {
		meet := sync.OnceFunc(func() { met.Done(); met.Wait() })
		done.Go(func() {
			err := db.Write(t.Context(), func(tx *Tx) error {
				attempts.Add(1)
				first(tx, names[0], names[1])
				meet()
				second(tx, names[0], names[1])
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	done.Wait()
	return int(attempts.Load())
}

func TestALateLockIsTakenFirstNextTime(t *testing.T) {
	db := migrated(t, testdb.Postgres(t), "a", "b")
	attempts := collide(t, db, func(tx *Tx, mine, _ id.Account) { count(tx, mine) }, func(tx *Tx, _, theirs id.Account) { count(tx, theirs) })
	if attempts < 3 || attempts > 4 {
		t.Errorf("%d attempts, want one or both writes to start over once", attempts)
	}
	expectCount(t, db, "a", 2)
	expectCount(t, db, "b", 2)
}

func TestTheLoserOfADeadlockStartsOver(t *testing.T) {
	t.Parallel()
	db := migrated(t, testdb.Postgres(t), "a", "b")
	update := func(tx *Tx, name id.Account) {
		tx.Exec("UPDATE accounts SET issued = issued + 1 WHERE id = $1", string(name))
	}
	if attempts := collide(t, db, func(tx *Tx, mine, _ id.Account) { update(tx, mine) }, func(tx *Tx, _, theirs id.Account) { update(tx, theirs) }); attempts < 3 {
		t.Errorf("%d attempts, want a write to start over", attempts)
	}
	expectCount(t, db, "a", 2)
	expectCount(t, db, "b", 2)
}

func TestTwoWritesMakeTheSameRow(t *testing.T) {
	db := migrated(t, testdb.Postgres(t))
	if attempts := collide(t, db, func(tx *Tx, _, _ id.Account) { count(tx, "new") }, func(*Tx, id.Account, id.Account) {}); attempts != 3 {
		t.Errorf("%d attempts, want 3", attempts)
	}
	expectCount(t, db, "new", 2)
}

func TestNoUpdateIsLostWhateverTheOrderOfLocks(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		names := []id.Account{"a", "b", "c", "d"}
		servers := []*DB{migrated(t, location, names...), connect(t, location)}
		const writers, writes = 6, 20
		var done sync.WaitGroup
		for writer := range writers {
			random := rand.New(rand.NewPCG(1, uint64(writer)))
			done.Go(func() {
				for range writes {
					order := random.Perm(len(names))
					err := servers[writer%2].Write(t.Context(), func(tx *Tx) error {
						for _, i := range order {
							count(tx, names[i])
						}
						return nil
					})
					if err != nil {
						t.Error(err)
					}
				}
			})
		}
		done.Wait()
		for _, name := range names {
			expectCount(t, servers[0], name, writers*writes)
		}
	})
}

func TestAWaitForALockEnds(t *testing.T) {
	t.Parallel()
	db := migrated(t, testdb.Postgres(t), "a")
	check(t, db.Write(t.Context(), func(holder *Tx) error {
		count(holder, "a")
		if err := db.Write(t.Context(), func(tx *Tx) error { count(tx, "a"); return nil }); !errors.Is(err, ErrLocked) {
			t.Errorf("the waiting write returned %v", err)
		}
		return nil
	}))
	expectCount(t, db, "a", 1)
}

func TestRetriesAreBounded(t *testing.T) {
	t.Parallel()
	db := migrated(t, testdb.Postgres(t))
	for _, c := range []struct {
		condition string
		attempts  int
		want      error
	}{
		{"serialization_failure", maxAttempts, ErrLocked},
		{"admin_shutdown", 1 + maxDisconnections, ErrUnavailable},
		{"read_only_sql_transaction", 1 + maxDisconnections, ErrUnavailable},
		{"disk_full", 1, ErrUnavailable},
		{"query_canceled", 1, ErrUnavailable},
		{"SQLSTATE ''25P04''", 1, ErrUnavailable},
	} {
		attempts := 0
		err := db.Write(t.Context(), func(tx *Tx) error {
			attempts++
			tx.Exec("DO 'BEGIN RAISE " + c.condition + "; END'")
			return nil
		})
		if attempts != c.attempts || !errors.Is(err, c.want) {
			t.Errorf("%s: %v after %d attempts, want %v after %d", c.condition, err, attempts, c.want, c.attempts)
		}
	}
}

// Were it to pass for a lock, the write would fail its whole batch for ever, and never be isolated.
func TestAKeyThatStaysTakenIsTheWritesOwnFault(t *testing.T) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) {
		err := migrated(t, location, "a").Write(t.Context(), func(tx *Tx) error {
			tx.Accounts.Put(account.New("a"))
			return nil
		})
		if err == nil || errors.Is(err, ErrLocked) || errors.Is(err, ErrUnavailable) {
			t.Errorf("the write returned %v", err)
		}
	})
}
