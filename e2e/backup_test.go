package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/testdb"
)

// postgresProgram runs one of PostgreSQL's own, as docs/backup.md does.
func postgresProgram(t *testing.T, name string, args ...string) {
	t.Helper()
	bin, err := testdb.PostgresBin()
	testdb.Require(t, err)
	if output, err := exec.CommandContext(t.Context(), filepath.Join(bin, name), args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", name, err, output)
	}
}

func TestABackupTakenUnderTrafficOpensAfterARotation(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		api, file := s.serve(), filepath.Join(s.dir, "night #1?.backup")
		putName(api.Client, "early", "Early")
		api.Apply("early", "points.granted", apitest.JSON{"amount": 10})
		s.underTraffic(balance(t, api.Client), func() {
			if store.IsPostgres(s.db) {
				postgresProgram(t, "pg_dump", "--format=custom", "--file="+file, "--dbname="+testdb.Direct(s.db))
			} else {
				s.must("backup", file)
			}
		})
		api.Apply("early", "points.granted", apitest.JSON{"amount": 5})
		s.must("keys", "rotate")

		restored := *s
		if store.IsPostgres(s.db) {
			restored.db = testdb.Postgres(t)
			postgresProgram(t, "pg_restore", "--single-transaction", "--no-owner", "--dbname="+testdb.Direct(restored.db), file)
		} else {
			restored.db = filepath.Join(s.dir, "restored.db")
			restored.must("restore", file)
		}
		restored.verify()
		again := restored.serve()
		if expectName(again.Client, "early", "Early"); again.Balance("early") != 10 {
			t.Errorf("the restored balance is %d, want 10", again.Balance("early"))
		}
		mergeAndUndo(again.Client)
		restored.verify()
	})
}

func TestBackupAndRestoreOverwriteNothingAndLeaveNothingHalfDone(t *testing.T) {
	t.Parallel()
	s, other := newSite(t, ""), newSite(t, "")
	s.run("backup", "copy").expect(2, "onefold.db")
	s.key("admin")
	other.key("admin")
	s.must("backup", "copy", "--key-file", "needs-none.key")
	whole := s.read(filepath.Join(s.dir, "copy"))
	if info, err := os.Stat(filepath.Join(s.dir, "copy")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the backup is %v, with error %v", info, err)
	}
	s.write("cut", whole[:len(whole)/2])
	s.write("empty", "")
	s.write("stale.db-wal", "left by another database")
	before, _ := os.ReadDir(s.dir)

	for _, taken := range []string{"copy", s.db, s.keyFile} {
		s.run("backup", taken).expect(2, "exists already")
	}
	s.run("backup", "no/folder").expect(2, "folder")
	s.run("backup", "dump", "--db", "postgres://127.0.0.1/db").expect(2, "pg_dump")
	s.run("restore", "copy").expect(2, "exists already")
	s.run("restore", "copy", "--db", "stale.db").expect(2, "stale.db-wal")
	s.run("restore", "copy", "--db", "new.db", "--key-file", other.keyFile).expect(1, "not this database's key file")
	for _, bad := range []string{"cut", "empty", s.keyFile, "missing"} {
		s.run("restore", bad, "--db", "new.db").expect(2, bad)
	}
	if after, _ := os.ReadDir(s.dir); len(after) != len(before) {
		t.Errorf("the folder had %v, and now has %v", before, after)
	}
	s.run("restore", "copy", "--db", "new.db", "--key-file", "elsewhere.key").expect(0, "no key file")
	s.must("verify", "--db", "new.db")
}

func TestANewerSchemaIsRefused(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		s.key("admin")
		_, err := s.connect().ExecContext(t.Context(), "UPDATE marks SET number = number + 1 WHERE name = 'schema'")
		check(t, err)
		commands := [][]string{{"serve", "--listen", "127.0.0.1:0"}, {"worker", "--drain"}, {"verify"}, {"keys", "rotate"}}
		if !store.IsPostgres(s.db) {
			commands = append(commands, []string{"backup", "copy"}, []string{"restore", s.db, "--db", "new.db"})
		}
		for _, command := range commands {
			s.run(command...).expect(1, "upgrade onefold")
		}
	})
}
