package main

import (
	"database/sql"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/participant/service"
)

func newDatabase(t *testing.T) *sql.DB {
	db, err := open(filepath.Join(t.TempDir(), "wishlist.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func TestItPassesTheTester(t *testing.T) {
	db, secret := newDatabase(t), outbound.NewSecret()
	_, err := db.Exec(`WITH n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1) INSERT INTO wishes (account, product) SELECT 'A', i FROM n`, pageRows)
	if err != nil {
		t.Fatal(err)
	}
	verifier, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(handler(db, verifier))
	defer server.Close()
	for finding := range service.Try(t.Context(), outbound.Endpoint{URL: server.URL, Secret: secret}, "A", "B", time.Minute) {
		if finding.Err != nil {
			t.Errorf("%s: %v", finding.Check, finding.Err)
		}
	}
}

func TestAWishThatIsGoneIsReported(t *testing.T) {
	db, c := newDatabase(t), call{MergeID: "m", Target: "B", SourceIDs: []string{"A"}}
	if _, err := fenced(t.Context(), db, c, apply); err != nil {
		t.Fatal(err)
	}
	if _, err := db.Exec(`DELETE FROM wishes WHERE product = 'lamp'`); err != nil {
		t.Fatal(err)
	}
	p, err := fenced(t.Context(), db, c, revert)
	if err != nil || !p.Done || p.Items != 1 || !slices.Equal(p.Unreversed, []count{{label, 1}}) {
		t.Fatalf("revert gave %+v, %v; want one wish returned and one unreversed", p, err)
	}
}
