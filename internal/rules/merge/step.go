package merge

import (
	"slices"
	"time"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

const (
	// MaxFailures is how often in a row a step may fail before the merge stalls.
	MaxFailures  = 5
	firstBackoff = 250 * time.Millisecond
)

// A StepName names a step within its merge.
type StepName string

// A StepState is how far a step has got.
type StepState string

// The states of a step. One is skipped if its asset stays behind, or an undo came before it ended.
const (
	StepPending   StepState = "pending"
	StepRunning   StepState = "running"
	StepDone      StepState = "done"
	StepFailed    StepState = "failed"
	StepSkipped   StepState = "skipped"
	StepAbandoned StepState = "abandoned"
)

// A Step is one part of a merge's or an undo's work.
type Step struct {
	Name  StepName  `json:"name"`
	State StepState `json:"state"`
	Items int64     `json:"items,omitzero"`
	// Cursor is where the next page starts.
	Cursor   string `json:"cursor,omitempty"`
	Failures int    `json:"failures,omitzero"`
	Error    string `json:"error,omitempty"`

	// Attempted says that a participant may have been called to apply the merge.
	Attempted   bool          `json:"attempted,omitzero"`
	AbandonedBy id.Correction `json:"abandoned_by,omitempty"`
}

// Ended reports whether the step has nothing more to do.
func (s *Step) Ended() bool {
	return s.State == StepDone || s.State == StepSkipped || s.State == StepAbandoned
}

// Current returns the first step that has not ended, or nil.
func (m *Merge) Current() *Step {
	for i := range m.Steps {
		if !m.Steps[i].Ended() {
			return &m.Steps[i]
		}
	}
	return nil
}

// Plan skips the steps that have not ended, adds the named ones, and takes the work from whoever
// has it.
func (m *Merge) Plan(names []StepName, now tick.Time) {
	for step := m.Current(); step != nil; step = m.Current() {
		step.State, step.Cursor = StepSkipped, ""
	}
	for _, name := range names {
		m.Steps = append(m.Steps, Step{Name: name, State: StepPending})
	}
	m.Lease++
	m.Due, m.Calling = now, ""
}

// AwaitUndo stops the merge's work, and marks it to be undone once no later merge stands. One that
// has moved nothing stays reserved, to be cancelled. What it had abandoned no longer matters.
func (m *Merge) AwaitUndo(correction id.Correction) {
	m.Undo = &Undo{Correction: correction, Waiting: true}
	m.Plan(nil, 0)
	m.closeAdjustments(Repaid)
	if m.State != Reserved {
		m.Enter(Reverting)
	}
}

// Fail records that the current step failed. It is tried again later, until the merge stalls.
func (m *Merge) Fail(cause string, now tick.Time) {
	step := m.Current()
	step.Failures++
	step.Error = cause
	m.Lease++
	backoff := firstBackoff
	if m.Calling != "" {
		backoff = callBackoff
	}
	m.Due = now.Add(backoff << (step.Failures - 1))
	if step.Failures >= MaxFailures {
		step.State, m.Due = StepFailed, 0
		m.Enter(Stalled)
	}
}

// Resume gives a stalled merge back to the workers.
func (m *Merge) Resume(now tick.Time) {
	if step := m.Current(); step != nil {
		step.State, step.Failures = StepRunning, 0
	}
	m.Due = now
	switch {
	case m.Reconciling() != nil:
		m.Enter(NeedsReconciliation)
	case m.Undo != nil:
		m.Enter(Reverting)
	default:
		m.Enter(Transferring)
	}
}

// Abandon gives up the step of a stalled merge, leaves it to reconciliation, and resumes the rest.
func (m *Merge) Abandon(correction id.Correction, now tick.Time) {
	step := m.Current()
	step.State, step.Cursor, step.AbandonedBy = StepAbandoned, "", correction
	m.Calling = ""
	m.Open(Adjustment{Asset: Asset("step:" + step.Name), Debtor: m.Target, Creditor: m.Source})
	m.Resume(now)
}

// WasAbandonedBy reports whether the correction has abandoned a step.
func (m *Merge) WasAbandonedBy(correction id.Correction) bool {
	return slices.ContainsFunc(m.Steps, func(s Step) bool { return s.AbandonedBy == correction })
}

// Finish ends the merge's work. What it comes to depends on its adjustments.
func (m *Merge) Finish() {
	m.Due = 0
	switch {
	case m.HasOpenAdjustment():
		m.Enter(NeedsReconciliation)
	case m.Undo == nil:
		m.Enter(Completed)
	case m.State == NeedsReconciliation:
		m.Enter(Reconciled)
	default:
		m.Enter(Reverted)
	}
}
