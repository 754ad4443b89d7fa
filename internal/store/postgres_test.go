package store

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/testdb"
)

// The URLs are only parsed.
func TestPlainTextIsForLoopbackUnlessAskedFor(t *testing.T) {
	t.Setenv("PGSSLMODE", "")
	for location, want := range map[string][]string{
		"postgres://db.invalid/d":                      nil,
		"postgres://db.invalid,127.0.0.1,localhost/d":  {"127.0.0.1", "localhost"},
		"postgres:///d?host=/run/postgresql,a.invalid": {"/run/postgresql"},
		"postgres://localhost/d?sslmode=require":       nil,
		"postgres://db.invalid/d?sslmode=disable":      {"db.invalid"},
	} {
		config, err := postgresConfig(location)
		check(t, err)
		var plain []string
		if config.ConnConfig.TLSConfig == nil {
			plain = append(plain, config.ConnConfig.Host)
		}
		for _, fallback := range config.ConnConfig.Fallbacks {
			if fallback.TLSConfig == nil {
				plain = append(plain, fallback.Host)
			}
		}
		if !slices.Equal(plain, want) {
			t.Errorf("%s allows plain text to %q, want %q", location, plain, want)
		}
	}
}

func TestAServersOwnSettings(t *testing.T) {
	t.Parallel()
	server, err := testdb.Start(testdb.Options{})
	testdb.Require(t, err)
	defer server.Close()

	for given, want := range map[string]string{"off": "on", "remote_apply": "remote_apply"} {
		db, got := connect(t, server.URL("postgres")+"&synchronous_commit="+given), ""
		check(t, db.Write(t.Context(), func(tx *Tx) error {
			tx.Select("SELECT current_setting('synchronous_commit')", nil, []any{&got}, func() {})
			return nil
		}))
		if got != want {
			t.Errorf("with synchronous_commit = %s, a write commits with %s, want %s", given, got, want)
		}
	}

	check(t, server.Exec("CREATE DATABASE korean TEMPLATE template0 ENCODING 'EUC_KR'"))
	if _, err := Open(t.Context(), server.URL("korean")); problem.CodeOf(err) != problem.InvalidRequest {
		t.Errorf("opening a database in EUC_KR returned %v", err)
	}

	// A role that is no superuser, with a schema beside another program's tables.
	check(t, server.Exec("CREATE TABLE accounts (); CREATE ROLE plain LOGIN; CREATE SCHEMA books AUTHORIZATION plain"))
	location, err := url.Parse(server.URL("postgres") + "&search_path=books")
	check(t, err)
	location.User = url.User("plain")
	expectCount(t, migrated(t, location.String(), "a"), "a", 0)
}

func TestUnknownParametersAreLeftOut(t *testing.T) {
	sql := openingsFor([]string{"lock_timeout"}, true).write[1].sql
	if strings.Count(sql, "set_config") != 1 || !strings.Contains(sql, "lock_timeout") {
		t.Errorf("a server that knows only lock_timeout gets %s", sql)
	}
}
