package linking

import (
	"math"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/store"
)

// EraseLegacy leaves only a legacy account's keyed hash, by which imports know to pass it by, and its
// orders without what could name a person. It can be repeated. It returns what the audit log may
// have notes on.
func EraseLegacy(rows *ledger.Tx, hash link.Legacy) (subjects []string) {
	tx := newSession(rows)
	row := tx.LegacyAccounts.Get(hash)
	if l := tx.Links.Get(hash); l != nil {
		tx.removeLink(l)
	}
	if r := tx.Reviews.Get(hash); r != nil {
		tx.Reviews.Delete(r)
	}
	tx.Reindex(row.System, string(hash), new(tx.openLegacy(row).Account), &match.Account{})
	row.Person, row.Reason, row.Refused, row.Sealed = hash, link.Erased, nil, nil
	tx.LegacyAccounts.Put(row)
	tx.ForgetReaders(hash)
	tx.eraseSamples(hash)

	orders := tx.ordersOf(hash)
	for _, stored := range orders {
		stored.Sealed = tx.Vault.Seal(orderPurpose, string(stored.Hash), new(tx.openOrder(stored).Anonymous()).Encode(nil))
		tx.LegacyOrders.Put(stored)
		subjects = append(subjects, string(stored.Hash))
	}
	for _, note := range tx.NotesOn(convert(orders, func(o *store.LegacyOrder) link.OrderHash { return o.Hash })) {
		tx.LegacyNotes.Delete(tx.LegacyNotes.Get(note.NoteID))
	}
	return append(subjects, string(hash))
}

// BarSurvivors makes tombstones for the survivors that the legacy accounts name and that were never
// imported, since erasing those forgets the names. It returns them.
func BarSurvivors(rows *ledger.Tx, hashes []link.Legacy) (barred []link.Legacy) {
	tx := newSession(rows)
	for _, hash := range hashes {
		row := tx.LegacyAccounts.Get(hash)
		if into := tx.openLegacy(row).MergedInto; into != "" {
			if survivor := tx.hash.legacy(row.System, into); tx.bar(survivor, row.System, row.Batch) {
				barred = append(barred, survivor)
			}
		}
	}
	return barred
}

// bar stores a legacy account as erased, unless it is stored.
func (tx *session) bar(hash link.Legacy, system link.System, batch link.BatchID) (barred bool) {
	if barred = tx.LegacyAccounts.Get(hash) == nil; barred {
		tx.LegacyAccounts.Put(&store.LegacyAccount{Hash: hash, System: system, Batch: batch, Person: hash, Reason: link.Erased})
	}
	return barred
}

// PurgeLegacy removes an erased legacy account's orders.
func PurgeLegacy(rows *ledger.Tx, hash link.Legacy) (subjects []string) {
	subjects = EraseLegacy(rows, hash)
	for _, stored := range newSession(rows).ordersOf(hash) {
		rows.LegacyOrders.Delete(stored)
	}
	return subjects
}

func (tx *session) ordersOf(holder link.Legacy) []*store.LegacyOrder {
	var hashes []link.OrderHash
	tx.EachLegacyOrder([]link.Legacy{holder}, func(o *store.LegacyOrder) { hashes = append(hashes, o.Hash) })
	for _, hash := range hashes {
		tx.LegacyOrders.Want(hash)
	}
	return convert(hashes, tx.LegacyOrders.Get)
}

// eraseSamples keeps a verdict, which a release rests on, and erases what the reviewer wrote with it.
func (tx *session) eraseSamples(person link.Legacy) {
	places := convert(tx.BatchesAfter(0, math.MaxInt32), func(b *link.Batch) link.SampleID { return link.SampleID{Batch: b.ID, Person: person} })
	for _, place := range places {
		tx.Samples.Want(place)
	}
	for _, sample := range slices.DeleteFunc(convert(places, tx.Samples.Get), func(s *link.Sample) bool { return s == nil }) {
		if sample.Verdict == link.Pending {
			tx.Samples.Delete(sample)
			continue
		}
		must(sample, audit.EraseNotesThat(tx.Tx.Tx, tx.Vault, batchSubject(sample.Batch), func(note string) bool { return strings.HasPrefix(note, string(person)) }))
	}
}
