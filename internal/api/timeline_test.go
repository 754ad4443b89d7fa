package api_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/store"
)

func (w world) timeline(account id.Account, want ...string) {
	w.T.Helper()
	for _, limit := range []int{1, 2, 100} {
		var got []string
		for at := (ledger.PageAt{Limit: limit}); got == nil || at.After != ""; {
			page, err := w.Ledger.Timeline(w.T.Context(), access.CommandLine, account, at)
			if err != nil || len(page.Items) == 0 {
				w.T.Fatalf("a page of %s's timeline is %v, with error %v", account, page, err)
			}
			for _, e := range page.Items {
				got = append(got, fmt.Sprint(e.ID, " ", e.Status, " ", e.AppliedTo))
			}
			at.After = page.Next
		}
		if !slices.Equal(got, want) {
			w.T.Errorf("in pages of %d, %s's timeline is %q, want %q", limit, account, got, want)
		}
	}
}

func TestATimelineFollowsMergesAndReroutes(t *testing.T) {
	each(t, func(w world) {
		send := func(name, account, eventType string) {
			w.Post(JSON{"id": name, "type": eventType, "account_id": account, "data": JSON{"amount": 1}})
		}
		for _, name := range []string{"x1", "x2", "x3"} {
			send(name, "X", "points.granted")
		}
		send("a1", "A", "points.spent")
		send("b1", "B", "points.granted")
		send("a2", "A", "points.granted")
		w.Reserve("m", "A", "B")
		send("b2", "B", "points.granted")
		w.timeline("A", "b2 held ", "a2 applied A", "b1 applied B", "a1 refused ")
		w.Work()
		send("a3", "A", "points.granted")
		send("a3", "A", "points.granted")
		w.timeline("B", "a3 applied B", "b2 applied B", "a2 applied A", "b1 applied B", "a1 refused ")
		w.Undo("m", nil)
		w.timeline("B", "b2 applied B", "b1 applied B")

		for _, name := range []string{"x2", "x3"} {
			w.Call(http.MethodPost, "/v1/events/"+name+"/reroute", JSON{"account_id": "C", "reason": "a typo"}).Expect(http.StatusOK)
		}
		w.Create("X")
		w.timeline("X", "x1 applied X")
		w.timeline("C", "x3 applied C", "x2 applied C")

		_, err := w.Ledger.Timeline(w.T.Context(), access.CommandLine, "C", ledger.PageAt{After: `["b1"]`, Limit: 1})
		equal(w, "whether another account's cursor is refused", errors.Is(err, store.ErrBadCursor), true)
	})
}
