package audit

import "github.com/onefold/onefold/internal/store"

// A Kind is what a record's subject names. An account, a merge, an event and a batch may all be called "7".
type Kind int

// The kinds. OfLegacy is the keyed hash of a legacy account or order, and OfNobody is no person's.
const (
	OfAccount Kind = iota
	OfMerge
	OfEvent
	OfLegacy
	OfNobody
)

// Topics lists, by the kind of their subjects, what actions start with before the dot.
var Topics = [...][]string{
	OfAccount: {"account", "claim", "login", "payment", "person"},
	OfMerge:   {"merge", "case", "report", "voucher"},
	OfEvent:   {"event"},
	OfLegacy:  {"legacy", "link", "review", "person"},
	OfNobody:  {"audit", "batch", "changes", "console", "database", "encryption", "key", "load", "participant", "payment connection", "webhook"},
}

// EraseNotes empties the notes on some subjects of one kind, but for those of one action.
func EraseNotes[T ~string](tx *store.Tx, kind Kind, subjects []T, exceptAction string) {
	if len(subjects) == 0 {
		return
	}
	texts := make([]string, len(subjects))
	for i, subject := range subjects {
		texts[i] = string(subject)
	}
	for _, topic := range Topics[kind] {
		tx.EraseAuditNotes(topic, texts, exceptAction)
	}
}
