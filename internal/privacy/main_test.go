package privacy_test

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/privacy"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

type JSON = apitest.JSON

const year = 366 * 24 * time.Hour

type world struct {
	*apitest.World
	location string
}

func each(t *testing.T, test func(w world)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) { test(world{apitest.NewWorld(t, location), location}) })
}

func equal[T any](w world, what string, got, want T) {
	w.T.Helper()
	if !reflect.DeepEqual(got, want) {
		w.T.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// files is an import's rows, each ended by a semicolon.
type files struct{ legacy, current, orders string }

func (w world) release(system link.System, f files) *linking.ImportReport {
	w.T.Helper()
	file := func(rows string) string {
		path := filepath.Join(w.T.TempDir(), "export.csv")
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(rows, ";", "\n")), 0o600); err != nil {
			w.T.Fatal(err)
		}
		return path
	}
	region, _ := contact.NewRegion("KR")
	in := linking.Import{System: system, Region: "KR", Release: true, Exports: linking.Exports{
		Legacy:  linking.Export{Path: file("id,email,name,merged_into;" + f.legacy), Options: export.AccountOptions{Region: region}},
		Current: linking.Export{Path: file("id,email,name;" + f.current), Options: export.AccountOptions{Region: region, AssumeVerified: true}},
	}, Orders: linking.OrderExport{Path: file("order_id,account_id,status,total,currency,item,recipient;" + f.orders), Zone: time.UTC}}
	report, err := w.Links.Import(w.T.Context(), access.CommandLine, in)
	if err != nil {
		w.T.Fatal(err)
	}
	return report
}

func legacyPath(legacyID string) string { return "/v1/legacy/shop/accounts/" + legacyID }

func (w world) legacy(legacyID string) linking.LegacyAccount {
	w.T.Helper()
	return apitest.Get[linking.LegacyAccount](w.Client, legacyPath(legacyID))
}

func erase(c apitest.Client, path string) apitest.Response {
	c.T.Helper()
	return c.Call(http.MethodPost, path+"/erase", JSON{"reason": "request 4711"})
}

func (w world) erase(path string) privacy.Erasure {
	w.T.Helper()
	return apitest.Read[privacy.Erasure](erase(w.Client, path).Expect(http.StatusOK))
}

// opened decrypts all that is stored, as one who holds the key file could. It returns the ciphertexts
// that hold the text in any case of letters, by column.
func (w world) opened(text string) map[string][][]byte {
	w.T.Helper()
	found, err := ledger.Read(w.T.Context(), w.Ledger, func(tx *ledger.Tx) (map[string][][]byte, error) {
		found := map[string][][]byte{}
		for _, column := range store.SealedColumns() {
			for _, value := range column.Stale(tx.Tx, 0, nil, 10_000) {
				plain, err := tx.Vault.Open(column.Purpose, value.Row, value.Sealed)
				if err != nil {
					return nil, err
				}
				if bytes.Contains(bytes.ToLower(plain), []byte(text)) {
					found[column.Name] = append(found[column.Name], value.Sealed)
				}
			}
		}
		return found, nil
	})
	if err != nil {
		w.T.Fatal(err)
	}
	return found
}

func (w world) count(rows string) int64 {
	w.T.Helper()
	count, err := ledger.Read(w.T.Context(), w.Ledger, func(tx *ledger.Tx) (count int64, _ error) {
		tx.Select("SELECT count(*) FROM "+rows, nil, []any{&count}, func() {})
		return count, nil
	})
	if err != nil {
		w.T.Fatal(err)
	}
	return count
}
