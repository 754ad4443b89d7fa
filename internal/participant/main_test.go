package participant_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/participant/participanttest"
	"github.com/onefold/onefold/internal/participant/registry"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

type behaviour = participanttest.Behaviour

// A world has the accounts A to D, and the participant "notes", where A has a1 to a3 and B has b1.
type world struct {
	*apitest.World
	notes *participanttest.Service
}

func eachWorld(t *testing.T, test func(t *testing.T, w world)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) {
		w := world{World: apitest.NewWorld(t, location), notes: participanttest.New(t)}
		w.Create("A", "B", "C", "D")
		w.notes.Give("A", "a1", "a2", "a3")
		w.notes.Give("B", "b1")
		w.add("notes", w.notes, time.Minute)
		test(t, w)
	})
}

func (w world) add(name string, s *participanttest.Service, timeout time.Duration) {
	w.T.Helper()
	if _, err := w.Merges.AddParticipant(w.T.Context(), access.CommandLine, name, registry.Entry{Endpoint: s.Endpoint, Timeout: timeout}); err != nil {
		w.T.Fatal(err)
	}
}

// exhaust works through every retry.
func (w world) exhaust() {
	w.T.Helper()
	for range merge.MaxFailures {
		w.Work()
		w.Pass(time.Minute)
	}
}

func (w world) expectState(mergeID string, want merge.State) merging.Merge {
	w.T.Helper()
	m := w.Merge(mergeID)
	if m.State != want {
		w.T.Fatalf("merge %s is %s, want %s: %+v", mergeID, m.State, want, m)
	}
	return m
}

func (w world) notesStep(mergeID string) merging.Step {
	w.T.Helper()
	const name = "participant:notes"
	steps := w.Merge(mergeID).Steps
	i := slices.IndexFunc(steps, func(s merging.Step) bool { return s.Name == name })
	if i < 0 {
		w.T.Fatalf("merge %s has no step %s: %+v", mergeID, name, steps)
	}
	return steps[i]
}

func (w world) expectNotes(owner id.Account, want ...string) {
	w.T.Helper()
	if got := w.notes.Items(owner); !slices.Equal(got, want) {
		w.T.Fatalf("%s has the notes %v, want %v", owner, got, want)
	}
}

// failing answers 503 to one type of call, for the named merges or for all.
func failing(kind string, merges ...id.Merge) func(*http.Request, participanttest.Message) int {
	return func(_ *http.Request, m participanttest.Message) int {
		if m.Type == kind && (len(merges) == 0 || slices.Contains(merges, m.Data.Merge)) {
			return http.StatusServiceUnavailable
		}
		return 0
	}
}
