package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/testdb"
)

// grantOnce gives the account a lot, unless the event is stored.
func grantOnce(tx *Tx, name id.Event, to id.Account) {
	if tx.GuessNew(name); tx.Events.Get(name) == nil {
		count(tx, to)
		tx.Events.Put(&event.Record{ID: name})
		tx.Lots.Put(&points.Lot{LotID: points.LotID{Origin: to, Tick: tick.Time(tx.Accounts.Get(to).Issued)}})
	}
}

func TestBatchesInTheRelayApplyEachEventOnce(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		db := migrated(t, location, "shared", "0", "1", "2")
		db.RememberAccounts()
		const writers, batches, size = 3, 30, leastEarlyEvents
		var done sync.WaitGroup
		for writer := range writers {
			done.Go(func() {
				for batch := range batches {
					to, sender := id.Account("shared"), writer
					switch {
					case batch == batches-1: // everyone sends the same
						sender = 0
					case batch%2 == 0:
						to = id.Account(fmt.Sprint(writer))
					}
					err := db.Guess(t.Context(), func(tx *Tx) error {
						tx.Accounts.Get(to)
						for n := range size {
							grantOnce(tx, id.Event(fmt.Sprint(sender, batch, n)), to)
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
		own, shared := size*batches/2, size*(writers*(batches/2-1)+1)
		expectCount(t, db, "0", own)
		expectCount(t, db, "shared", shared)
		var events, lots int64
		check(t, db.Read(t.Context(), func(tx *Tx) error {
			tx.Select("SELECT (SELECT count(*) FROM events), (SELECT count(*) FROM lots)", nil, []any{&events, &lots}, func() {})
			return nil
		}))
		if want := int64(writers*own + shared); events != want || lots != want {
			t.Errorf("there are %d events and %d lots, want %d of each", events, lots, want)
		}
	})
}

func TestABatchThatWaitsForALockHoldsUpNoOtherAccount(t *testing.T) {
	location := testdb.Postgres(t)
	db := migrated(t, location, "locked", "free")
	db.RememberAccounts()
	var stuck sync.WaitGroup
	check(t, connect(t, location).Write(t.Context(), func(tx *Tx) error {
		tx.Accounts.Get("locked")
		started := make(chan struct{})
		start := sync.OnceFunc(func() { close(started) })
		stuck.Go(func() {
			err := db.Guess(t.Context(), func(tx *Tx) error {
				start()
				count(tx, "locked")
				tx.Flush() // which locks while it has the baton
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
		<-started
		return db.Guess(t.Context(), func(tx *Tx) error { count(tx, "free"); return nil })
	}))
	stuck.Wait()
	expectCount(t, db, "locked", 1)
	expectCount(t, db, "free", 1)
}

// The rival has the account, and wants the key of a lot that the batch has inserted early.
func TestABatchThatInsertedEarlyGivesWayToWhoeverHasItsAccount(t *testing.T) {
	location := testdb.Postgres(t)
	db := migrated(t, location, "a")
	ahead := &leg{accounts: map[id.Account]*slot[accountRow]{"a": {}}, done: make(chan struct{})}
	<-db.relay.baton
	db.relay.baton <- baton{ahead}
	var batch sync.WaitGroup
	var startedOver atomic.Bool
	attempts := 0
	check(t, connect(t, location).Write(t.Context(), func(rival *Tx) error {
		if attempts++; attempts > 1 {
			return errors.New("the rival lost a deadlock")
		}
		rival.Accounts.Get("a")
		batch.Go(func() {
			err := db.Guess(t.Context(), func(tx *Tx) error {
				if startedOver.Store(!tx.guessing); tx.guessing { // as if it were remembered
					tx.accounts.keep(tx.accounts.slot("a"), account.New("a"), account.New("a"))
				}
				for n := range leastEarlyEvents {
					grantOnce(tx, id.Event(fmt.Sprint(n)), "a")
				}
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
		for inserting := false; !inserting && !startedOver.Load(); {
			rival.Select("SELECT count(*) > 0 FROM pg_locks WHERE relation = 'lots'::regclass AND database = (SELECT oid FROM pg_database WHERE datname = current_database())",
				nil, []any{&inserting}, func() {})
		}
		close(ahead.done)
		grantOnce(rival, "rival", "a")
		return nil
	}))
	batch.Wait()
	expectCount(t, db, "a", 1+leastEarlyEvents)
}

func TestARepresentativeThatIsBroughtAlongIsTakenAsTheBatchAheadLeavesIt(t *testing.T) {
	db := migrated(t, testdb.Postgres(t), "a")
	check(t, db.Write(t.Context(), func(tx *Tx) error {
		tx.Accounts.Put(&account.Account{ID: "old", Representative: "a"})
		return nil
	}))
	db.RememberAccounts()
	db.accounts.put(&account.Account{ID: "a", Representative: "a", Issued: 7, Stamp: 1})
	var seen []points.Amount
	check(t, db.Guess(t.Context(), func(tx *Tx) error {
		seen = append(seen, tx.Representative("old").Issued)
		return nil
	}))
	// No batch ahead ever commits that, so the second attempt reads what is stored.
	if want := []points.Amount{7, 0}; !reflect.DeepEqual(seen, want) {
		t.Errorf("the attempts saw %v, want %v", seen, want)
	}
}

func TestAnAccountIsRememberedWholeOrNotAtAll(t *testing.T) {
	m := memory[id.Account, accountRow]{table: accountTable}
	m.open()
	samples := newSampler(accountTable, rand.New(rand.NewPCG(1, 2)))
	for _, row := range samples.rows(50) {
		row.OldIDs, row.Wallets = []id.Account{`"`, "가"}, points.Wallets{{Wallet: "miles", Points: 3, Debt: 4}}
		if m.put(&row); !reflect.DeepEqual(m.get(row.ID), &row) {
			t.Fatalf("put %+v, and got %+v", row, m.get(row.ID))
		}
		row.OldIDs = make([]id.Account, maxRememberedBytes)
		if m.put(&row); m.get(row.ID) != nil {
			t.Fatal("an account that grew too large is still remembered")
		}
	}
}
