package participant_test

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/participant/participanttest"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/worker"
)

func TestNoticesMakeAPreviewStaleAndCountsDoNot(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.Propose("m", "A", "B")
		plain := w.Preview("m")
		if p := plain.Participants; len(p) != 1 || p[0].Name != "notes" || p[0].Counts[0].Label != "Notes" || p[0].Counts[0].Items != 3 {
			t.Fatalf("the preview shows %+v, want 3 Notes", p)
		}
		for code, b := range map[string]behaviour{
			"two_subscriptions":       {Blockers: []merge.Notice{{Code: "two_subscriptions", Message: "Cancel one first."}}},
			"participant_unreachable": {Before: failing("merge.preview")},
		} {
			w.notes.Behave(b)
			w.Confirm("m", plain).Refused(http.StatusConflict, "preview_stale")
			blocked := w.Preview("m")
			if len(blocked.Blockers) != 1 || blocked.Blockers[0].Code != code {
				t.Fatalf("the blockers are %+v, want %s", blocked.Blockers, code)
			}
			w.Confirm("m", blocked).Refused(http.StatusConflict, "blocked")
		}

		w.notes.Behave(behaviour{Warnings: []merge.Notice{{Code: "theme", Message: "1 theme is lost."}, {Code: "tags", Message: "Tags are lost."}}})
		w.Confirm("m", plain).Refused(http.StatusConflict, "preview_stale")
		warned := w.Preview("m")
		w.notes.Give("A", "a4", "a5")
		w.notes.Behave(behaviour{Warnings: []merge.Notice{{Code: "tags", Message: "Tags are lost."}, {Code: "theme", Message: "2 themes are lost."}}})
		w.Confirm("m", warned).Expect(http.StatusAccepted)
		w.Work()
		w.expectState("m", merge.Completed)
		w.expectNotes("B", "a1", "a2", "a3", "a4", "a5", "b1")
		if step := w.notesStep("m"); step.State != merge.StepDone || step.Items != 5 {
			t.Fatalf("the step is %+v, want done with 5 items", step)
		}
	})
}

func TestAParticipantAddedSinceMakesAPreviewStale(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.Propose("m", "A", "B")
		before := w.Preview("m")
		w.add("tickets", participanttest.New(t), time.Minute)
		w.Confirm("m", before).Refused(http.StatusConflict, "preview_stale")
	})
}

func TestOneThatFailsHalfwayStallsOnlyItsMerge(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.Reserve("m", "A", "B")
		w.Reserve("other", "C", "D")
		w.notes.Behave(behaviour{After: failing("merge.apply", "m")}) // it works, and its answers are lost
		w.Work()
		w.expectState("m", merge.Transferring)
		w.expectNotes("A", "a3")
		w.exhaust()
		w.expectState("m", merge.Stalled)
		w.expectState("other", merge.Completed)
		if step := w.notesStep("m"); step.State != merge.StepFailed || !strings.Contains(step.Error, "503") {
			t.Fatalf("the step is %+v, want it failed with the status", step)
		}
		w.Apply("A", "points.granted", apitest.JSON{"amount": 10})
		w.Apply("B", "points.spent", apitest.JSON{"amount": 4})
		w.Call(http.MethodPost, "/v1/merges", apitest.JSON{"id": "next", "source": "D", "target": "B"}).Refused(http.StatusConflict, "account_busy")

		w.notes.Behave(behaviour{})
		if resumed, err := w.Merges.ResumeParticipant(t.Context(), access.CommandLine, "notes"); resumed != 1 || err != nil {
			t.Fatalf("resumed %d merges, with error %v", resumed, err)
		}
		w.Work()
		w.expectState("m", merge.Completed)
		if step := w.notesStep("m"); step.Items != 3 || step.Error != "" {
			t.Fatalf("the step is %+v, want 3 items, each counted once", step)
		}
	})
}

func TestARemovedParticipantsStepCanBeAbandoned(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		tickets := participanttest.New(t)
		w.add("tickets", tickets, time.Minute)
		w.Reserve("m", "A", "B")
		if err := w.Merges.RemoveParticipant(t.Context(), access.CommandLine, "notes"); err != nil {
			t.Fatal(err)
		}
		w.exhaust()
		w.Correct("m", "abandon", nil).Expect(http.StatusAccepted)
		w.Work()
		m := w.expectState("m", merge.NeedsReconciliation)
		if len(m.Adjustments) != 1 || m.Adjustments[0].Asset != "step:participant:notes" || len(w.notes.Worked()) != 0 || len(tickets.Worked()) != 1 {
			t.Fatalf("the adjustments are %+v, after the calls %v and %v", m.Adjustments, w.notes.Worked(), tickets.Worked())
		}
	})
}

func TestACallThatHangsTimesOut(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.Reserve("m", "A", "B")
		w.add("notes", w.notes, 20*time.Millisecond)
		w.notes.Behave(behaviour{Before: func(r *http.Request, _ participanttest.Message) int {
			<-r.Context().Done()
			return http.StatusGatewayTimeout
		}})
		w.Work()
		if step := w.notesStep("m"); !strings.Contains(step.Error, "in time") {
			t.Fatalf("the step is %+v, want a time-out", step)
		}
	})
}

func TestASlowCallHoldsUpNothingAndLosesToAnUndo(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		arrived, proceed := make(chan struct{}), make(chan struct{})
		w.notes.Behave(behaviour{Before: func(_ *http.Request, m participanttest.Message) int {
			if m.Type == "merge.apply" && m.Data.Merge == "m" {
				close(arrived)
				<-proceed
			}
			return 0
		}})
		w.Reserve("m", "A", "B")
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		defer running.Wait()
		defer stop()
		running.Go(func() { worker.New(w.App).Run(ctx) })
		<-arrived

		w.Apply("A", "points.granted", apitest.JSON{"amount": 10})
		w.Reserve("other", "C", "D")
		w.Correct("m", "undo", nil).Expect(http.StatusAccepted)
		for deadline := time.Now().Add(time.Minute); w.Merge("other").State != merge.Completed || w.Merge("m").State != merge.Reverted; time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Errorf("the merges are %+v and %+v", w.Merge("other"), w.Merge("m"))
				break
			}
		}
		close(proceed) // the apply now arrives after its revert
		stop()
		running.Wait()
		w.expectState("m", merge.Reverted)
		w.expectNotes("A", "a1", "a2", "a3")
	})
}

func TestSweepsMoveLateWritesWhileTheMergeStands(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		sweep := func() { w.Pass(25 * time.Hour); w.Work() }
		w.Complete("m1", "A", "B")
		w.notes.Give("A", "late1")
		w.notes.Behave(behaviour{Before: failing("merge.sweep")})
		sweep()
		if w.expectState("m1", merge.Completed); !strings.Contains(w.notesStep("m1").Error, "sweep") {
			t.Fatal("a failed sweep does not show")
		}
		w.notes.Behave(behaviour{})
		sweep()
		if step := w.notesStep("m1"); step.Items != 4 || step.Error != "" {
			t.Fatalf("the step is %+v, want 4 items and no error", step)
		}

		w.Complete("m2", "B", "C")
		w.notes.Give("A", "late2")
		sweep()
		w.expectNotes("C", "a1", "a2", "a3", "b1", "late1", "late2")
		w.Undo("m2", nil)
		sweep()
		w.expectNotes("B", "a1", "a2", "a3", "b1", "late1", "late2")
		w.Undo("m1", nil)
		sweep()
		w.expectNotes("A", "a1", "a2", "a3", "late1", "late2")
	})
}
