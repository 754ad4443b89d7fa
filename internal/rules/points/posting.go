package points

import (
	"math"
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A Posting is the changes that one event, or one page of background work, makes to the books.
// It must be closed.
type Posting struct {
	Books Books
	Event id.Event
	// credited lists the wallets that gained points, and so may now pay debts.
	credited []purse
}

type purse struct {
	account id.Account
	wallet  Wallet
}

// Close pays debts from the points that the posting brought in. It comes last so that an order's
// own claw-back reaches its lot before older debts do.
func (p *Posting) Close() {
	for _, credited := range p.credited {
		p.PayDebts(credited.account, credited.wallet, math.MaxInt)
	}
	p.credited = nil
}

// Grant adds a lot.
func (p *Posting) Grant(origin id.Account, wallet Wallet, amount Amount, expiresAt tick.Time) *Lot {
	lot := &Lot{
		LotID: LotID{Origin: origin, Tick: p.Books.Tick(origin)},
		Owner: p.Books.Representative(origin), Wallet: wallet, Event: p.Event,
		Amount: amount, Remaining: amount, ExpiresAt: expiresAt,
	}
	p.Books.PutLot(lot)
	p.Books.AddToTotal(lot.Owner, Total{Wallet: wallet, Points: amount})
	p.credit(origin, wallet)
	p.Expire(lot, lot.Tick)
	return lot
}

// Expire sweeps the lot if it is due at the given time.
func (p *Posting) Expire(lot *Lot, at tick.Time) {
	if due := lot.Remaining - lot.Available(at); due > 0 {
		lot.Expired += due
		p.postToLot(lot, ExpireEntry, -due, p.Books.Tick(lot.Origin))
	}
}

// PayDebts pays the account's debts from its lots, oldest debt first. It makes at most limit
// draws, and returns how many it made.
func (p *Posting) PayDebts(account id.Account, wallet Wallet, limit int) (draws int) {
	if total := p.Books.Total(p.Books.Representative(account), wallet); total.Debt == 0 || total.Points == 0 {
		return 0
	}
	at := p.Books.Tick(account)
	for debt := range p.Books.Debts(account, wallet) {
		for lot := range p.Books.Live(account, wallet) {
			if paid := min(debt.Owed, lot.Available(at)); paid > 0 {
				debt.draw(lot, paid, at)
				p.postToLot(lot, TransferEntry, -paid, at)
				p.postToDebt(debt, TransferEntry, paid, at)
				if draws++; draws == limit {
					return draws
				}
			}
			if debt.Owed == 0 {
				break
			}
		}
		if debt.Owed > 0 {
			break
		}
	}
	return draws
}

// MoveLot gives the lot a new owner.
func MoveLot(books Books, lot *Lot, to id.Account) {
	books.AddToTotal(lot.Owner, Total{Wallet: lot.Wallet, Points: -lot.Remaining})
	books.AddToTotal(to, Total{Wallet: lot.Wallet, Points: lot.Remaining})
	lot.Owner = to
}

// MoveDebt gives the use's debt a new owner.
func MoveDebt(books Books, use *Use, to id.Account) {
	books.AddToTotal(use.Owner, Total{Wallet: use.Wallet, Debt: -use.Owed})
	books.AddToTotal(to, Total{Wallet: use.Wallet, Debt: use.Owed})
	use.Owner = to
}

func (p *Posting) credit(account id.Account, wallet Wallet) {
	if credited := (purse{account, wallet}); !slices.Contains(p.credited, credited) {
		p.credited = append(p.credited, credited)
	}
}

// postToLot and postToDebt are the only ways in which a balance changes after a grant. Each keeps
// the row, its entry and its owner's total in step.
func (p *Posting) postToLot(lot *Lot, kind EntryKind, amount Amount, at tick.Time) {
	lot.Remaining += amount
	p.Books.PutLot(lot)
	p.Books.AddToTotal(lot.Owner, Total{Wallet: lot.Wallet, Points: amount})
	p.Books.Post(Entry{EntryID{lot.Origin, at, kind, lot.Tick, lot.Wallet}, amount, p.Event})
}

func (p *Posting) postToDebt(use *Use, kind EntryKind, amount Amount, at tick.Time) {
	if use.Owed == 0 {
		use.Owner = p.Books.Representative(use.Origin)
	}
	use.Owed -= amount
	p.Books.PutUse(use)
	p.Books.AddToTotal(use.Owner, Total{Wallet: use.Wallet, Debt: -amount})
	p.Books.Post(Entry{EntryID{use.Origin, at, kind, 0, use.Wallet}, amount, p.Event})
}
