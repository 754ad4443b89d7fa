package e2e

import (
	"net/http"
	"strings"
	"testing"
	"unicode"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/merge"
)

// shown runs a command that must succeed, and print nothing that a terminal would obey.
func (s *site) shown(args ...string) string {
	s.t.Helper()
	out := s.must(args...)
	if strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
		s.t.Fatalf("onefold %q printed %q", args, out)
	}
	return out
}

// linesOf runs a command with --json, and expects so many items.
func linesOf[T any](s *site, count int, args ...string) []T {
	s.t.Helper()
	var items []T
	for line := range strings.Lines(s.shown(append(args, "--json")...)) {
		var item T
		check(s.t, json.Unmarshal([]byte(line), &item))
		items = append(items, item)
	}
	if len(items) != count {
		s.t.Fatalf("onefold %q printed %v, want %d items", args, items, count)
	}
	return items
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, want %v", what, got, wanted)
	}
}

func TestAnOperatorUndoesAndReconcilesFromTheCommandLine(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		const a, m = "a\x1b[2J\t\u009b\u202e\n하늘", "m\x1b]0;x\a"
		api := s.serve("--workers", "0")
		api.Create(a, "b")
		api.Apply(a, "points.granted", apitest.JSON{"amount": 100})
		api.Reserve(m, a, "b")
		want(t, "both sides' balance", linesOf[ledger.Overview](s, 1, "accounts", "show", a)[0].Points[0].Balance, 100)
		s.must("worker", "--drain")
		api.Apply("b", "points.spent", apitest.JSON{"amount": 60})

		s.run("merges", "undo", m).expect(2, "--reason")
		s.run("merges", "undo", m, "--reason", "x", "--expected-version", "99").expect(1, "not 99")
		s.run("merges", "show", "\x1b[2J").expect(1, `"\x1b[2J" does not exist`)
		want(t, "the class", linesOf[merging.UndoPreview](s, 1, "merges", "undo", m, "--dry-run")[0].Class, merging.Reconcile)
		for range 2 {
			undone := linesOf[merging.Merge](s, 1, "merges", "undo", m, "--reason", "two\rpeople", "--correction-id", "c1")[0]
			want(t, "the state", undone.State, merge.Reverting)
		}
		s.must("worker", "--drain")
		want(t, "the open merge", linesOf[merging.Merge](s, 1, "merges", "list", "--state", "needs_reconciliation")[0].ID, m)
		for _, command := range [][]string{{"merges", "show", m}, {"merges", "items", m}, {"merges", "resume", m}, {"accounts", "events", a}, {"accounts", "show", a}} {
			if out := s.shown(command...); !strings.Contains(out, `\n하늘"`) {
				t.Errorf("%q printed %s", command, out)
			}
		}
		s.must("merges", "reconcile", m, "--resolution", "collect", "--reason", "agreed")
		want(t, "the source's balance", api.Balance(a), 100)
		want(t, "the target's balance", api.Balance("b"), -60)
		want(t, "frozen", linesOf[ledger.Overview](s, 1, "accounts", "freeze", "b", "--reason", "in debt")[0].Frozen, true)
		want(t, "frozen", linesOf[ledger.Overview](s, 1, "accounts", "unfreeze", "b", "--reason", "paid")[0].Frozen, false)

		records := linesOf[audit.Record](s, 2, "audit", "--actor", "command line", "--subject", m, "--since", "1h")
		want(t, "the notes", records[0].Note+"|"+records[1].Note, "collect: agreed|two\rpeople")
		linesOf[audit.Record](s, 0, "audit", "--until", "1d")
		s.shown("audit")
		s.run("audit", "--limit", "2").expect(0, "More follow the first 2")
		s.verify()
	})
}

func TestHoldsBatchesAndReviewsFromTheCommandLine(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.run("merges", "list").expect(2, "names no onefold database")
	s.must("import", s.write("legacy.csv", "id,email,name\nL1,a@x.example,Ada Lee\n"),
		s.write("current.csv", "id,email,email_verified,name\nc1,a@x.example,true,Bo Kim\n"), "--system", "old", "--release")
	want(t, "the batch", linesOf[linking.Batch](s, 1, "batches", "list")[0].System, linesOf[linking.Batch](s, 1, "batches", "show", "1")[0].System)
	review := string(linesOf[linking.Review](s, 1, "reviews", "list")[0].ID)
	want(t, "the candidate", linesOf[linking.Case](s, 1, "reviews", "show", review)[0].Current[0].Name, "Bo Kim")
	s.run("reviews", "decide", review, "--none", "--reason", " ").expect(2, "--reason is empty")
	want(t, "the case", linesOf[linking.Review](s, 1, "reviews", "decide", review, "--none", "--reason", "two people")[0].State, "decided")

	api := s.serve()
	api.Send("typo", "points.granted", apitest.JSON{"amount": 7}).Expect(http.StatusAccepted)
	fact := string(linesOf[ledger.HeldFact](s, 1, "holds", "list")[0].ID)
	want(t, "the fact", linesOf[ledger.Receipt](s, 1, "holds", "reroute", fact, "c1", "--reason", "mistyped")[0].AppliedTo, "c1")
	want(t, "a retry", linesOf[ledger.Receipt](s, 1, "holds", "retry", fact, "--reason", "again")[0].Replayed, true)
	linesOf[ledger.HeldFact](s, 0, "holds", "list")
	want(t, "the balance", api.Balance("c1"), 7)
}
