package api_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/testdb"
)

// FuzzAPI sends any request to any route of the OpenAPI document. None may be answered with a 5xx or
// with broken JSON, background work may not fail, and the books must verify after each write.
//
//	go test ./internal/api -run '^$' -fuzz API -fuzzminimizetime 0
//
// The requests of one process share a database, so a failure may need those before it.
func FuzzAPI(f *testing.F) {
	location := testdb.SQLite
	if os.Getenv("ONEFOLD_TEST_SKIP_SQLITE") != "" {
		location = testdb.Postgres
	}
	w := apitest.NewWorld(f, location(f))
	chosen, routes := furnish(w), map[string]operation{}
	for _, o := range slices.SortedStableFunc(slices.Values(operations(w.Client)), endingsLast) {
		routes[o.ID] = o
		own, ok := seeds[o.ID]
		if !ok {
			own = plainSeeds
		}
		for _, s := range slices.Concat(oddSeeds, own) {
			f.Add(o.ID, s.parameters, s.query, s.body)
		}
	}
	f.Fuzz(func(t *testing.T, route, parameters, query, body string) {
		o, ok := routes[route]
		if !ok || len(parameters)+len(query) > 10_000 {
			return
		}
		w.T = t
		defer func() { w.T = f }()
		fill := strings.NewReplacer(append([]string{"$NEW", rand.Text(), "$NOW", w.Now().Format(time.RFC3339)}, chosen...)...).Replace
		if strings.Contains(body, "$VERSION") {
			body = strings.ReplaceAll(body, "$VERSION", fmt.Sprint(versionOf(w.Client, parameters)))
		}
		answer := w.Call(o.method, o.url(fill(parameters), fill(query)), fill(body))
		if answer.Status >= http.StatusInternalServerError {
			t.Fatalf("%s answered %d: %s", o, answer.Status, answer.Body)
		}
		if answer.Status != http.StatusNoContent && answer.Code() == "" && answer.Status >= http.StatusBadRequest {
			t.Fatalf("%s was refused without a code: %s", o, answer.Body)
		}
		if o.method != http.MethodGet && answer.Status < http.StatusBadRequest {
			w.Work()
			w.Verify()
		}
	})
}

// endingsLast orders routes so that a seed finds what it names still standing.
func endingsLast(a, b operation) int {
	rank := func(o operation) int {
		return slices.Index([]string{"confirmMerge", "decideReview", "undoMerge", "unlink", "revertBatch", "eraseLegacyAccount", "eraseAccount"}, o.ID)
	}
	return rank(a) - rank(b)
}

func (o operation) url(parameters, query string) string {
	path := pathParameter.ReplaceAllStringFunc(o.path, func(string) (next string) {
		next, parameters, _ = strings.Cut(parameters, "|")
		return strings.ReplaceAll(url.PathEscape(next), ".", "%2E")
	})
	return path + "?" + strings.NewReplacer("%3D", "=", "%26", "&").Replace(url.QueryEscape(query))
}

func versionOf(c apitest.Client, mergeID string) merge.Version {
	if !slices.Contains([]string{"open", "done", "proven"}, mergeID) {
		return 1
	}
	return c.Merge(mergeID).Version
}

// furnish gives the world something of every kind, and returns the words for what was random.
func furnish(w *apitest.World) []string {
	folder := w.T.TempDir()
	file := func(name, text string) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			w.T.Fatal(err)
		}
		return path
	}
	region, _ := contact.NewRegion("KR")
	in := linking.Import{System: "old", Region: "KR", Release: true}
	in.Legacy = linking.Export{Options: export.AccountOptions{Region: region},
		Path: file("legacy.csv", "id,email,name\nL1,a@x.example,Ada Lee\nL2,b@x.example,Al Roe\nL3,c@x.example,Cy Kim\nL4,,Di Poe\n")}
	in.Current = linking.Export{Options: export.AccountOptions{Region: region, AssumeVerified: true},
		Path: file("current.csv", "id,email,name\nA,a@x.example,Ada Lee\nB,b@x.example,Bo Day\n")}
	in.Orders = linking.OrderExport{Zone: time.UTC,
		Path: file("orders.csv", "order_id,account_id,ordered_at,status,total,currency,item\nX1,L1,2026-01-31,paid,900,KRW,Book\n")}
	if _, err := w.Links.Import(w.T.Context(), access.CommandLine, in); err != nil {
		w.T.Fatal(err)
	}
	w.Create("C", "D", "E", "F", "N")
	w.Apply("A", "order.paid", payment("o", 900, 90, "p"))
	w.Apply("A", "points.granted", JSON{"amount": 100})
	w.Apply("C", "login.added", login("p", "s"))
	w.Apply("E", "points.granted", JSON{"amount": 100})
	w.Post(JSON{"id": "held", "type": "points.granted", "account_id": "nobody", "data": JSON{"amount": 1}}).Expect(http.StatusAccepted)
	w.Complete("open", "E", "F")
	w.Apply("F", "points.spent", JSON{"amount": 60})
	w.Undo("open", nil)
	w.Complete("done", "A", "B")
	w.Call(http.MethodPut, "/v1/accounts/G", JSON{"email": "g@x.example", "email_verified": true}).Expect(http.StatusCreated)
	w.Call(http.MethodPost, "/v1/merges", JSON{"id": "asked", "source": "G", "target": "N"}).Expect(http.StatusCreated)
	w.Propose("proven", "C", "D")
	return []string{
		"$TOKEN", w.Preview("proven").PreviewToken,
		"$LINK", apitest.Get[JSON](w.Client, "/v1/legacy/old/accounts/L1")["link_key"].(string),
		"$CASE", string(apitest.All[linking.Review](w.Client, "/v1/reviews", 10)[0].ID),
		"$CURSOR", apitest.Get[JSON](w.Client, "/v1/accounts/A/points/entries?limit=1")["next_cursor"].(string),
	}
}
