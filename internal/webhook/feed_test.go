package webhook_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/api"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func eachWorld(t *testing.T, test func(*testing.T, *apitest.World)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) { test(t, apitest.NewWorld(t, location)) })
}

func poll(w *apitest.World, cursor string) api.List[ledger.Change] {
	w.T.Helper()
	page := apitest.Get[api.List[ledger.Change]](w.Client, "/v1/changes?cursor="+cursor)
	if page.NextCursor == "" {
		w.T.Fatal("a page has no cursor to poll with")
	}
	return page
}

// announce commits one change in a transaction of its own.
func announce(w *apitest.World, key string, failure error) error {
	return w.Ledger.Commit(w.T.Context(), ledger.Op{Run: func(tx *ledger.Tx) error {
		tx.Announce(feed.OfLink(feed.Linked, "old", key, "A"))
		return failure
	}})[0]
}

func TestDownstreamHearsMergedAndThenUndone(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *apitest.World) {
		w.Create("A", "B")
		w.Apply("A", "points.granted", apitest.JSON{"amount": 5})
		start := poll(w, "")
		w.Complete("m", "A", "B")
		revokedAt := w.Account("A").SessionsValidAfter
		w.Undo("m", nil)

		page := poll(w, start.NextCursor)
		var types []feed.Type
		for _, c := range slices.Concat(start.Items, page.Items) {
			types = append(types, c.Type)
		}
		want := []feed.Type{feed.Merged, feed.SessionsRevoked, feed.Completed, feed.SessionsRevoked, feed.Undone, feed.SessionsRevoked, feed.SessionsRevoked}
		if !slices.Equal(types, want) {
			t.Fatalf("the feed has %v, want %v", types, want)
		}
		if c := page.Items[0]; c.MergeID != "m" || c.Source != "A" || c.Target != "B" || c.Generation != 2 {
			t.Errorf("the merge is announced as %+v", c)
		}
		if c := page.Items[1]; !slices.Equal(c.AccountIDs, []id.Account{"B", "A"}) || !c.SessionsValidAfter.Equal(revokedAt) {
			t.Errorf("the revocation is announced as %+v, want both IDs at %v", c, revokedAt)
		}
		if end := poll(w, page.NextCursor); len(end.Items) != 0 || end.NextCursor != page.NextCursor {
			t.Errorf("polling at the end gave %+v", end)
		}
		w.Call(http.MethodGet, "/v1/changes?cursor=OTk5", nil).Refused(http.StatusUnprocessableEntity, "invalid_request") // 999
		w.As(access.Auditor).Call(http.MethodGet, "/v1/changes", nil).Expect(http.StatusForbidden)
	})
}

func TestAReaderSkipsNothingUnderConcurrentCommits(t *testing.T) {
	const writers, each = 6, 20
	eachWorld(t, func(t *testing.T, w *apitest.World) {
		var writing sync.WaitGroup
		for writer := range writers {
			writing.Go(func() {
				for i := range each {
					_ = announce(w, "refused", errors.New("refused"))
					if err := announce(w, fmt.Sprint(writer, "-", i), nil); err != nil {
						t.Error(err)
					}
				}
			})
		}
		written := make(chan struct{})
		go func() { writing.Wait(); close(written) }()
		seen, cursor := map[string]bool{}, ""
		for last := false; ; {
			page := poll(w, cursor)
			for _, c := range page.Items {
				if seen[c.LinkKey] = true; c.Seq != int64(len(seen)) {
					t.Errorf("change %d came as number %d", c.Seq, len(seen))
				}
			}
			if cursor = page.NextCursor; last && len(page.Items) == 0 {
				break
			}
			select {
			case <-written:
				last = true
			default:
			}
		}
		if len(seen) != writers*each || seen["refused"] {
			t.Fatalf("the reader saw %d changes, want %d and none that was refused", len(seen), writers*each)
		}
	})
}
