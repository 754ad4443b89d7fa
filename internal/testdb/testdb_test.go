package testdb_test

import (
	"testing"

	"github.com/onefold/onefold/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func TestEveryDatabaseIsFresh(t *testing.T) {
	if first, second := testdb.Postgres(t), testdb.Postgres(t); first == second {
		t.Errorf("both databases are %s", first)
	}
}

func TestAKilledServerComesBackWithItsData(t *testing.T) {
	server, err := testdb.Start(testdb.Options{})
	testdb.Require(t, err)
	defer server.Close()
	testdb.Require(t, server.Exec("CREATE TABLE kept ()"))
	server.Kill()
	if server.Exec("SELECT") == nil {
		t.Fatal("a killed server answered")
	}
	testdb.Require(t, server.Restart())
	testdb.Require(t, server.Exec("TABLE kept"))
}
