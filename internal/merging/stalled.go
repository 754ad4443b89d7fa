package merging

import (
	"cmp"
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// Resume gives a stalled merge back to the workers. One that is under way or has ended is left as it is.
func (s *Merges) Resume(ctx context.Context, caller access.Caller, mergeID id.Merge) (Merge, error) {
	return s.commit(ctx, change{caller, access.ResumeMerges, mergeID, "merge.resume", "",
		func(tx *ledger.Tx, m *merge.Merge) (bool, error) {
			if m.State == merge.Stalled {
				m.Resume(tx.Now)
				return true, nil
			}
			if m.Reservation == nil {
				return false, m.Expect(merge.Stalled, "resumed")
			}
			return false, nil
		}})
}

func abandonable(m *merge.Merge) bool { return steps[m.Current().Name].abandonable || m.Calling != "" }

// Abandon gives up the step that a merge is stalled on, and leaves it as an open adjustment.
func (s *Merges) Abandon(ctx context.Context, caller access.Caller, mergeID id.Merge, c Correction) (Merge, error) {
	return s.commit(ctx, change{caller, access.AbandonSteps, mergeID, "merge.abandon_step", c.Reason,
		func(tx *ledger.Tx, m *merge.Merge) (bool, error) {
			if m.WasAbandonedBy(c.CorrectionID) {
				return false, nil
			}
			if err := cmp.Or(m.Expect(merge.Stalled, "made to abandon a step"), m.ExpectVersion(c.ExpectedVersion)); err != nil {
				return false, err
			}
			if name := m.Current().Name; !abandonable(m) {
				return false, problem.New(problem.WrongState, "the books would not add up without step %s: mend what its error names, then resume merge %q", name, m.ID)
			}
			m.Abandon(c.CorrectionID, tx.Now)
			return true, nil
		}}, id.Check("correction_id", c.CorrectionID))
}
