package console

import (
	"slices"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

func (c *console) mergeRoutes() {
	const path = mergesPath + "/{id}"
	c.handle("GET "+mergesPath, access.ReadMerges, (*visit).showMerges)
	c.handle("GET "+path, access.ReadMerges, (*visit).showMerge)
	c.dialog(path+"/undo", access.UndoMerges, (*visit).undo)
	c.dialog(path+"/resume", access.ResumeMerges, (*visit).resumeMerge)
	c.dialog(path+"/abandon", access.AbandonSteps, (*visit).abandon)
	c.dialog(path+"/reconcile", access.Reconcile, (*visit).reconcile)
}

type mergesView struct {
	Tabs []place
	All  bool
	listing[merging.Merge]
}

func (v *visit) showMerges() error {
	tabs, state := v.tabs("state", "state", "all", "stalled", "needs_reconciliation",
		"proposed", "reserved", "transferring", "completed", "reverting", "reverted", "reconciled", "cancelled")
	page, err := v.Merges.List(v.ctx, v.caller, merge.State(strings.TrimPrefix(state, "all")), v.pageAt())
	if err != nil {
		return err
	}
	return show(v, "merges", heading{Title: say("nav.merges"), Lead: say("merges.lead")}, mergesView{tabs, state == "all", listed(v, page)})
}

type mergeView struct {
	merging.Details
	Stages []stage
	Phases []phase
	// Current is the step that is under way or has failed, if any.
	Current merging.Step
	Journal listing[merging.Item]
	Cases   []supportCase
}

// A stage is a station on the merge's way. Its state is a step's.
type stage struct {
	Name  string
	State merge.StepState
	At    time.Time
}

// A phase is the steps of the merge, of its undo, or of a reconciliation.
type phase struct {
	Name  string
	Steps []merging.Step
	Ended int
	Items int64
	// Latest is the one that is shown unfolded.
	Latest bool
}

func (v *visit) showMerge() error {
	m, err := v.Merges.Details(v.ctx, v.caller, named[id.Merge](v))
	if err != nil {
		return err
	}
	journal, err := v.Merges.Items(v.ctx, v.caller, m.ID, v.pageAt())
	if err != nil {
		return err
	}
	cases, err := v.Proofs.CasesOf(v.ctx, v.caller, m.ID)
	if err != nil {
		return err
	}
	view := mergeView{m, stagesOf(m), phasesOf(m.Steps), currentStep(m.Steps), listed(v, journal), nil}
	for _, c := range cases {
		view.Cases = append(view.Cases, v.viewCase(c, m))
	}
	return show(v, "merge", v.mergeHeading(m), view)
}

func (v *visit) mergeHeading(m merging.Details) heading {
	path := pathOf(mergesPath, m.ID)
	h := heading{
		Title: say("merge.title", "Merge", string(m.ID)), Up: place{Label: say("nav.merges"), Href: mergesPath},
		Badges: []badge{badgeOf("state", m.State)}, Live: m.Working,
	}
	if m.State == merge.Proposed {
		h.offer(v, access.UndoMerges, "merge.cancel", path+"/undo", "")
		h.offer(v, access.VouchForCustomers, "merge.vouch", path+"/vouch", "")
		h.offer(v, access.ProposeMerges, "merge.invite", path+"/invite", "primary")
	} else if !m.Undone {
		h.offer(v, access.UndoMerges, "merge.undo", path+"/undo", "")
	}
	if m.Abandonable {
		h.offer(v, access.AbandonSteps, "merge.abandon", path+"/abandon", "")
	}
	if m.State == merge.Stalled {
		h.offer(v, access.ResumeMerges, "merge.resume", path+"/resume", "primary")
	}
	if m.State == merge.NeedsReconciliation && !m.Working {
		h.offer(v, access.Reconcile, "merge.reconcile", path+"/reconcile", "primary")
	}
	return h
}

func hasEnded(s merging.Step) bool { return (&merge.Step{State: s.State}).Ended() }

func currentStep(steps []merging.Step) merging.Step {
	if i := slices.IndexFunc(steps, func(s merging.Step) bool { return !hasEnded(s) }); i >= 0 {
		return steps[i]
	}
	return merging.Step{}
}

func phasesOf(steps []merging.Step) (phases []phase) {
	for _, s := range steps {
		name := "merge"
		if s.Name == "reconcile" {
			name = "reconcile"
		} else if strings.HasPrefix(string(s.Name), "undo_") || strings.HasPrefix(string(s.Name), "takeover_") {
			name = "undo"
		}
		if len(phases) == 0 || phases[len(phases)-1].Name != name {
			phases = append(phases, phase{Name: name})
		}
		p := &phases[len(phases)-1]
		if p.Steps, p.Items = append(p.Steps, s), p.Items+s.Items; hasEnded(s) {
			p.Ended++
		}
	}
	if len(phases) > 0 {
		phases[len(phases)-1].Latest = true
	}
	return phases
}

// stagesOf returns the way that the merge has come, and what lies ahead.
func stagesOf(m merging.Details) []stage {
	stages := []stage{{"proposed", merge.StepDone, m.CreatedAt}}
	add := func(name string, state merge.StepState, at time.Time) {
		stages = append(stages, stage{name, state, at})
	}
	if !m.ConfirmedAt.IsZero() {
		add("confirmed", merge.StepDone, m.ConfirmedAt)
	}
	switch m.State {
	case merge.Proposed:
		return append(stages, stage{Name: "confirmed", State: merge.StepRunning}, stage{Name: "merge", State: merge.StepPending}, stage{Name: "ended", State: merge.StepPending})
	case merge.Cancelled:
		return append(stages, stage{"cancelled", merge.StepSkipped, m.SplitAt})
	}
	for _, p := range phasesOf(m.Steps) {
		state, at := merge.StepDone, map[string]time.Time{"undo": m.SplitAt}[p.Name]
		if p.Ended < len(p.Steps) {
			if state = merge.StepRunning; m.State == merge.Stalled {
				state = merge.StepFailed
			}
		}
		add(p.Name, state, at)
	}
	if m.State == merge.NeedsReconciliation && !m.Working {
		add("reconcile", merge.StepAbandoned, time.Time{})
	}
	if m.Working || m.State == merge.Stalled || m.State == merge.NeedsReconciliation {
		return append(stages, stage{Name: "ended", State: merge.StepPending})
	}
	return append(stages, stage{Name: "ended", State: merge.StepDone})
}
