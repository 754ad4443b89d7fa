package api_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/merging"
)

func TestMergesAndTheAuditLogAreListedNewestFirstAndFiltered(t *testing.T) {
	each(t, func(w world) {
		w.Complete("z", "A", "B")
		w.Pass(time.Hour)
		noon := w.Now().Format(time.RFC3339Nano)
		for _, name := range []string{"b 1", "y", "a"} {
			w.As("support").Call(http.MethodPost, "/v1/merges", JSON{"id": name, "source": "C", "target": "B"}).Expect(http.StatusCreated)
		}

		name := func(m merging.Merge) string { return string(m.ID) }
		expectList(w, "/v1/merges", name, []string{"a", "y", "b 1", "z"})
		expectList(w, "/v1/merges?state=proposed", name, []string{"a", "y", "b 1"})
		expectList(w, "/v1/merges?state=completed", name, []string{"z"})
		expectList(w, "/v1/merges?state=stalled", name, nil)

		subject := func(r audit.Record) string { return r.Subject }
		const proposals = "/v1/audit?action=merge.propose"
		expectList(w, proposals, subject, []string{"z", "b 1", "y", "a"})
		expectList(w, proposals+"&order=newest", subject, []string{"a", "y", "b 1", "z"})
		expectList(w, proposals+"&order=newest&since="+noon, subject, []string{"a", "y", "b 1"})
		expectList(w, proposals+"&until="+noon, subject, []string{"z"})
		expectList(w, proposals+"&actor=admin+key", subject, []string{"z"})
		expectList(w, "/v1/audit?actor=support+key&subject=y", subject, []string{"y"})

		for _, path := range []string{"/v1/merges?cursor=eA", "/v1/audit?order=newest&cursor=eA", "/v1/audit?actor=%00"} {
			w.Call(http.MethodGet, path, nil).Refused(http.StatusUnprocessableEntity, "invalid_request")
		}
	})
}
