package points

import (
	"cmp"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// Spend takes amount from the lots that expire first. If they fall short it takes nothing and
// returns nil.
func (p *Posting) Spend(origin id.Account, wallet Wallet, amount Amount) *Use {
	total := p.Books.Total(p.Books.Representative(origin), wallet)
	if total.Points-total.Debt < amount {
		return nil
	}
	// The total may count lots that are due but not swept, so the lots have the last word.
	at, found := p.Books.Tick(origin), Amount(0)
	for lot := range p.Books.Live(origin, wallet) {
		if found += lot.Available(at); found >= amount {
			return p.take(Use{UseID: UseID{Origin: origin, At: at}, Kind: Spend, Wallet: wallet, Amount: amount})
		}
	}
	return nil
}

// Take takes amount whether or not the account has it: from the preferred lots, then from those
// that expire first, and the rest as debt.
func (p *Posting) Take(kind UseKind, origin id.Account, wallet Wallet, amount Amount, prefer ...LotID) *Use {
	return p.take(Use{
		UseID: UseID{Origin: origin, At: p.Books.Tick(origin)},
		Kind:  kind, Wallet: wallet, Amount: amount, Prefer: prefer,
	})
}

// Respend takes amount again from whoever answers for a spend that was restored.
func (p *Posting) Respend(spend *Use, amount Amount, prefer []LotID) *Use {
	origin := spend.Heir(p.Books).Origin
	return p.take(Use{
		UseID: UseID{Origin: origin, At: p.Books.Tick(origin)},
		Kind:  Respend, Wallet: spend.Wallet, Amount: amount, Prefer: prefer, FirstAt: cmp.Or(spend.FirstAt, spend.At),
	})
}

func (p *Posting) take(taken Use) *Use {
	use, left, kind := &taken, taken.Amount, taken.entryKind()
	use.Event, use.Drawn = p.Event, use.At
	draw := func(lot *Lot) {
		if amount := min(left, lot.Available(use.At)); amount > 0 {
			left -= amount
			use.draw(lot, amount, use.At)
			p.postToLot(lot, kind, -amount, use.At)
		}
	}
	for _, preferred := range use.Prefer {
		if p.Books.Representative(preferred.Origin) != p.Books.Representative(use.Origin) {
			continue
		}
		lot := p.Books.Lot(preferred)
		p.Expire(lot, use.At)
		// What expired unspent offsets the use. The balance never had it, so there is no entry.
		if offset := min(left, lot.Expired); offset > 0 {
			left, lot.Expired = left-offset, lot.Expired-offset
			use.draw(lot, offset, use.At)
			p.Books.PutLot(lot)
		}
		draw(lot)
	}
	if left > 0 {
		for lot := range p.Books.Live(use.Origin, use.Wallet) {
			if draw(lot); left == 0 {
				break
			}
		}
	}
	if left > 0 {
		p.postToDebt(use, kind, -left, use.At)
	}
	p.Books.PutUse(use)
	return use
}

// Restore reverses amount of a use. The points go to whoever bore it: other accounts first, then
// the company, then its own debt, then its lots, latest draw first and with their old expiry.
func (p *Posting) Restore(use *Use, amount Amount) { p.reverse(use, amount, RestoreEntry) }

func (p *Posting) reverse(use *Use, amount Amount, kind EntryKind) {
	use.Amount -= amount
	p.Books.PutUse(use)
	for _, carrierID := range use.Carriers {
		carrier := p.Books.Use(carrierID)
		if part := min(amount, carrier.Amount); part > 0 {
			amount -= part
			p.reverse(carrier, part, kind)
			p.Books.Repaid(carrier, part)
		}
	}
	forgiven := min(amount, use.Forgiven)
	amount, use.Forgiven = amount-forgiven, use.Forgiven-forgiven

	at := p.Books.Tick(use.Origin)
	if owed := min(amount, use.Owed); owed > 0 {
		amount -= owed
		p.postToDebt(use, kind, owed, at)
	}
	for amount > 0 {
		last := &use.Draws[len(use.Draws)-1]
		part := min(amount, last.Amount)
		p.refill(p.Books.Lot(last.Lot), part, kind, at)
		if amount, last.Amount = amount-part, last.Amount-part; last.Amount == 0 {
			use.Draws = use.Draws[:len(use.Draws)-1]
		}
	}
}

func (p *Posting) refill(lot *Lot, amount Amount, kind EntryKind, at tick.Time) {
	p.postToLot(lot, kind, amount, at)
	p.Expire(lot, at)
	p.credit(lot.Origin, lot.Wallet)
}

// Collect makes the spender bear what the carrier bore for it, as debt.
func (p *Posting) Collect(carrier *Use) {
	spend, amount := p.Books.Use(carrier.For), carrier.Amount
	p.reverse(carrier, amount, AdjustmentEntry)
	heir := spend.Heir(p.Books)
	for link := heir; link != spend; link = p.Books.Use(link.For) {
		link.Amount += amount
		p.Books.PutUse(link)
	}
	p.postToDebt(heir, AdjustmentEntry, -amount, p.Books.Tick(heir.Origin))
	p.credit(heir.Origin, heir.Wallet)
}

// Forgive makes the company bear what the carrier bore.
func (p *Posting) Forgive(carrier *Use) {
	spend, amount := p.Books.Use(carrier.For), carrier.Amount
	p.reverse(carrier, amount, AdjustmentEntry)
	spend.Forgiven += amount
	p.Books.PutUse(spend)
}
