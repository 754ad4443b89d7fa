package link

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/tick"
)

// A BatchID counts imports from 1, over all systems.
type BatchID int64

// A BatchState is how far a batch has got.
type BatchState string

// The states of a batch: importing → staged → released, and from any of them to reverted.
const (
	BatchImporting BatchState = "importing"
	BatchStaged    BatchState = "staged"
	BatchReleased  BatchState = "released"
	BatchReverted  BatchState = "reverted"
)

// A Batch is one import.
type Batch struct {
	ID     BatchID
	System System
	State  BatchState
	BatchRecord
}

// A BatchRecord is the part of a batch that no query looks into.
type BatchRecord struct {
	// Digest is a keyed hash of what the files held, by which a second run knows them.
	Digest string `json:"digest"`
	// First says that nothing of the system was stored before.
	First      bool      `json:"first,omitzero"`
	StartedAt  tick.Time `json:"started_at"`
	ReleasedAt tick.Time `json:"released_at,omitzero"`
	RevertedAt tick.Time `json:"reverted_at,omitzero"`
	// Overridden says that it was released without a sample that passed.
	Overridden bool     `json:"overridden,omitzero"`
	HeldBack   []Reason `json:"held_back,omitempty"`
	// Outcomes counts the legacy accounts whose outcome the import changed, by their new reason.
	Outcomes map[Reason]int `json:"outcomes,omitempty"`
}

// Releases reports whether the batch's links under a rule are live.
func (b *Batch) Releases(rule Reason) bool {
	return b.State == BatchReleased && !slices.Contains(b.HeldBack, rule)
}

// HoldBack keeps a rule's links staged.
func (b *Batch) HoldBack(rule Reason) {
	if !slices.Contains(b.HeldBack, rule) {
		b.HeldBack = append(b.HeldBack, rule)
	}
}
