package linking

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

// A Batch is one import, and how far its links have got.
type Batch struct {
	ID         link.BatchID        `json:"id"`
	System     link.System         `json:"system"`
	State      link.BatchState     `json:"state" enum:"importing,staged,released,reverted"`
	StartedAt  time.Time           `json:"started_at"`
	ReleasedAt time.Time           `json:"released_at,omitzero"`
	RevertedAt time.Time           `json:"reverted_at,omitzero"`
	Overridden bool                `json:"overridden,omitzero" doc:"It was released without a sample that passed."`
	HeldBack   []link.Reason       `json:"held_back" doc:"The rules whose links stay staged."`
	Outcomes   map[link.Reason]int `json:"outcomes" doc:"The legacy accounts whose outcome the import changed, by their new reason."`
	Rules      []RuleSample        `json:"rules,omitempty" doc:"Absent in a list."`
}

// A RuleSample is how one rule's links in a batch have been checked.
type RuleSample struct {
	Rule link.Reason `json:"rule"`
	link.Tally
	ErrorBound float64 `json:"error_bound" doc:"The share of wrong links that the rule stays below, at 95% confidence."`
	HeldBack   bool    `json:"held_back"`
}

func batchSubject(batch link.BatchID) string { return strconv.FormatInt(int64(batch), 10) }

func batchView(b *link.Batch) Batch {
	return Batch{b.ID, b.System, b.State, b.StartedAt.UTC(), b.ReleasedAt.UTC(), b.RevertedAt.UTC(), b.Overridden, b.HeldBack, b.Outcomes, nil}
}

// findBatch returns a batch that is in one of the states, or with none given in any.
func (tx *session) findBatch(batchID link.BatchID, states ...link.BatchState) (*link.Batch, error) {
	batch := tx.Batches.Get(batchID)
	if batch == nil {
		return nil, problem.New(problem.NotFound, "batch %d does not exist: list the batches", batchID)
	}
	if len(states) > 0 && !slices.Contains(states, batch.State) {
		remedy := "import the files again for a new one"
		if batch.State == link.BatchImporting {
			remedy = "wait for its import, or run that again if it was cut off"
		}
		return nil, problem.New(problem.WrongState, "batch %d is %s: %s", batchID, batch.State, remedy)
	}
	return batch, nil
}

// Batch returns a batch with its sample's results.
func (s *Links) Batch(ctx context.Context, caller access.Caller, batchID link.BatchID) (Batch, error) {
	return s.tallied(ctx, caller, batchID, func(tx *session, _ *link.Batch) map[link.Reason]link.Tally { return tx.Tallies(batchID) })
}

func (s *Links) tallied(ctx context.Context, caller access.Caller, batchID link.BatchID, tally func(*session, *link.Batch) map[link.Reason]link.Tally) (Batch, error) {
	if err := caller.May(access.ReviewLinks); err != nil {
		return Batch{}, err
	}
	return read(ctx, s, func(tx *session) (Batch, error) {
		batch, err := tx.findBatch(batchID)
		if err != nil {
			return Batch{}, err
		}
		view, tallies := batchView(batch), tally(tx, batch)
		for _, rule := range slices.Sorted(maps.Keys(tallies)) {
			view.Rules = append(view.Rules, RuleSample{rule, tallies[rule], tallies[rule].ErrorBound(), slices.Contains(batch.HeldBack, rule)})
		}
		return view, nil
	})
}

// Batches lists the batches, oldest first.
func (s *Links) Batches(ctx context.Context, caller access.Caller, at ledger.PageAt) (ledger.Page[Batch], error) {
	if err := caller.May(access.ReviewLinks); err != nil {
		return ledger.Page[Batch]{}, err
	}
	after, err := strconv.ParseInt("0"+string(at.After), 10, 64)
	if err != nil {
		return ledger.Page[Batch]{}, store.ErrBadCursor
	}
	return read(ctx, s, func(tx *session) (ledger.Page[Batch], error) {
		return ledger.PageOf(tx.BatchesAfter(link.BatchID(after), at.Limit+1), at, batchCursor, batchView), nil
	})
}
