package proving

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/vault"
	"github.com/onefold/onefold/internal/words"
)

const (
	invitationDays = 7
	// MergePath is followed by an invitation's ticket.
	MergePath = "/merge/"

	invitationTicket vault.Ticket[Invited] = "invitation"
)

// An InviteRequest asks for a link. All of it is optional.
type InviteRequest struct {
	Send      bool           `json:"send,omitzero" doc:"Also sends the link to each account's verified mailbox, or else its verified phone."`
	Language  words.Language `json:"language,omitempty" enum:"en,ko" doc:"That message's."`
	ReturnURL string         `json:"return_url,omitempty" doc:"Where the last page leads. It must be under a --return-url."`
	// Once, if set, makes a repeat of the request send and record nothing.
	Once string `json:"-"`
}

// A Link is a page's address for one customer.
type Link struct {
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
	SentTo    []string  `json:"sent_to,omitempty" doc:"Masked."`
}

// Invited is what an invitation says.
type Invited struct {
	Merge  id.Merge `json:"m"`
	Return string   `json:"r,omitempty"`
}

// Invite returns the link to the pages on which a customer proves, previews and confirms a proposal.
func (p *Proofs) Invite(ctx context.Context, caller access.Caller, mergeID id.Merge, r InviteRequest) (Link, error) {
	return write(ctx, p, caller, access.ProposeMerges, func(tx *ledger.Tx) (Link, error) {
		m, pair, err := merging.ProposalOf(tx, mergeID)
		if err = cmp.Or(err, p.checkReturn(r.ReturnURL), p.checkURL()); err != nil {
			return Link{}, err
		}
		const life = invitationDays * 24 * time.Hour
		expires, repeated := r.remember(tx, m.ID, tx.Now.Add(life))
		link := Link{ExpiresAt: expires.UTC().Truncate(time.Second)}
		link.URL = p.URL + MergePath + invitationTicket.Issue(tx.Vault, Invited{m.ID, r.ReturnURL}, link.ExpiresAt)
		if !repeated {
			tx.Record(caller.Did("merge.invite", string(m.ID), ""))
		}
		if !r.Send {
			return link, nil
		}
		var sent []proof.Contact
		for _, a := range pair {
			contacts, err := p.verifiedContacts(tx, a.ID)
			if err == nil && len(contacts) > 0 && !slices.Contains(sent, contacts[0]) {
				sent, link.SentTo = append(sent, contacts[0]), append(link.SentTo, contacts[0].Masked())
				if repeated {
					continue
				}
				message := delivery.Message{Kind: delivery.Invitation, To: contacts[0], Language: r.Language, Link: link.URL}
				err = cmp.Or(spend(tx, sends(caller, "invitation", string(a.ID))), p.post(tx, a.ID, life, message, words.Values{"Days": strconv.Itoa(invitationDays)}))
			}
			if err != nil {
				return Link{}, err
			}
		}
		if len(sent) == 0 {
			return Link{}, problem.New(problem.NoContact, "neither account has a verified contact that onefold is configured to reach: leave send out, and pass the link on yourself")
		}
		return link, nil
	})
}

// remember returns when the invitation expires, which for a repeat is when the first one does.
func (r InviteRequest) remember(tx *ledger.Tx, mergeID id.Merge, expires tick.Time) (_ tick.Time, repeated bool) {
	if r.Once == "" {
		return expires, false
	}
	key := tx.Vault.Fingerprint(allowancePurpose, "invitation form", string(mergeID), r.Once, strconv.FormatBool(r.Send), string(r.Language))
	if first := tx.Allowances.Get(key); first != nil && tx.Now < first.Expires {
		return first.Expires, true
	}
	tx.Allowances.Put(&proof.Allowance{Key: key, Expires: expires, Used: 1})
	return expires, false
}

// Invitation reads the ticket of an invitation's link.
func (p *Proofs) Invitation(ticket string) (Invited, error) {
	return redeem(p, invitationTicket, ticket)
}

func (p *Proofs) checkURL() error {
	if p.URL == "" {
		return errNoURL
	}
	return nil
}
