package merging

import (
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
)

var splitStep = step{name: "undo_release"}

// splitAndRelease ends an undo: the sides become two accounts, and take the facts that were held.
func splitAndRelease(j *job) bool {
	if j.merge.Undo.SplitAt == 0 {
		j.split()
	}
	return !j.Drain(j.Representative(j.merge.Source), j.Representative(j.merge.Target))
}

func (j *job) split() {
	m, target := j.merge, j.target()
	suspect := j.suspectLogins()
	for _, login := range j.LoginsHeld(target) {
		setStatus(j.Tx, login, logins.Undo(login, m.Reservation.Logins, suspect))
	}
	j.suspendLinks()
	side := rowsOf(j.Tx, m.Reservation.Side)
	account.Split(target, side, j.Now)
	target.LastMerge, target.Moving = m.Reservation.Previous, false
	putAccounts(j.Tx, append(side, target)...)
	m.Generation, m.Undo.SplitAt = target.Generation, target.Clock
	j.Announce(feed.OfMerge(feed.Undone, m), feed.Revocation(side[0]), feed.Revocation(target))

	// A takeover undo may be waiting behind this one. Starting it in the same transaction leaves no
	// moment in which the account could spend or merge.
	for _, a := range []*account.Account{side[0], target} {
		if a.LastMerge != "" {
			startUndo(j.Tx, j.Merges.Get(a.LastMerge))
		}
	}
}

// suspectLogins returns the victim's logins that served the takeover as proof.
func (j *job) suspectLogins() []logins.Fingerprint {
	var victims []merge.Proof
	for _, proof := range j.merge.Proofs {
		if proof.Account == j.merge.Undo.Victim {
			victims = append(victims, proof)
		}
	}
	return merge.LoginsOf(victims)
}
