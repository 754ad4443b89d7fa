package proving

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/vault"
)

const (
	handoverLife = 5 * time.Minute
	// HandoverPath is followed by a hand-over's ticket.
	HandoverPath = "/start/"

	handoverTicket vault.Ticket[handover] = "hand-over"
)

var once = []proof.Limit{{Name: "hand-over", Times: 1, Window: 2 * handoverLife}}

// A Page is where a hand-over leads.
type Page string

// The pages.
const (
	ClaimPage  Page = "claim"
	LoginsPage Page = "logins"
)

// A HandoverRequest is the company's word that a customer is signed in.
type HandoverRequest struct {
	Page      Page        `json:"page,omitempty" enum:"claim,logins" doc:"claim, the usual one, finds old orders. logins proves those that a merge left unproven."`
	System    link.System `json:"system,omitempty" doc:"The legacy system to claim in. If there are several and it is left out, the customer chooses."`
	ReturnURL string      `json:"return_url,omitempty" doc:"Where the last page leads. It must be under a --return-url."`
}

// A Customer is signed in at the company's site.
type Customer struct {
	Account id.Account `json:"a"`
	// Since is when the company said so. A merge or an undo after that signs them out.
	Since  tick.Time   `json:"t"`
	System link.System `json:"s,omitempty"`
	Return string      `json:"r,omitempty"`
}

type handover struct {
	Customer `json:"c"`
	Page     Page   `json:"p"`
	Nonce    string `json:"n"`
}

// Handover returns a link that signs the customer in to the pages, once and within minutes.
func (p *Proofs) Handover(ctx context.Context, caller access.Caller, accountID id.Account, r HandoverRequest) (Link, error) {
	return write(ctx, p, caller, access.HandOver, func(tx *ledger.Tx) (Link, error) {
		_, representative, err := tx.Resolve(accountID)
		if err == nil {
			err = representative.CheckIntact()
		}
		if r.Page = cmp.Or(r.Page, ClaimPage); err == nil && r.System != "" {
			_, err = linking.SystemOf(tx, r.System)
		}
		if err = cmp.Or(err, p.checkReturn(r.ReturnURL), p.checkURL()); err != nil {
			return Link{}, err
		}
		tx.Record(caller.Did("account.hand_over", string(accountID), string(r.Page)))
		customer, expires := Customer{accountID, tx.TimeOf(representative) + 1, r.System, r.ReturnURL}, tx.Now.Add(handoverLife).UTC().Truncate(time.Second)
		return Link{URL: p.URL + HandoverPath + handoverTicket.Issue(tx.Vault, handover{customer, r.Page, rand.Text()}, expires), ExpiresAt: expires}, nil
	})
}

// Enter spends a hand-over's ticket. If it was spent before, the error comes with what it said.
func (p *Proofs) Enter(ctx context.Context, caller access.Caller, ticket string) (Customer, Page, error) {
	h, err := redeem(p, handoverTicket, ticket)
	if err == nil {
		_, err = write(ctx, p, caller, access.ActForCustomers, func(tx *ledger.Tx) (bool, error) {
			if spend(tx, []charge{{limits: once, who: h.Nonce}}) != nil {
				return false, ErrOldLink
			}
			return true, nil
		})
	}
	return h.Customer, h.Page, err
}

// admit returns the merged account of a customer who may go on. Since is zero if the company's backend
// itself is calling.
func (c Customer) admit(tx *ledger.Tx) (*account.Account, error) {
	_, representative, err := tx.Resolve(c.Account)
	switch {
	case err != nil:
		return nil, err
	case representative.Erasure != account.Intact:
		return nil, representative.CheckIntact()
	case c.Since != 0 && !representative.SessionStands(c.Since):
		return nil, ErrOldLink
	case representative.Frozen:
		return nil, problem.New(problem.Frozen, "account %q is frozen: support must unfreeze it first", c.Account)
	case representative.Moving:
		return nil, ledger.Busy(c.Account)
	}
	return representative, nil
}

// onCustomer runs work for a customer who may go on.
func onCustomer[T any](ctx context.Context, p *Proofs, caller access.Caller, c Customer, work func(*ledger.Tx, *account.Account) (T, error)) (T, error) {
	return write(ctx, p, caller, access.ActForCustomers, func(tx *ledger.Tx) (none T, _ error) {
		a, err := c.admit(tx)
		if err != nil {
			return none, err
		}
		return work(tx, a)
	})
}
