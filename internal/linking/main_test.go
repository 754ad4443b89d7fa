package linking_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/testdb"
)

type JSON = apitest.JSON

func TestMain(m *testing.M) { testdb.Main(m) }

// A world is a server, and the system that its imports and look-ups mean.
type world struct {
	*apitest.World
	system link.System
}

func each(t *testing.T, test func(w world)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) { test(world{apitest.NewWorld(t, location), "shop"}) })
}

func equal[T any](w world, what string, got, want T) {
	w.T.Helper()
	if !reflect.DeepEqual(got, want) {
		w.T.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// files holds an import's CSV. Unless one starts with a header, it gets the usual one, and short rows
// are filled up. Rows end with a semicolon or a line break.
type files struct{ legacy, current, orders string }

const (
	legacyHeader  = "id,email,name,birth_date,phone,login,status,merged_into"
	currentHeader = "id,email,name,birth_date,phone,login"
	orderHeader   = "order_id,account_id,ordered_at,status,total,currency,item"
)

func (w world) file(header, rows string) string {
	lines := strings.FieldsFunc(rows, func(r rune) bool { return r == ';' || r == '\n' })
	if first, _, _ := strings.Cut(header, ","); !strings.HasPrefix(rows, first+",") {
		lines = slices.Insert(lines, 0, header)
	}
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line) + strings.Repeat(",", strings.Count(lines[0], ",")-strings.Count(line, ","))
	}
	path := filepath.Join(w.T.TempDir(), "export.csv")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		w.T.Fatal(err)
	}
	return path
}

func (w world) try(f files, options ...func(*linking.Import)) (*linking.ImportReport, error) {
	region, _ := contact.NewRegion("KR")
	in := linking.Import{System: w.system, Region: "KR", Exports: linking.Exports{
		Legacy: linking.Export{Path: w.file(legacyHeader, f.legacy), Options: export.AccountOptions{Region: region}},
		Current: linking.Export{Path: w.file(currentHeader, f.current), Options: export.AccountOptions{
			Region: region, AssumeVerified: !strings.Contains(f.current, "_verified"),
		}},
	}}
	if f.orders != "" {
		in.Orders = linking.OrderExport{Path: w.file(orderHeader, f.orders), Zone: time.UTC}
	}
	for _, option := range options {
		option(&in)
	}
	return w.Links.Import(w.T.Context(), access.CommandLine, in)
}

func (w world) stage(f files, options ...func(*linking.Import)) *linking.ImportReport {
	w.T.Helper()
	report, err := w.try(f, options...)
	if err != nil {
		w.T.Fatal(err)
	}
	return report
}

func released(in *linking.Import) { in.Release = true }
func dryRun(in *linking.Import)   { in.DryRun = true }

func (w world) release(f files) *linking.ImportReport {
	w.T.Helper()
	return w.stage(f, released)
}

func (w world) legacyPath(legacyID string) string {
	return "/v1/legacy/" + string(w.system) + "/accounts/" + url.PathEscape(legacyID)
}

func (w world) legacy(legacyID string) linking.LegacyAccount {
	w.T.Helper()
	return apitest.Get[linking.LegacyAccount](w.Client, w.legacyPath(legacyID))
}

// expect takes "L1 linked C1" or "L2 review name_differs": an outcome, then perhaps its account or reason.
func (w world) expect(outcomes ...string) {
	w.T.Helper()
	for _, outcome := range outcomes {
		want := strings.Fields(outcome)
		a := w.legacy(want[0])
		got := []string{want[0], string(a.Outcome), string(a.Reason)}
		if a.AccountID != "" {
			got[2] = string(a.AccountID)
		}
		equal(w, "outcome", got[:len(want)], want)
		equal(w, want[0]+" has a key", a.LinkKey != "", a.AccountID != "")
	}
}

func (w world) orders(path string) string {
	w.T.Helper()
	var ids []string
	for _, order := range apitest.All[linking.LegacyOrder](w.Client, path+"/history", 2) {
		ids = append(ids, order.OrderID)
	}
	return strings.Join(ids, " ")
}

func (w world) sees(account, orders string) {
	w.T.Helper()
	equal(w, "the history of "+account, w.orders(apitest.AccountPath(account)), orders)
}

func (w world) put(account string, profile JSON) {
	w.T.Helper()
	if r := w.Call(http.MethodPut, apitest.AccountPath(account), profile); r.Status != http.StatusCreated {
		r.Expect(http.StatusOK)
	}
}

func verified(email, name string) JSON {
	return JSON{"email": email, "email_verified": true, "name": name}
}

func (w world) reviews() []linking.Review {
	w.T.Helper()
	return apitest.All[linking.Review](w.Client, "/v1/reviews", 3)
}

func (w world) decide(legacyID string, account any) apitest.Response {
	w.T.Helper()
	return w.Call(http.MethodPost, "/v1/reviews/"+string(w.legacy(legacyID).ReviewID)+"/decision", JSON{"account_id": account, "reason": "by phone"})
}

func linkPath(key link.Key) string { return "/v1/links/" + string(key) }

// ada is one customer on both sides, with two orders.
var ada = files{"L1,ada@x.example,Ada Byron", "C1,ada@x.example,Ada Byron", "O1,L1,2024-01-01;O2,L1,2025-01-01"}
