package linking

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

// maxNotes bounds the notes on one order, which are shown with it.
const maxNotes = 100

// A NewNote is a return or a remark to record against a legacy order.
type NewNote struct {
	ID   string `json:"id" doc:"Your own ID for it. Sending it again changes nothing."`
	Kind string `json:"kind" enum:"return,note"`
	Text string `json:"text" minLength:"1" maxLength:"2000"`
}

// A Note is one that has been recorded.
type Note struct {
	NewNote
	LinkKey link.Key  `json:"link_key" doc:"The key that it was recorded under."`
	Author  string    `json:"author"`
	At      time.Time `json:"at"`
}

// AddNote records a return or a remark against an order that the link's history has.
func (s *Links) AddNote(ctx context.Context, caller access.Caller, key link.Key, orderID string, n NewNote) (Note, error) {
	if err := cmp.Or(caller.May(access.AnnotateLinks), id.Check("id", n.ID)); err != nil {
		return Note{}, err
	}
	return write(ctx, s, func(tx *session) (Note, error) {
		links, err := tx.linksWith(key)
		if err != nil {
			return Note{}, err
		}
		order := tx.LegacyOrders.Get(tx.hash.order(links[0].System, orderID))
		if order == nil || !slices.ContainsFunc(links, func(l *link.Link) bool { return l.Legacy == order.Holder }) {
			return Note{}, errUnknownOrder
		}
		notes := tx.notesOn(order.Hash)[order.Hash]
		switch at := slices.IndexFunc(notes, func(old Note) bool { return old.ID == n.ID }); {
		case at >= 0 && notes[at].NewNote == n && notes[at].LinkKey == key:
			return notes[at], nil
		case at >= 0:
			return Note{}, problem.New(problem.NoteConflict, "the order has another note with this id: send a new id")
		case len(notes) >= maxNotes:
			return Note{}, problem.Invalid("the order has %d notes, which is the most: keep further ones in your support tool", maxNotes)
		}
		note, place := Note{n, key, caller.Name, tx.Now.UTC()}, store.NoteID{Order: order.Hash, Hash: tx.Vault.Fingerprint(notePurpose, string(order.Hash), n.ID)}
		tx.LegacyNotes.Put(&store.LegacyNote{NoteID: place, Sealed: tx.Vault.Seal(notePurpose, place.Hash, must(json.Marshal(note)))})
		tx.Record(caller.Did("link.record_"+n.Kind, string(order.Holder), orderID))
		return note, nil
	})
}

// notesOn returns each order's notes, oldest first.
func (tx *session) notesOn(orders ...link.OrderHash) map[link.OrderHash][]Note {
	byOrder := map[link.OrderHash][]Note{}
	for _, row := range tx.NotesOn(orders) {
		var note Note
		must(row, json.Unmarshal(must(tx.Vault.Open(notePurpose, row.Hash, row.Sealed)), &note))
		byOrder[row.Order] = append(byOrder[row.Order], note)
	}
	for _, notes := range byOrder {
		slices.SortFunc(notes, func(a, b Note) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.ID, b.ID)) })
	}
	return byOrder
}
