package proving

import (
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/proof"
)

// Erase closes the members' open cases, without their notes, and drops the messages that wait for
// them. Codes and counts of attempts are keyed hashes, which expire by themselves.
func Erase(tx *ledger.Tx, caller access.Caller, merges []*merge.Merge, members []id.Account) {
	for _, m := range merges {
		for _, seen := range tx.CasesOf(m.ID) {
			if seen.State == proof.Open && slices.Contains(members, seen.Account) {
				c := tx.Cases.Get(seen.ID)
				c.State, c.ClosedBy, c.Note = proof.Closed, caller.Name, nil
				tx.Cases.Put(c)
			}
		}
	}
	for _, waiting := range tx.MessagesAbout(members) {
		if message := tx.Outbox.Get(waiting); message != nil {
			tx.Outbox.Delete(message)
		}
	}
}
