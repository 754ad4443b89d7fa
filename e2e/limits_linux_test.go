package e2e

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/onefold/onefold/internal/apitest"
)

// capMemory makes the process crash if it ever maps more than so much memory.
func (p *process) capMemory(mebibytes uint64) {
	check(p.t, unix.Prlimit(p.command.Process.Pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: mebibytes << 20, Max: mebibytes << 20}, nil))
}

// stream sends a request as it is written, for as long as the server reads, and returns the answer's
// status, and its Retry-After and body as text. The status is 0 if the server hung up first.
func stream(t *testing.T, api server, head string, body io.Reader) (status int, text string) {
	conn, err := net.Dial("tcp", strings.TrimPrefix(api.URL, "http://"))
	if err != nil {
		t.Error(err)
		return 0, ""
	}
	defer conn.Close()
	line, headers, _ := strings.Cut(head, "\r\n")
	head = fmt.Sprintf("%s HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\n%s\r\n\r\n", line, api.Key, headers)
	go func() { _, _ = io.Copy(conn, io.MultiReader(strings.NewReader(head), body)) }()
	answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return 0, err.Error()
	}
	defer answer.Body.Close()
	read, _ := io.ReadAll(answer.Body)
	return answer.StatusCode, "Retry-After: " + answer.Header.Get("Retry-After") + "\n" + string(read)
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(into []byte) (int, error) {
	n := copy(into, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func chunks() io.Reader { return &endless{text: "8000\r\n" + strings.Repeat(" ", 0x8000) + "\r\n"} }

const chunked = "\r\nTransfer-Encoding: chunked"

func TestEachLimitIsRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	api := s.serve()
	api.capMemory(512)
	api.Create("a")

	const order = `{"id":"e","type":"order.paid","account_id":"a","data":{"products":[`
	for _, c := range []struct {
		path, body string
		status     int
		want       string
	}{
		{"/v1/merges", strings.Repeat("[", 1<<20), 400, "nested more than 32 deep"},
		{"/v1/events", strings.Repeat(`{"data":`, 100_000), 422, "nested more than 32 deep"},
		{"/v1/merges", "[" + strings.Repeat("{},", 300_000) + "{}]", 400, "more than 10000 names, values and brackets"},
		{"/v1/events", order + strings.Repeat(`"",`, 300_000) + `""]}}`, 422, "more than 10000 names, values and brackets"},
		{"/v1/events/batch", `{"events":[` + strings.Repeat("0,", 4_000_000) + "0]}", 422, "more than 1000 items"},
		{"/v1/events/batch", `{"events":[` + order + strings.Repeat(`"",`, 2_000_000) + `""]}}]}`, 200, `"status":413`},
		{"/v1/events/batch", `{"events":[` + strings.Repeat("[", 4_000_000), 422, "not JSON"},
	} {
		if got := api.Call(http.MethodPost, c.path, c.body).Expect(c.status).Body; !bytes.Contains(got, []byte(c.want)) {
			t.Errorf("%.40s to %s answered %s", c.body, c.path, got)
		}
	}

	for _, c := range []struct {
		head   string
		body   io.Reader
		status int
	}{
		{"POST /v1/events\r\nContent-Length: 100000000000", strings.NewReader(""), 413},
		{"POST /v1/events" + chunked, chunks(), 413},
		{"POST /v1/events/batch" + chunked, chunks(), 413},
		{"POST /webhooks/stripe" + chunked, chunks(), 413},
		{"POST /v1/events" + chunked, strings.NewReader("not a chunk\r\n"), 422},
		{"GET /healthz\r\nCookie: " + strings.Repeat("x", 100_000), strings.NewReader(""), 431},
		{"GET /" + strings.Repeat("x", 100_000) + "\r\nAccept: */*", strings.NewReader(""), 431},
	} {
		if status, text := stream(t, api, c.head, c.body); status != c.status {
			t.Errorf("%.50q answered %d, want %d: %s", c.head, status, c.status, text)
		}
	}

	// Together these would take more than the cap.
	var flood sync.WaitGroup
	for range 100 {
		flood.Go(func() {
			status, text := stream(t, api, "POST /v1/events/batch"+chunked, chunks())
			if status != 0 && status != 413 && (status != 503 || !strings.HasPrefix(text, "Retry-After: 1\n")) {
				t.Errorf("one of a flood answered %d: %s", status, text)
			}
		})
	}
	flood.Wait()
	api.Apply("a", "points.granted", apitest.JSON{"amount": 1})
	want(t, "the balance", api.Balance("a"), 1)
	api.stop().expect(0)
}

func TestUnfinishedBodiesWithoutAKeyTakeNothingFromTheAPI(t *testing.T) {
	t.Parallel()
	api := newSite(t, "").serve()
	for range 16 {
		conn, err := net.Dial("tcp", strings.TrimPrefix(api.URL, "http://"))
		check(t, err)
		defer conn.Close()
		fmt.Fprint(conn, "POST /webhooks/x HTTP/1.1\r\nHost: test\r\nContent-Length: 8000000\r\nExpect: 100-continue\r\n\r\n")
		line, err := bufio.NewReader(conn).ReadString('\n')
		check(t, err)
		want(t, "the answer", line, "HTTP/1.1 100 Continue\r\n")
		_, _ = io.CopyN(conn, &endless{text: strings.Repeat(" ", 1<<16)}, 4<<20) // the server may refuse it midway
	}
	api.Call(http.MethodPost, "/v1/events/batch", `{"events":[]}`+strings.Repeat(" ", 7<<20)).Expect(http.StatusOK)
}

func TestALongLineIsRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	packed := func(text string) string {
		var out strings.Builder
		w := gzip.NewWriter(&out)
		_, _ = io.WriteString(w, text)
		check(t, w.Close())
		return out.String()
	}
	gibibyte := s.write("long.csv.gz", packed("id,email\n1,")+strings.Repeat(packed(strings.Repeat("x", 1<<20)), 1024))
	p := s.start("match", gibibyte, s.write("current.csv", "id,email\n"), "--out", "decisions.csv")
	p.capMemory(256)
	p.wait().expect(2, "long.csv.gz:2", "longer than 1 MiB")
}

func TestEachKeyHasItsOwnRate(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	api := s.serve("--rate-limit", "2")
	other := api.Client
	other.Key = s.key("service")
	var answer apitest.Response
	eventually(t, "the key is refused", func() bool {
		answer = api.Call(http.MethodGet, "/v1/merges", nil)
		return answer.Status != http.StatusOK
	})
	want(t, "Retry-After", answer.Refused(http.StatusTooManyRequests, "rate_limited").Header.Get("Retry-After"), "1")
	other.Call(http.MethodGet, "/v1/merges", nil).Expect(http.StatusOK)
	api.Call(http.MethodGet, "/metrics", nil).Expect(http.StatusOK)
	eventually(t, "it is served again", func() bool { return api.Call(http.MethodGet, "/v1/merges", nil).Status == http.StatusOK })
}
