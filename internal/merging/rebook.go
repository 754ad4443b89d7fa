package merging

import (
	"iter"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

// rebookSteps are the passes of a points.Rebooking. The last two post what the others work out.
var rebookSteps = []step{
	{name: "undo_uses", run: returnUses},
	{name: "undo_rebook", run: func(j *job) bool { return j.eachDebt(points.Rebooking.Rebook) }},
	{name: "undo_carry", run: carry},
	{name: "undo_adjust_lots", run: postLots},
	{name: "undo_adjust_debt", run: postDebts},
}

const postingSteps = 2

func (j *job) rebooking() points.Rebooking {
	m := j.merge
	return points.Rebooking{Books: j.Books(), Merge: m.ID, ReservedAt: m.Reservation.At, Side: m.SideOf, Other: m.Other, Victim: m.Undo.Victim}
}

func returnUses(j *job) bool {
	r := j.rebooking()
	uses, done := pageOf(j, j.Uses, store.UsesSince.Of(j.target().Members(), store.Filter{Tick: r.ReservedAt}))
	for _, use := range uses {
		for _, draw := range use.Draws {
			j.Lots.Want(draw.Lot)
		}
	}
	for _, use := range uses {
		r.Return(use)
	}
	return done
}

// eachDebt makes a page of a pass over the uses that owe. The lots that it offers are narrowed to
// what uses of that page could draw on.
func (j *job) eachDebt(pass func(points.Rebooking, *points.Use)) bool {
	m, r := j.merge, j.rebooking()
	debts, done := pageOf(j, j.Uses, store.Debts.Of(j.target().Members(), store.Filter{}))
	if len(debts) == 0 {
		return done
	}
	earliest, latest := max(debts[0].At, r.ReservedAt), max(debts[len(debts)-1].At, r.ReservedAt)
	members := map[id.Account][]id.Account{m.Source: j.membersOf(m.Source), m.Target: j.membersOf(m.Target)}
	owners, unexpired := store.Owners{m.Source, m.Target}, ledger.ExpiringAfter(earliest)
	later := store.UnspentLots.Cursor(&points.Lot{LotID: points.LotID{Tick: earliest}})

	r.ByExpiry = func(side id.Account, wallet points.Wallet) iter.Seq[*points.Lot] {
		filter := store.Filter{Owners: owners, Wallet: wallet, Tick: latest}
		return j.Lots.Scan(store.LiveLots.Of(members[side], filter).From(unexpired), store.DormantLots.Of(members[side], filter).From(unexpired))
	}
	r.ByAge = func(side id.Account, wallet points.Wallet) iter.Seq[*points.Lot] {
		return j.Lots.Scan(store.UnspentLots.Of(members[side], store.Filter{Owners: owners, Wallet: wallet, Tick: tick.Never}).From(later))
	}
	for _, debt := range debts {
		for _, preferred := range debt.Prefer {
			j.Lots.Want(preferred)
		}
	}
	for _, debt := range debts {
		pass(r, debt)
	}
	return done
}

func carry(j *job) bool {
	return j.eachDebt(func(r points.Rebooking, use *points.Use) {
		if carrier := r.Carry(use); carrier != nil {
			j.merge.Open(merge.Adjustment{
				Asset: merge.Points, Wallet: use.Wallet, Debtor: r.Side(use.Origin), Creditor: carrier.Origin, Amount: carrier.Amount,
			})
			j.journal(merge.Carried, use.Origin, merge.ItemID(use.String()))
		}
	})
}

func postLots(j *job) bool {
	posting, at := j.Posting(""), j.Tick(j.merge.Target)
	return walk(j, j.Lots, store.ShiftedLots.Of(j.target().Members(), store.Filter{}), func(lot *points.Lot) {
		j.adjusted(lot.Origin, lot.String(), lot.Wallet, posting.PostLot(lot, at))
	})
}

func postDebts(j *job) bool {
	posting, at := j.Posting(""), j.Tick(j.merge.Target)
	return walk(j, j.Uses, store.ShiftedUses.Of(j.target().Members(), store.Filter{}), func(use *points.Use) {
		j.adjusted(use.Origin, use.String(), use.Wallet, posting.PostDebt(use, at))
	})
}

// adjusted enters a difference in the journal and the adjustment ledger. What one side gains the
// other loses, so the source's side tells it all.
func (j *job) adjusted(origin id.Account, item string, wallet points.Wallet, gained points.Amount) {
	j.journal(merge.Adjusted, origin, merge.ItemID(item))
	if j.merge.SideOf(origin) == j.merge.Source {
		j.merge.Settle(wallet, gained)
	}
}

// pageOf collects what walk would visit, so that what the rows need can load in bulk.
func pageOf[K comparable, R any](j *job, rows *store.Rows[K, R], r store.Range[K, R]) (page []*R, done bool) {
	done = walk(j, rows, r, func(row *R) { page = append(page, row) })
	return page, done
}
