package webhook_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/webhook"
	"github.com/onefold/onefold/internal/worker"
)

// A receiver checks signatures, and refuses the change numbered refuse.
type receiver struct {
	mu       sync.Mutex
	refuse   int64
	accepted []int64
	ids      map[string]int
}

func newReceiver(w *apitest.World, name string, fromStart bool, types ...feed.Type) *receiver {
	r, secret := &receiver{ids: map[string]int{}}, outbound.NewSecret()
	verifier, _ := standardwebhooks.NewWebhook(secret)
	server := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		var m outbound.Message[ledger.Change]
		body, _ := io.ReadAll(request.Body)
		if verifier.Verify(body, request.Header) != nil || json.Unmarshal(body, &m) != nil || m.Type != string(m.Data.Type) {
			w.T.Errorf("a webhook is unsigned or malformed: %s", body)
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.ids[request.Header.Get("webhook-id")]++; m.Data.Seq == r.refuse {
			answer.WriteHeader(http.StatusBadGateway)
			return
		}
		r.accepted = append(r.accepted, m.Data.Seq)
	}))
	w.T.Cleanup(server.Close)
	to := webhook.Webhook{Endpoint: outbound.Endpoint{URL: server.URL, Secret: secret}, Types: types}
	if _, err := webhook.Add(w.T.Context(), w.Ledger, access.CommandLine, name, to, fromStart); err != nil {
		w.T.Fatal(err)
	}
	return r
}

func (r *receiver) refusing(seq int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.refuse = seq
}

func (r *receiver) expect(t *testing.T, want ...int64) {
	t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.accepted, want) || len(r.ids) > len(want)+1 {
		t.Fatalf("the receiver accepted %v under the IDs %v, want %v", r.accepted, r.ids, want)
	}
}

func TestAFailingWebhookKeepsItsOrderAndDelaysNoOther(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *apitest.World) {
		w.Create("A", "B")
		flaky, sessions := newReceiver(w, "flaky", false), newReceiver(w, "sessions", false, feed.SessionsRevoked)
		flaky.refusing(2)
		w.Complete("m", "A", "B")
		w.Work() // too soon for a retry
		for range 3 {
			w.Pass(time.Hour)
			w.Work()
		}
		flaky.expect(t, 1)
		sessions.expect(t, 2)
		list, err := webhook.List(t.Context(), w.Ledger, access.CommandLine)
		if err != nil || list[0].Behind != 2 || list[0].Failures != 4 || !strings.Contains(list[0].Error, "502") || list[1].Behind != 0 {
			t.Fatalf("the list is %+v, %v", list, err)
		}

		moved, late, replay := newReceiver(w, "flaky", false), newReceiver(w, "late", false), newReceiver(w, "replay", true)
		if err := webhook.Remove(t.Context(), w.Ledger, access.CommandLine, "sessions"); err != nil {
			t.Fatal(err)
		}
		w.Undo("m", nil)
		moved.expect(t, 2, 3, 4, 5, 6, 7)
		late.expect(t, 4, 5, 6, 7)
		replay.expect(t, 1, 2, 3, 4, 5, 6, 7)
		sessions.expect(t, 2)
	})
}

func TestSeveralWorkersSendEachChangeOnceInOrder(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *apitest.World) {
		r := newReceiver(w, "app", false)
		var want []int64
		for round := range 5 {
			for i := range 8 {
				if err := announce(w, fmt.Sprint(round, i), nil); err != nil {
					t.Fatal(err)
				}
				want = append(want, int64(len(want)+1))
			}
			var workers sync.WaitGroup
			for range 3 {
				workers.Go(func() {
					if _, err := worker.New(w.App).CallOutside(t.Context()); err != nil {
						t.Error(err)
					}
				})
			}
			workers.Wait()
		}
		w.Work()
		r.expect(t, want...)
	})
}
