package merge

import (
	"slices"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

const (
	applyPrefix  = "participant:"
	revertPrefix = "undo_" + applyPrefix
	// AwaitStep keeps an undo from the participants until they have reverted a later merge.
	AwaitStep StepName = "undo_await_later"

	// callBackoff is longer than a built-in step's, so that a service may restart without a stall.
	callBackoff = time.Second
	firstSweep  = 2 * time.Second
	lastSweep   = 24 * time.Hour
	// maxUnreversed bounds the adjustments that a participant's labels make. The rest share one.
	maxUnreversed = 50
)

// ApplyStep names the step in which a participant does its part of a merge.
func ApplyStep(participant string) StepName { return StepName(applyPrefix + participant) }

// Participant returns whose step it is, or "" for a built-in one.
func (s *Step) Participant() (name string, reverts bool) {
	if name, reverts = strings.CutPrefix(string(s.Name), revertPrefix); reverts {
		return name, true
	}
	if name, applies := strings.CutPrefix(string(s.Name), applyPrefix); applies {
		return name, false
	}
	return "", false
}

// Step returns the step of that name, or nil.
func (m *Merge) Step(name StepName) *Step {
	if i := slices.IndexFunc(m.Steps, func(s Step) bool { return s.Name == name }); i >= 0 {
		return &m.Steps[i]
	}
	return nil
}

// HandOver leaves the current step to whoever calls participants, and reports whether it is theirs.
func (m *Merge) HandOver(now tick.Time) bool {
	if m.Calling, _ = m.Current().Participant(); m.Calling != "" {
		m.Due = now
	}
	return m.Calling != ""
}

// RevertSteps names a step for each participant that may have been called, the last one first.
func (m *Merge) RevertSteps() (names []StepName) {
	for _, step := range slices.Backward(m.Steps) {
		if name, _ := step.Participant(); step.Attempted {
			names = append(names, StepName(revertPrefix+name))
		}
	}
	return names
}

// OwesParticipants reports whether some participant has yet to hear of this undo, or of a later one.
func (m *Merge) OwesParticipants() bool {
	return m.Undo != nil && slices.ContainsFunc(m.Steps, func(s Step) bool {
		_, reverts := s.Participant()
		return !s.Ended() && (reverts || s.Name == AwaitStep)
	})
}

// LeaveUnreversed opens an adjustment for the nth kind of item that a participant could not put back.
func (m *Merge) LeaveUnreversed(participant string, nth int, label string, items int64) {
	if nth >= maxUnreversed {
		label = "other"
	}
	if items > 0 {
		m.Open(Adjustment{Asset: Asset(applyPrefix + participant + ":" + label), Debtor: m.Target, Creditor: m.Source, Amount: points.Amount(items)})
	}
}

// A SweepID is one participant's part in one merge.
type SweepID struct {
	Merge       id.Merge
	Participant string
}

// A Sweep says when a participant is next asked for what was written to a merge's old IDs.
type Sweep struct {
	SweepID
	Due tick.Time
}

// NextSweep doubles the merge's age each time, because late writes thin out.
func (m *Merge) NextSweep(now tick.Time) tick.Time {
	return now.Add(min(max(now.UTC().Sub(max(m.Reservation.At, m.ErasedAt).UTC()), firstSweep), lastSweep))
}

// Participant notes what a participant's preview said.
func (n *Notices) Participant(name string, blockers, warnings []Notice) {
	subject := func(notice Notice) string { return strings.TrimSuffix(name+":"+notice.Subject, ":") }
	// The order in which a participant happens to list them must not make a preview stale.
	sorted := func(notices []Notice) []Notice {
		return slices.SortedStableFunc(slices.Values(notices), func(a, b Notice) int {
			return slices.Compare([]string{a.Code, a.Subject}, []string{b.Code, b.Subject})
		})
	}
	n.agree(name, "blockers")
	for _, notice := range sorted(blockers) {
		n.block(notice.Code, subject(notice), "%s", notice.Message)
	}
	n.agree(name, "warnings")
	for _, notice := range sorted(warnings) {
		n.warn(notice.Code, subject(notice), "%s", notice.Message)
		n.because(notice.Cause)
	}
}
