package linking

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/link"
)

// A Release puts a batch's links live.
type Release struct {
	Override bool          `json:"override,omitempty" doc:"Release although the sample has not passed. Rules that gave a wrong link stay held back."`
	Lift     []link.Reason `json:"lift,omitempty" maxItems:"32" doc:"Held-back rules to release all the same."`
	Reason   string        `json:"reason,omitempty" maxLength:"2000" doc:"Needed with override or lift. Goes into the audit log, encrypted."`
}

func requireReason(reason string) error {
	if strings.TrimSpace(reason) == "" {
		return problem.Invalid("reason is missing: say why, for the audit log")
	}
	return nil
}

// ReleaseBatch rechecks a staged batch and puts its links live, but for the rules that are held back. On a
// released batch it only lifts those.
func (s *Links) ReleaseBatch(ctx context.Context, caller access.Caller, batchID link.BatchID, r Release) (Batch, error) {
	if err := caller.May(access.RunMigration); err != nil {
		return Batch{}, err
	}
	if err := requireReason(r.Reason); err != nil && (r.Override || len(r.Lift) > 0) {
		return Batch{}, err
	}
	if _, err := s.release(ctx, caller, batchID, r, true); err != nil {
		return Batch{}, err
	}
	return s.Batch(ctx, caller, batchID)
}

func (s *Links) release(ctx context.Context, caller access.Caller, batchID link.BatchID, r Release, recheck bool) (*link.Batch, error) {
	if recheck {
		// A rehearsal on a snapshot refuses at once what would be refused after the recheck.
		var newest link.BatchID
		goesLive := false
		batch, err := read(ctx, s, func(tx *session) (batch *link.Batch, err error) {
			newest = tx.catalog().LastBatch
			batch, goesLive, err = tx.goLive(batchID, r)
			return batch, err
		})
		if err != nil || !goesLive {
			return batch, err
		}
		if err := s.recheck(ctx, batch, newest > batchID); err != nil {
			return nil, err
		}
	}
	return write(ctx, s, func(tx *session) (*link.Batch, error) {
		tx.LockCatalog()
		batch, wentLive, err := tx.goLive(batchID, r)
		if wentLive {
			action := "batch.release"
			if r.Override || len(r.Lift) > 0 {
				action = "batch.override"
			}
			tx.Record(caller.Did(action, batchSubject(batchID), strings.TrimSpace(fmt.Sprintf("%s (held back %v, lifted %v)", r.Reason, batch.HeldBack, r.Lift))))
			tx.announceBatch(feed.LinksReleased, batch)
		}
		return batch, err
	})
}

// goLive reports false if the batch is as the release would leave it.
func (tx *session) goLive(batchID link.BatchID, r Release) (_ *link.Batch, changed bool, _ error) {
	batch, err := tx.findBatch(batchID, link.BatchStaged, link.BatchReleased)
	if err != nil {
		return nil, false, err
	}
	c := tx.catalog()
	held, wasHeld := c.Systems[batch.System].Held, len(batch.HeldBack)
	for _, rule := range r.Lift {
		if rule.Words() == "" {
			return nil, false, problem.Invalid("lift names something that is not a rule: send any of the batch's held_back")
		}
	}
	if changed = batch.State == link.BatchStaged; changed {
		var tallies map[link.Reason]link.Tally
		if !r.Override || len(held) > 0 {
			tallies = tx.Tallies(batchID)
		}
		for _, rule := range slices.Sorted(maps.Keys(tallies)) {
			if t := tallies[rule]; !t.Judged() && !r.Override {
				return nil, false, problem.New(problem.SampleRequired,
					"batch %d has %d verdicts on a sample of %d under rule %s: draw a sample and judge all of it, or override with a reason",
					batchID, t.Right, t.Sampled, rule)
			}
		}
		// A rule that gave a wrong link in any batch of the system stays held back until a sample clears it.
		for _, rule := range slices.Sorted(maps.Keys(held)) {
			if tallies[rule].Passes() {
				delete(held, rule)
			} else {
				batch.HoldBack(rule)
			}
		}
		batch.State, batch.ReleasedAt, batch.Overridden = link.BatchReleased, tx.Now, r.Override
	}
	batch.HeldBack = slices.DeleteFunc(batch.HeldBack, func(rule link.Reason) bool { return slices.Contains(r.Lift, rule) })
	if changed = changed || len(batch.HeldBack) < wasHeld; changed {
		maps.DeleteFunc(held, func(rule link.Reason, _ link.BatchID) bool { return slices.Contains(r.Lift, rule) })
		tx.Batches.Put(batch)
		tx.putCatalog(c)
	}
	return batch, changed, nil
}

func (tx *session) announceBatch(change feed.Type, batch *link.Batch) {
	tx.Announce(feed.Change{Type: change, System: string(batch.System), Batch: int64(batch.ID)})
}
