package e2e

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/onefold/onefold/internal/participant/participanttest"
	"github.com/onefold/onefold/internal/rules/merge"
)

func TestAWorkerKilledInAParticipantsStepIsReplaced(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		var heard atomic.Int64
		receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { heard.Add(1) }))
		defer receiver.Close()
		notes, midway := participanttest.New(t), make(chan struct{})
		notes.Give("A", "a1", "a2", "a3")
		var once sync.Once
		notes.Behave(participanttest.Behaviour{After: func(r *http.Request, m participanttest.Message) int {
			if m.Type == "merge.apply" {
				once.Do(func() { close(midway); <-r.Context().Done() })
			}
			return 0
		}})
		api := s.serve("--workers", "0")
		s.must("participants", "add", "notes", "--url", notes.URL, "--secret", notes.Secret, "--timeout", "5m")
		s.must("webhooks", "add", "app", "--url", receiver.URL, "--types", "merge.completed")
		api.Create("A", "B")
		api.Reserve("m", "A", "B")

		first := s.start("worker")
		<-midway
		eventually(t, "the webhook is not behind", func() bool { return strings.Contains(s.must("webhooks", "list"), receiver.URL+"  0 ") })
		first.kill()
		s.must("worker", "--drain")
		if m := api.Merge("m"); m.State != merge.Completed || m.Steps[len(m.Steps)-1].Items != 3 || heard.Load() != 1 {
			t.Fatalf("the merge is %+v, and %d webhooks came", m, heard.Load())
		}
		notes.Give("A", "late")
		s.must("worker", "--drain")
		if got := notes.Items("B"); len(got) != 4 {
			t.Fatalf("B has %v after a drain, want the late note too", got)
		}
		s.verify()
	})
}

func TestConfiguringOutsideSystems(t *testing.T) {
	t.Parallel()
	s, notes := newSite(t, ""), participanttest.New(t)
	// These are refused by their text, before any connection.
	s.run("participants", "add", "notes", "--url", "http://notes.invalid").expect(2, "--private-network")
	s.run("participants", "add", "notes").expect(2, "--url alone")
	s.run("participants", "add", "no/slash", "--url", notes.URL).expect(2, "letters")
	s.run("participants", "add", "notes", "--url", notes.URL, "--secret", "short").expect(2, "--secret")
	s.run("participants", "remove", "notes").expect(2, "no participant")
	s.run("webhooks", "add", "app", "--url", notes.URL, "--types", "account.deleted").expect(2, "account.merged")
	s.run("payments", "add", "stripe", "--secret", "whsec_x", "--rate", "USD=lots").expect(2, "--rate")

	secret := s.must("participants", "add", "notes", "--url", notes.URL+"/hidden-path")
	if again := s.must("participants", "add", "notes", "--url", notes.URL+"/hidden-path"); again != secret || !strings.HasPrefix(secret, "whsec_") {
		t.Fatalf("the secret was %q, and then %q", secret, again)
	}
	s.must("payments", "add", "stripe", "--secret", "whsec_hidden", "--rate", "USD=1,KRW=0.01")
	shown := s.must("participants", "list") + s.must("payments", "list")
	if !strings.Contains(shown, notes.URL) || !strings.Contains(shown, "KRW=0.01,USD=1") || strings.Contains(shown, "hidden") {
		t.Fatalf("the lists show:\n%s", shown)
	}
	files, _ := filepath.Glob(s.db + "*")
	for _, file := range files {
		stored, err := os.ReadFile(file)
		if check(t, err); bytes.Contains(stored, []byte("hidden")) || bytes.Contains(stored, []byte("whsec_")) {
			t.Errorf("%s holds a secret in the clear", file)
		}
	}

	notes.Give("A", "a1")
	s.must("participants", "test", "A", "B", "--url", notes.URL, "--secret", notes.Secret)
	notes.Behave(participanttest.Behaviour{IgnoresLeases: true})
	s.run("participants", "test", "A", "B", "--url", notes.URL, "--secret", notes.Secret).expect(1, "failed")
}
