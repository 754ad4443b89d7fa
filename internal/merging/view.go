package merging

import (
	"context"
	"fmt"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/store"
)

// A Merge is a merge as callers see it.
type Merge struct {
	ID          id.Merge           `json:"id"`
	Source      id.Account         `json:"source"`
	Target      id.Account         `json:"target"`
	State       merge.State        `json:"state" enum:"proposed,reserved,transferring,completed,cancelled,reverting,reverted,needs_reconciliation,reconciled,stalled"`
	Version     merge.Version      `json:"version"`
	Generation  account.Generation `json:"generation" doc:"The generation that the merge, or its undo, gave the accounts. 0 before it is confirmed."`
	CreatedAt   time.Time          `json:"created_at"`
	Choices     merge.Choices      `json:"choices"`
	Victim      id.Account         `json:"victim,omitempty" doc:"The account that was taken over, if the merge was undone for that."`
	Steps       []Step             `json:"steps"`
	Adjustments []Adjustment       `json:"adjustments"`
}

// A Step is one part of a merge's work, or of its undo's.
type Step struct {
	Name  merge.StepName  `json:"name"`
	State merge.StepState `json:"state" enum:"pending,running,done,failed,skipped,abandoned"`
	Items int64           `json:"items"`
	Error string          `json:"error,omitempty"`
}

// An Adjustment is what one side owed the other.
type Adjustment struct {
	ID         string           `json:"id"`
	Asset      merge.Asset      `json:"asset" doc:"points, orders (paid during a takeover), step:NAME for an abandoned step, or participant:NAME:LABEL for what a participant could not reverse."`
	Wallet     points.Wallet    `json:"wallet,omitempty"`
	Amount     points.Amount    `json:"amount"`
	Debtor     id.Account       `json:"debtor"`
	Creditor   id.Account       `json:"creditor"`
	State      string           `json:"state" enum:"settled,open"`
	Resolution merge.Resolution `json:"resolution,omitempty" enum:"collect,goodwill,write_off,repaid"`
}

func viewOf(m *merge.Merge) Merge {
	view := Merge{
		ID: m.ID, Source: m.Source, Target: m.Target, State: m.State, Version: m.Version, Generation: m.Generation,
		CreatedAt: m.CreatedAt.UTC(), Choices: m.Choices,
	}
	if m.Undo != nil {
		view.Victim = m.Undo.Victim
	}
	for _, step := range m.Steps {
		view.Steps = append(view.Steps, Step{step.Name, step.State, step.Items, step.Error})
	}
	for i, a := range m.Adjustments {
		state := "settled"
		if a.IsOpen {
			state = "open"
		}
		view.Adjustments = append(view.Adjustments,
			Adjustment{fmt.Sprintf("%s:%d", m.ID, i+1), a.Asset, a.Wallet, a.Outstanding(), a.Debtor, a.Creditor, state, a.Resolution})
	}
	return view
}

// Get returns a merge.
func (s *Merges) Get(ctx context.Context, caller access.Caller, mergeID id.Merge) (Merge, error) {
	return read(ctx, s, caller, mergeID, func(_ *ledger.Tx, m *merge.Merge) (Merge, error) { return viewOf(m), nil })
}

// An Item is one line of a merge's journal.
type Item struct {
	Step   merge.StepName `json:"step"`
	Action merge.Action   `json:"action" enum:"moved,returned,adjusted,carried,resolved,lifted,restored,contested,given"`
	Origin id.Account     `json:"origin"`
	ItemID merge.ItemID   `json:"item_id"`
}

const (
	itemCursor = "%d.%d"
	// A page of the journal has from one item to a thousand, so a few are read at a time.
	journalPages = 32
)

// Items lists a merge's journal, in the order in which it was written.
func (s *Merges) Items(ctx context.Context, caller access.Caller, mergeID id.Merge, at ledger.PageAt) (ledger.Page[Item], error) {
	var first, skip int
	if _, err := fmt.Sscanf(string(at.After), itemCursor, &first, &skip); at.After != "" && err != nil {
		return ledger.Page[Item]{}, store.ErrBadCursor
	}
	return read(ctx, s, caller, mergeID, func(tx *ledger.Tx, _ *merge.Merge) (list ledger.Page[Item], _ error) {
		for from := first; ; {
			pages := tx.JournalFrom(merge.PageID{Merge: mergeID, Number: from}, journalPages)
			for _, page := range pages {
				for i, item := range page.Items {
					if page.Number == first && i < skip {
						continue
					}
					if len(list.Items) == at.Limit {
						list.Next = store.Cursor(fmt.Sprintf(itemCursor, page.Number, i))
						return list, nil
					}
					list.Items = append(list.Items, Item{page.Step, page.Action, page.Origin, item})
				}
				from = page.Number + 1
			}
			if len(pages) < journalPages {
				return list, nil
			}
		}
	})
}
