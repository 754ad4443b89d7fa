package linking_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
)

func TestOrdersKeepTheirLinesAndTakeNotesAndNewStatuses(t *testing.T) {
	each(t, func(w world) {
		report := w.release(files{ada.legacy + ",,010-2000-0001;L2", ada.current,
			orderHeader + ",size,carrier;#1/a,L1,2024-01-01,paid,12.50,USD,Hat,S,DHL;O2,L2,,,1,USD;#1/a,,,,,,Scarf,L,DHL"})
		equal(w, "the totals", fmt.Sprint(report.Orders.Rows, report.Orders.New, report.Orders.Sums), "3 2 map[USD:1350]")
		notes := linkPath(w.legacy("L1").LinkKey) + "/orders/%231%2Fa/notes"
		for range 2 {
			w.Call(http.MethodPost, notes, JSON{"id": "r1", "kind": "return", "text": "too small"}).Expect(http.StatusCreated)
		}
		w.Call(http.MethodPost, notes, JSON{"id": "r1", "kind": "note", "text": "other"}).Refused(http.StatusConflict, "note_conflict")
		w.Call(http.MethodPost, linkPath(w.legacy("L1").LinkKey)+"/orders/O2/notes", JSON{"id": "r2", "kind": "note", "text": "x"}).Expect(http.StatusNotFound)

		w.stage(files{orders: "order_id,account_id,status;#1/a,L1,returned"})
		o := apitest.All[linking.LegacyOrder](w.Client, "/v1/accounts/C1/history", 5)[0]
		equal(w, "the order", fmt.Sprint(o.Status, " ", *o.Total, o.Columns, len(o.Notes), o.OrderedAt.Year()), "returned 1250 map[carrier:DHL size:S] 1 2024")
		equal(w, "its lines", o.Items, []linking.LegacyItem{{Name: "Hat"}, {Name: "Scarf", Columns: map[string]string{"size": "L"}}})

		for query, want := range map[string]string{
			"ADA@x.example": "1 1 0", "+82 10 2000 0001": "1 0 0", "L1": "1 0 0", "#1/a": "1 0 1", "C1": "0 1 0", string(o.LinkKey): "1 0 0", "ada": "0 0 0",
		} {
			found := apitest.Read[linking.Found](w.Call(http.MethodPost, "/v1/legacy/search", JSON{"query": query}).Expect(http.StatusOK))
			equal(w, "a search for "+query, fmt.Sprint(len(found.LegacyAccounts), len(found.Accounts), len(found.Orders)), want)
		}
	})
}

func TestManyOrdersPassThroughTheSpool(t *testing.T) {
	each(t, func(w world) {
		const orders = 3000
		var rows strings.Builder
		for _, item := range []string{"first", "second"} {
			for i := range orders {
				fmt.Fprintf(&rows, "O%d,L1,2024-01-01,,2,KRW,%s%s;", i, item, strings.Repeat(".", 1000))
			}
		}
		totals := w.release(files{ada.legacy, ada.current, rows.String()}).Orders
		equal(w, "the totals", fmt.Sprint(totals.Rows, totals.New, totals.Sums), "6000 3000 map[KRW:6000]")
		seen := map[string]bool{}
		for _, o := range apitest.All[linking.LegacyOrder](w.Client, "/v1/accounts/C1/history", 1000) {
			seen[o.OrderID] = len(o.Items) == 2 && strings.HasPrefix(o.Items[0].Name, "first")
		}
		equal(w, "all are there, with their lines in order", len(seen) == orders && !slices.Contains(slices.Collect(maps.Values(seen)), false), true)
	})
}

var couple = files{
	"LA,a@x.example,Al Fox;LB,b@x.example,Al Fox;LN,,Al Fox,,010-2000-0001;LM", "A,a@x.example,Al Fox;B,b@x.example,Al Fox",
	"OA,LA,2023-01-01;OB,LB,2024-01-01;OM,LM,2025-01-01",
}

func TestLinksFollowAMergeAndItsUndo(t *testing.T) {
	each(t, func(w world) {
		w.release(couple)
		key := w.legacy("LA").LinkKey
		w.Propose("m", "A", "B")
		equal(w, "the preview's links", w.Preview("m").Links, 2)
		w.Confirm("m", w.Preview("m")).Expect(http.StatusAccepted)
		w.sees("B", "OB OA")
		w.Work()
		w.sees("A", "OB OA")
		w.expect("LA linked B")
		equal(w, "the history by key", w.orders(linkPath(key)), "OA")

		w.Call(http.MethodPost, w.legacyPath("LM")+"/link", JSON{"account_id": "A", "reason": "receipt"}).Expect(http.StatusOK)
		made := w.legacy("LM").LinkKey
		w.sees("B", "OM OB OA")
		equal(w, "the undo preview's links", apitest.Get[merging.UndoPreview](w.Client, "/v1/merges/m/undo-preview").Links, 1)
		moved := map[string]int64{}
		for _, step := range w.Undo("m", nil).Steps {
			moved[string(step.Name)] = step.Items
		}
		equal(w, "the steps", []int64{moved["links"], moved["undo_links"]}, []int64{1, 1})
		w.put("B", JSON{})
		w.sees("A", "OA")
		w.sees("B", "OB")
		w.expect("LA linked A", "LB linked B", "LM review made_while_merged")
		w.Call(http.MethodGet, linkPath(made)+"/history", nil).Expect(http.StatusNotFound)
		equal(w, "the candidates", fmt.Sprint(w.reviews()[0].Candidates), "[A B]")
		w.Verify()
		w.decide("LM", "A").Expect(http.StatusOK)
		w.sees("A", "OM OA")
	})
}

func TestLinksLeftBehindAreOutOfUseUntilTheUndo(t *testing.T) {
	each(t, func(w world) {
		w.release(couple)
		key := w.legacy("LA").LinkKey
		w.Propose("m", "A", "B")
		w.Call(http.MethodPut, "/v1/merges/m/choices", JSON{"leave_behind": []string{"links"}}).Expect(http.StatusOK)
		equal(w, "the preview's links", w.Preview("m").Links, 1)
		w.Confirm("m", w.Preview("m")).Expect(http.StatusAccepted)
		w.sees("B", "OB")
		w.Work()
		w.put("A", JSON{})
		w.sees("A", "OB")
		equal(w, "left behind", w.legacy("LA").LeftBehind, true)
		w.Call(http.MethodGet, linkPath(key)+"/history", nil).Expect(http.StatusNotFound)
		w.Undo("m", nil)
		equal(w, "the history by key", w.orders(linkPath(key)), "OA")
	})
}
