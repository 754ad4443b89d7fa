package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/testdb"
)

// inFlight starts an event whose body the server has asked for and not got. finish sends it.
func inFlight(t *testing.T, api server, event string) (finish func() (status int)) {
	body, sender := io.Pipe()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, api.URL+"/v1/events", body)
	check(t, err)
	request.Header = http.Header{"Authorization": {"Bearer " + api.Key}, "Expect": {"100-continue"}}
	answered := make(chan int, 1)
	go func() {
		defer close(answered)
		if answer, err := (&http.Transport{ExpectContinueTimeout: patience}).RoundTrip(request); err == nil {
			answered <- answer.StatusCode
			_ = answer.Body.Close()
		}
	}()
	_, err = io.WriteString(sender, " ")
	check(t, err)
	return func() int {
		_, _ = io.WriteString(sender, event) // if it fails, there is no status either
		_ = sender.Close()
		return <-answered
	}
}

const grantToA = `{"id":"e","type":"points.granted","account_id":"a","data":{"amount":5}}`

func TestAStoppingServerTurnsUnreadyAndFinishesItsRequests(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	api := s.serve("--config", s.write("onefold.yaml", "serve:\n  shutdown-delay: 3s\n  log-level: debug\n"))
	api.Create("a")
	api.Call(http.MethodGet, "/readyz", nil).Expect(http.StatusOK)
	finish := inFlight(t, api, grantToA)

	api.signal(syscall.SIGTERM)
	eventually(t, "the server is unready", func() bool { return api.Call(http.MethodGet, "/readyz", nil).Status != http.StatusOK })
	eventually(t, "it takes no more connections", func() bool {
		_, err := api.Try(http.MethodGet, "/healthz", nil)
		return err != nil
	})
	want(t, "the request in flight", finish(), http.StatusOK)

	log := api.wait().expect(0, `"route":"POST /v1/events","status":200`, "onefold has stopped").stderr
	for line := range strings.Lines(log) {
		var fields apitest.JSON
		if json.Unmarshal([]byte(line), &fields) != nil || (fields["msg"] == "request") != (fields["request_id"] != nil) || fields["level"] == "ERROR" {
			t.Errorf("logged %s", line)
		}
	}
	want(t, "the balance", s.serve().Balance("a"), 5)
}

func TestARequestThatNeverEndsCannotKeepAServerUp(t *testing.T) {
	t.Parallel()
	api := newSite(t, "").serve("--shutdown-timeout", "50ms")
	finish := inFlight(t, api, grantToA)
	api.stop().expect(1, "cut off after 50ms")
	want(t, "its status", finish(), 0)
}

func TestReadinessAsksTheDatabaseAndHealthDoesNot(t *testing.T) {
	t.Parallel()
	database, location := testdb.Private(t, testdb.Options{Durable: true})
	s := newSite(t, location)
	both := []server{s.serve("--workers", "0"), s.await(s.start("worker", "--metrics-listen", "127.0.0.1:0"))}
	for _, p := range both {
		p.Call(http.MethodGet, "/readyz", nil).Expect(http.StatusOK)
		if text := string(p.Call(http.MethodGet, "/metrics", nil).Expect(http.StatusOK).Body); !strings.Contains(text, "\nonefold_stalled_merges 0\n") {
			t.Errorf("the metrics are %s", text)
		}
	}
	both[1].Call(http.MethodGet, "/v1/merges", nil).Refused(http.StatusNotFound, "not_found")

	database.Kill()
	for _, p := range both {
		p.Call(http.MethodGet, "/healthz", nil).Expect(http.StatusOK)
		p.Call(http.MethodGet, "/metrics", nil).Refused(http.StatusServiceUnavailable, "unavailable")
		unready := p.Call(http.MethodGet, "/readyz", nil).Refused(http.StatusServiceUnavailable, "unavailable")
		named := fmt.Sprintf(`"request_id":%q`, unready.Header.Get("X-Request-Id"))
		want(t, "the problem names the request", strings.Contains(string(unready.Body), named), true)
		eventually(t, "the cause and the outcome are logged under it", func() bool { return strings.Count(p.stderr.String(), named) == 2 })
	}
	check(t, database.Restart())
	for _, p := range both {
		eventually(t, "it is ready again", func() bool { return p.Call(http.MethodGet, "/readyz", nil).Status == http.StatusOK })
		p.stop().expect(0)
	}
}
