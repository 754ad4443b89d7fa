package merge

import "github.com/onefold/onefold/internal/rules/id"

// An Action is what a step did to an item.
type Action string

// The actions in a journal.
const (
	// Moved gave the item to the target, and Returned gave it back to the source.
	Moved    Action = "moved"
	Returned Action = "returned"
	// Adjusted changed a lot or a debt by the difference that the undo found.
	Adjusted Action = "adjusted"
	// Carried left a spend on the other side, and Resolved settled that.
	Carried  Action = "carried"
	Resolved Action = "resolved"
	// Lifted, Restored, Contested and Given are a takeover undo's doing: to a sanction, to a removed
	// login, to an order paid since, and to one that an operator gave to the other side.
	Lifted    Action = "lifted"
	Restored  Action = "restored"
	Contested Action = "contested"
	Given     Action = "given"
)

// An ItemID names an item among its origin's items of one asset.
type ItemID string

// A PageID is a page's place in its merge's journal, from 1.
type PageID struct {
	Merge  id.Merge
	Number int
}

// A Page lists items of one origin that one step treated alike, in one transaction.
type Page struct {
	PageID
	Step   StepName
	Action Action
	Origin id.Account
	Items  []ItemID
}
