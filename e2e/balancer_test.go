package e2e

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/apitest"
)

// noAnswer stands among the problem codes for a request that got none.
const noAnswer = "no answer"

// A balancer does what a careful caller would: it sends a request to one server after another until
// it gets an answer other than 503. It never repeats one that was answered, so a write that is
// acknowledged and then lost stays lost.
type balancer struct {
	apitest.Client

	mu       sync.Mutex
	servers  []apitest.Client
	turn     int
	answers  int
	setbacks map[string]int
}

func balance(t *testing.T, servers ...apitest.Client) *balancer {
	b := &balancer{Client: servers[0], servers: servers, setbacks: map[string]int{}}
	front := httptest.NewServer(b)
	t.Cleanup(front.Close)
	b.URL = front.URL
	return b
}

func (b *balancer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	for ; r.Context().Err() == nil; time.Sleep(25 * time.Millisecond) {
		if answer, err := b.next().Try(r.Method, r.RequestURI, string(body)); b.settles(answer, err) {
			maps.Copy(w.Header(), answer.Header)
			w.WriteHeader(answer.Status)
			_, _ = w.Write(answer.Body)
			return
		}
	}
}

func (b *balancer) next() apitest.Client {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.turn++
	return b.servers[b.turn%len(b.servers)]
}

func (b *balancer) settles(answer apitest.Response, err error) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case err != nil:
		b.setbacks[noAnswer]++
	case answer.Status == http.StatusServiceUnavailable && answer.Header.Get("Retry-After") != "":
		b.setbacks[answer.Code()]++
	default:
		b.answers++
		return true
	}
	return false
}

func (b *balancer) replace(i int, server apitest.Client) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.servers[i] = server
}

// awaitAnswers waits until some more requests have been answered.
func (b *balancer) awaitAnswers() {
	b.T.Helper()
	b.await("requests are answered", 60, func() int { return b.answers })
}

// awaitSetback waits until another request has had to be sent again for that reason.
func (b *balancer) awaitSetback(code string) {
	b.T.Helper()
	b.await("a request meets "+code, 1, func() int { return b.setbacks[code] })
}

func (b *balancer) await(what string, more int, counter func() int) {
	b.T.Helper()
	count := func() int {
		b.mu.Lock()
		defer b.mu.Unlock()
		return counter()
	}
	goal := count() + more
	eventually(b.T, what, func() bool { return count() >= goal || b.T.Failed() })
}
