package merging

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

// List lists the merges in a state, or all if it is empty, newest first. A page costs the same however
// many there are.
func (s *Merges) List(ctx context.Context, caller access.Caller, state merge.State, at ledger.PageAt) (ledger.Page[Merge], error) {
	if err := caller.May(access.ReadMerges); err != nil {
		return ledger.Page[Merge]{}, err
	}
	if err := id.CheckOptional("state", state); err != nil {
		return ledger.Page[Merge]{}, err
	}
	createdAt, mergeID, err := placeOf(at.After)
	if err != nil {
		return ledger.Page[Merge]{}, err
	}
	return ledger.Read(ctx, s.ledger, func(tx *ledger.Tx) (ledger.Page[Merge], error) {
		return ledger.PageOf(tx.MergesBefore(state, createdAt, mergeID, at.Limit+1), at, cursorOf, viewOf), nil
	})
}

func cursorOf(m *merge.Merge) store.Cursor {
	return store.Cursor(fmt.Sprintf("%d %s", m.CreatedAt, m.ID))
}

func placeOf(cursor store.Cursor) (tick.Time, id.Merge, error) {
	if cursor == "" {
		return tick.Never, "", nil
	}
	number, mergeID, _ := strings.Cut(string(cursor), " ")
	createdAt, err := strconv.ParseInt(number, 10, 64)
	if err != nil || id.Check("cursor", mergeID) != nil {
		return 0, "", store.ErrBadCursor
	}
	return tick.Time(createdAt), id.Merge(mergeID), nil
}
