package participant_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/participant/participanttest"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/verify"
)

func TestUndoRevertsEveryStepThatWasAttemptedAndNoOther(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		first, last := participanttest.New(t), participanttest.New(t)
		w.add("billing", first, time.Minute)
		w.add("tickets", last, time.Minute)
		w.notes.Behave(behaviour{After: failing("merge.apply")})
		w.Reserve("m", "A", "B")
		w.exhaust()
		w.expectState("m", merge.Stalled)

		m := w.Undo("m", nil)
		w.expectState("m", merge.Reverted)
		w.expectNotes("A", "a1", "a2", "a3")
		if n := len(m.Steps); m.Steps[n-2].Name != "undo_participant:notes" || m.Steps[n-1].Name != "undo_participant:billing" {
			t.Fatalf("the steps are %+v, want the last participant reverted first", m.Steps)
		}
		if !slices.Equal(first.Worked(), []string{"merge.apply m", "merge.revert m"}) || len(last.Worked()) != 0 {
			t.Fatalf("billing got %v, and tickets %v", first.Worked(), last.Worked())
		}
	})
}

func TestWhatCannotBeReversedIsAnOpenAdjustment(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.Complete("m", "A", "B")
		w.notes.Give("C", "a2")
		m := w.Undo("m", nil)
		w.expectState("m", merge.NeedsReconciliation)
		w.expectNotes("A", "a1", "a3")
		if a := m.Adjustments; len(a) != 1 || a[0].Asset != "participant:notes:Notes" || a[0].Amount != 1 || a[0].State != "open" {
			t.Fatalf("the adjustments are %+v, want one note open", a)
		}
		w.Correct("m", "reconcile", apitest.JSON{"resolution": "write_off"}).Expect(http.StatusOK)
		w.expectState("m", merge.Reconciled)
	})
}

func TestAnEarlierMergeIsRevertedAfterALaterOneThatStalls(t *testing.T) {
	for name, c := range map[string]struct {
		source, target string
		takeover       bool
	}{
		"chain": {"B", "C", false}, "chain taken over": {"B", "C", true}, "same target taken over": {"C", "B", true},
	} {
		t.Run(name, func(t *testing.T) {
			eachWorld(t, func(t *testing.T, w world) {
				w.notes.Give("C", "c1")
				w.Apply("A", "points.granted", apitest.JSON{"amount": 100})
				w.Complete("m1", "A", "B")
				w.Complete("m2", c.source, c.target)
				w.notes.Behave(behaviour{Before: failing("merge.revert", "m2")})
				if c.takeover {
					w.Undo("m1", apitest.JSON{"victim": "A"})
				} else {
					w.Undo("m2", nil)
					w.Undo("m1", nil)
				}
				w.exhaust()
				w.expectState("m2", merge.Stalled)
				w.expectState("m1", merge.Reverting)
				w.Verify()
				// The victim has the account back, although the participant is down.
				w.Apply("A", "points.spent", apitest.JSON{"amount": 100})
				if pending, err := w.Worker.Runner.Pending(t.Context()); pending || err != nil {
					t.Fatalf("a drain would wait for ever (%v)", err)
				}

				w.notes.Behave(behaviour{})
				w.Call(http.MethodPost, apitest.MergePath("m2")+"/resume", nil).Expect(http.StatusAccepted)
				w.Work()
				w.expectState("m1", merge.Reverted)
				w.expectState("m2", merge.Reverted)
				if want := []string{"merge.apply m1", "merge.apply m2", "merge.revert m2", "merge.revert m1"}; !slices.Equal(w.notes.Worked(), want) {
					t.Fatalf("the calls were %v, want %v", w.notes.Worked(), want)
				}
				w.expectNotes("A", "a1", "a2", "a3")
				w.expectNotes("B", "b1")
				w.expectNotes("C", "c1")
				w.Complete("again", "A", "B")
				w.expectState("again", merge.Completed)
			})
		})
	}
}

func TestVerifyMissesNoLostChangeOrSweep(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.Complete("m", "A", "B")
		for table, check := range map[string]string{"changes": "changes", "sweeps": "participants"} {
			exec := func(statements ...string) {
				err := w.Ledger.DB.Write(t.Context(), func(tx *store.Tx) error {
					for _, sql := range statements {
						tx.Exec(sql)
					}
					return nil
				})
				if err != nil {
					t.Fatal(err)
				}
			}
			exec("CREATE TABLE saved AS SELECT * FROM "+table, "DELETE FROM "+table)
			report, err := verify.Run(t.Context(), w.Ledger)
			if err != nil || !slices.ContainsFunc(report.Findings, func(f verify.Finding) bool { return f.Check == check }) {
				t.Errorf("without its %s, verify found %v (%v)", table, report.Findings, err)
			}
			exec("INSERT INTO "+table+" SELECT * FROM saved", "DROP TABLE saved")
		}
	})
}
