// Package simulation plays seeded random histories through the real use cases and store, and holds
// each against a model of the rules, and the database against verify.
package simulation

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/testdb"
	"github.com/onefold/onefold/internal/verify"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first history's seed")
	histories = flag.Int("histories", 0, "how many histories to play on each database, if not the quick set")
	watched   = flag.Int("watch", 1, "how many of each database's first histories to verify after every step too")
)

const (
	quickOnSQLite   = 400
	quickOnPostgres = 40
	// perDatabase histories share a database, which is verified after the last.
	perDatabase = 1000
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(800)
	testdb.Main(m)
}

func TestHistories(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) { simulate(t, testdb.SQLite, quickOnSQLite) })
	t.Run("postgres", func(t *testing.T) { simulate(t, testdb.Postgres, quickOnPostgres) })
}

func simulate(t *testing.T, location func(testing.TB) string, count int) {
	if *histories > 0 {
		count = *histories
	}
	tally := map[string]int{}
	for done := 0; done < count && !t.Failed(); done += perDatabase {
		seed := *firstSeed + uint64(done)
		t.Run(fmt.Sprint("from seed ", seed), func(t *testing.T) { playAll(t, location(t), seed, min(perDatabase, count-done), tally) })
	}
	for _, what := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%9d %s", tally[what], what)
	}
}

// A database is shared by histories that run one after the other.
type database struct {
	ledger *ledger.Ledger
	merges *merging.Merges
	clock  time.Time
	// fault, if set, befalls the next commit.
	fault    *fault
	watching bool
	tally    map[string]int
}

type fault struct {
	err         error
	afterCommit bool
}

func (db *database) aroundCommit(commit func() error) error {
	f := db.fault
	if db.fault = nil; f == nil {
		return commit()
	}
	db.tally["failed commits"]++
	if f.afterCommit {
		if err := commit(); err != nil {
			return err
		}
	}
	return f.err
}

func (db *database) maybeVerify(s *history) {
	if db.watching {
		defer func(before time.Time) { db.clock = before }(db.clock) // watching must not change the history
		report, err := verify.Run(s.ctx, db.ledger)
		s.expect(err == nil && len(report.Findings) == 0, "verify: %v %v", err, report.Findings)
	}
}

func playAll(t *testing.T, location string, seed uint64, count int, tally map[string]int) {
	db := &database{clock: time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC), tally: tally}
	var err error
	db.ledger, err = ledger.Open(t.Context(), ledger.Config{Database: location, KeyFile: filepath.Join(t.TempDir(), "key"), Clock: func() time.Time {
		db.clock = db.clock.Add(time.Millisecond)
		return db.clock
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer db.ledger.Close()
	db.merges, db.ledger.DB.AroundCommit = merging.New(db.ledger), db.aroundCommit

	for i := range count {
		db.watching = i < *watched
		db.clock = db.clock.Truncate(time.Hour).Add(time.Hour + time.Second)
		play(t, db, seed+uint64(i))
		tally["histories"]++
	}
	report, err := verify.Run(t.Context(), db.ledger)
	if err != nil || len(report.Findings) > 0 {
		t.Errorf("verify: %v %v\nEvery ID ends in its history's seed. Replay that with -seed N -histories 1", err, report.Findings)
	}
	eraseSome(t, db, seed, max(count/4, *histories))
}

func play(t *testing.T, db *database, seed uint64) {
	s := &history{
		Rand: rand.New(rand.NewPCG(seed, 0)), ctx: t.Context(), db: db, seed: seed, model: newModel(),
		refusals: map[*happening]string{}, lastArrival: map[string]int{},
	}
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		var trace strings.Builder
		for _, line := range s.trace {
			trace.WriteString(line() + "\n")
		}
		t.Errorf("%sseed %d: %v\nReplay: go test ./internal/simulation -seed %[2]d -histories 1", trace.String(), seed, cause)
		if _, expected := cause.(failure); !expected {
			panic(cause)
		}
		t.FailNow()
	}()
	s.play()
}
