package merge

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/tick"
)

// AtWork reports whether the merge or its undo has steps left.
func (m *Merge) AtWork() bool {
	return slices.Contains([]State{Reserved, Transferring, Reverting, Stalled}, m.State)
}

// Erase drops what the merge knows of the members' logins and contacts, and returns the participants that must drop
// their journals of it. The new lease number keeps a late sweep from writing there again.
func (m *Merge) Erase(members []id.Account, now tick.Time) (participants []string) {
	m.Proofs = slices.DeleteFunc(m.Proofs, func(p Proof) bool { return m.Reservation == nil && slices.Contains(members, p.Account) })
	if m.Reservation == nil {
		return nil
	}
	for i := range m.Proofs {
		m.Proofs[i].Login, m.Proofs[i].Contact, m.Proofs[i].Browser = "", "", ""
	}
	m.Reservation.Logins = slices.DeleteFunc(m.Reservation.Logins, func(l logins.Before) bool { return slices.Contains(members, l.ID.Origin) })
	if m.ErasedAt != 0 {
		return nil
	}
	m.ErasedAt = now
	m.Lease++
	return m.Called()
}

// Called returns the participants that may have heard of the merge.
func (m *Merge) Called() (participants []string) {
	for _, step := range m.Steps {
		if name, _ := step.Participant(); step.Attempted {
			participants = append(participants, name)
		}
	}
	return participants
}

// Stood reports whether the merge, which has been undone, made its accounts one at the given time.
func (m *Merge) Stood(at tick.Time) bool { return m.Reservation.At <= at && at <= m.Undo.SplitAt }

// Undone reports whether the merge was confirmed, and its accounts have been split again.
func (m *Merge) Undone() bool { return m.Undo != nil && m.Undo.SplitAt != 0 }
