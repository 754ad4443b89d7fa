package points

import (
	"iter"
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A Rebooking works out where each side of a merge would stand had it never happened. It makes
// four passes, each of which can stop after any row and go on in another transaction:
//
//  1. Return gives back what each use has drawn since the reservation, so that it owes it.
//  2. Rebook lets each use that owes draw on its own side, oldest first.
//  3. Carry leaves the spending that is still uncovered on the other side.
//  4. PostLot and PostDebt enter the differences.
//
// Until the last pass, changes collect in the rows' Shift, and no balance moves.
type Rebooking struct {
	Books      Books
	Merge      id.Merge
	ReservedAt tick.Time
	// Side returns the merge's source or target, whichever the ID belonged to.
	Side func(origin id.Account) id.Account
	// Other returns the side that is not the given one.
	Other func(side id.Account) id.Account
	// Victim is the side that was taken over, if any.
	Victim id.Account
	// ByExpiry and ByAge yield a side's lots that have unspent points, even expired ones.
	ByExpiry, ByAge func(side id.Account, wallet Wallet) iter.Seq[*Lot]
}

// Return is the first pass.
func (r Rebooking) Return(use *Use) {
	use.Draws = slices.DeleteFunc(use.Draws, func(draw Draw) bool {
		if draw.Tick <= r.ReservedAt {
			return false
		}
		r.shift(use, r.Books.Lot(draw.Lot), draw.Amount)
		return true
	})
	// Even a spend that is restored or carried for now gets an heir, because it may come back.
	if r.Side(use.Origin) == r.Victim && r.spentSince(use) && use.Heir(r.Books) == use {
		r.standIn(use, Spend, use.Owed)
	}
}

// Rebook is the second pass.
func (r Rebooking) Rebook(use *Use) {
	side, usedAt := r.Side(use.Origin), max(use.At, r.ReservedAt)
	now := r.Books.Tick(use.Origin)
	covered := func(lot *Lot) bool {
		if amount := min(use.Owed, lot.Unspent()); amount > 0 {
			use.draw(lot, amount, now)
			r.shift(use, lot, -amount)
		}
		return use.Owed == 0
	}
	for _, preferred := range use.Prefer {
		// An earlier undo may have taken the lot out of the merged account altogether.
		inside := r.Books.Representative(preferred.Origin) == r.Books.Representative(use.Origin)
		if inside && r.Side(preferred.Origin) == side && covered(r.Books.Lot(preferred)) {
			return
		}
	}
	for lot := range r.ByExpiry(side, use.Wallet) {
		if lot.Tick <= usedAt && usedAt < lot.ExpiresAt && covered(lot) {
			return
		}
	}
	for lot := range r.ByAge(side, use.Wallet) {
		if usedAt < lot.Tick && lot.Tick < lot.ExpiresAt && covered(lot) {
			return
		}
	}
}

// Carry is the third pass. It returns the use that now stands on the other side, if any.
func (r Rebooking) Carry(use *Use) *Use {
	// What the use owed before the undo was never the other side's to bear.
	uncovered := min(use.Owed, use.Shift)
	if uncovered <= 0 || !r.spentSince(use) || use.Kind == Carry && use.Merge == r.Merge {
		return nil
	}
	carrier := r.standIn(use, Carry, uncovered)
	r.Rebook(carrier)
	return carrier
}

// spentSince tells the uses that may stay on the other side from those that become debt. A respend
// counts as the spend that it repeats, so that the order in which refunds arrived does not matter.
func (r Rebooking) spentSince(use *Use) bool {
	return (use.Kind == Spend || use.Kind == Carry) && use.At > r.ReservedAt || use.FirstAt > r.ReservedAt
}

// shift moves amount from the use's draws back to the lot, or the other way if it is negative.
func (r Rebooking) shift(use *Use, lot *Lot, amount Amount) {
	lot.Shift += amount
	use.Owed += amount
	use.Shift += amount
	r.Books.PutLot(lot)
	r.Books.PutUse(use)
}

// standIn hands amount of what the use owes to a new use on the other side.
func (r Rebooking) standIn(use *Use, kind UseKind, amount Amount) *Use {
	other := r.Other(r.Side(use.Origin))
	made := r.Books.Tick(other)
	carrier := &Use{
		UseID: UseID{Origin: other, At: use.At, Made: made}, Drawn: made,
		Kind: kind, Wallet: use.Wallet, Event: use.Event, For: use.UseID, Merge: r.Merge,
		Amount: amount, Owed: amount, Shift: amount,
	}
	use.Owed -= amount
	use.Shift -= amount
	use.Carriers = append(use.Carriers, carrier.UseID)
	r.Books.PutUse(use)
	r.Books.PutUse(carrier)
	return carrier
}

// PostLot enters the lot's difference, and returns what its side gained by it.
func (p *Posting) PostLot(lot *Lot, at tick.Time) Amount {
	gained := lot.Shift
	lot.Shift = 0
	if lot.ExpiresAt > at {
		p.postToLot(lot, AdjustmentEntry, gained, at)
		return gained
	}
	p.Expire(lot, at)
	lot.Expired += gained
	p.Books.PutLot(lot)
	return gained
}

// PostDebt enters the use's difference, and returns what its side gained by it.
func (p *Posting) PostDebt(use *Use, at tick.Time) Amount {
	gained := -use.Shift
	use.Owed, use.Shift = use.Owed+gained, 0
	p.postToDebt(use, AdjustmentEntry, gained, at)
	return gained
}
