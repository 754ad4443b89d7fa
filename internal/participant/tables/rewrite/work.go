// Package rewrite carries out a plan in a company's database: it moves, folds and revokes rows a page
// at a time, journals each change in the same transaction, and takes the journal back.
//
// No step keeps a cursor. Each asks for rows that still name the source, so it can stop after any
// change and start again, and a sweep is the same steps once more.
package rewrite

import (
	"errors"
	"fmt"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/rules/merge"
)

const (
	// PageRows is how many rows one transaction changes, unless foreign keys tie more together.
	PageRows = 10_000
	// singleCost is the share of a page taken by a row that needs statements of its own.
	singleCost = 25
	// maxDepth bounds the generations of children under a row that goes.
	maxDepth = 200
)

// An Action is what happened to a row.
type Action string

// The actions.
const (
	Moved     Action = "moved"
	Duplicate Action = "dropped as a duplicate"
	Adopted   Action = "passed to the row that stays"
	SelfTie   Action = "dropped as a tie between the two accounts"
	Cleared   Action = "reference cleared"
	Summed    Action = "summed"
	Updated   Action = "updated"
	Revoked   Action = "revoked"
	Kept      Action = "kept by the source"
)

// An Effect is one action in one table.
type Effect struct {
	Table  *catalog.Table
	Action Action
}

// A Tally counts rows.
type Tally map[Effect]int64

// A work is one transaction's part of a merge or an undo.
type work struct {
	*sqldb.Tx
	plan *plan.Plan
	// journal is nil in a rehearsal.
	journal *journal
	tally   Tally
	// budget is how many more rows the transaction may change.
	budget  int
	counted int
	// final marks changes that undo must not take back.
	final bool
	depth int
	// heeded is the blockers that hold during a sweep. spared says what they kept it from.
	heeded []merge.Notice
	spared error
}

func newWork(tx *sqldb.Tx, p *plan.Plan, budget int) *work {
	return &work{Tx: tx, plan: p, tally: Tally{}, budget: budget}
}

func (w *work) count(t *catalog.Table, action Action, rows int) {
	w.tally[Effect{t, action}] += int64(rows)
	w.budget, w.counted = w.budget-rows, w.counted+rows
}

// rounds repeats a loop's body while there is budget. A round may change nothing because the
// application got there first, but not again and again.
func (w *work) rounds(body func() bool) {
	const maxIdle = 5
	for idle := 0; w.budget > 0; {
		before := w.counted
		if !body() {
			return
		}
		if w.counted == before {
			idle++
			expect(idle < maxIdle && w.budget > 0)
		}
	}
}

// below runs work on the children of the rows in hand.
func (w *work) below(t *catalog.Table, work func()) {
	if w.depth++; w.depth > maxDepth {
		sqldb.Fail(fmt.Errorf("rows of %s refer to each other in a circle, or more than %d deep: cut the chain, then resume", t.Name, maxDepth))
	}
	work()
	w.depth--
}

var errThwarted = errors.New("the rows did not change as told: look for a trigger or rule that prevents it")

// expect keeps a step from repeating for ever on rows that will not change.
func expect(changed bool) {
	if !changed {
		sqldb.Fail(errThwarted)
	}
}
