package server_test

import (
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/testdb"
	"github.com/onefold/onefold/internal/webhook"
)

func TestMain(m *testing.M) { testdb.Main(m) }

// expectMetrics scrapes, checks the whole part of some series, and returns the text.
func expectMetrics(c apitest.Client, want map[string]int) string {
	c.T.Helper()
	text := string(c.Call(http.MethodGet, "/metrics", nil).Expect(http.StatusOK).Body)
	for name, value := range want {
		_, rest, _ := strings.Cut(text, "\nonefold_"+name+" ")
		number, _, _ := strings.Cut(rest, "\n")
		if got, err := strconv.ParseFloat(number, 64); err != nil || int(got) != value {
			c.T.Errorf("%s is %q, want %d", name, number, value)
		}
	}
	return text
}

func TestMetricsShowWhatWaitsAndFeedEveryAlert(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		w := apitest.NewWorld(t, location)
		expectMetrics(w.Client, map[string]int{
			"held_facts": 0, "oldest_hold_age_seconds": 0, "running_merges": 0, "stalled_merges": 0, "merge_wait_seconds": 0,
			"open_adjustments": 0, "outbox_changes": 0, "outbox_lag_seconds": 0, "unsent_messages": 0,
		})
		w.Create("secret-a", "secret-b", "secret-c", "secret-d")
		w.Apply("secret-a", "points.granted", apitest.JSON{"amount": 100})
		w.Complete("secret-1", "secret-a", "secret-b")
		w.Apply("secret-b", "points.spent", apitest.JSON{"amount": 60})
		w.Undo("secret-1", nil)

		// No worker runs from here on, so nothing is sent to the webhook.
		hook := webhook.Webhook{Endpoint: outbound.Endpoint{URL: w.URL}}
		if _, err := webhook.Add(t.Context(), w.Ledger, access.CommandLine, "crm", hook, false); err != nil {
			t.Fatal(err)
		}
		before := len(changes(w))
		w.Send("secret-nobody", "points.granted", apitest.JSON{"amount": 1}).Expect(http.StatusAccepted)
		w.Pass(time.Minute)
		w.Reserve("secret-2", "secret-c", "secret-d")
		w.Send("secret-c", "points.granted", apitest.JSON{"amount": 1}).Expect(http.StatusAccepted)
		w.Call(http.MethodGet, "/secret", nil).Expect(http.StatusNotFound)
		w.Pass(time.Hour)
		text := expectMetrics(w.As(access.Auditor), map[string]int{
			"held_facts": 2, "parked_facts": 0, "oldest_hold_age_seconds": 3660, "running_merges": 1, "merge_wait_seconds": 3600,
			"open_adjustments": 1, "outbox_changes": len(changes(w)) - before, "outbox_lag_seconds": 3600,
			`http_requests_total{route="PUT /v1/accounts/{id}",status="201"}`: 4,
			`http_request_duration_seconds_count{route="POST /v1/events"}`:    4,
		})
		if strings.Contains(text, "secret") {
			t.Errorf("the metrics hold an ID or a path:\n%s", text)
		}

		setState(w, merge.Stalled)
		expectMetrics(w.Client, map[string]int{"running_merges": 0, "stalled_merges": 1})
		setState(w, merge.Reserved)

		alerts, err := os.ReadFile("../../deploy/alerts.yaml")
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range regexp.MustCompile(`onefold_\w+`).FindAllString(string(alerts), -1) {
			if !strings.Contains(text, "# TYPE "+name+" ") {
				t.Errorf("an alert uses %s, which is not a metric", name)
			}
		}
	})
}

func changes(w *apitest.World) []apitest.JSON {
	return apitest.Get[struct {
		Items []apitest.JSON `json:"items"`
	}](w.Client, "/v1/changes").Items
}

func setState(w *apitest.World, state merge.State) {
	err := w.Ledger.DB.Write(w.T.Context(), func(tx *store.Tx) error {
		tx.Exec("UPDATE merges SET state = $1 WHERE id = 'secret-2'", string(state))
		return nil
	})
	if err != nil {
		w.T.Fatal(err)
	}
}
