package proving

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/vault"
	"github.com/onefold/onefold/internal/words"
)

const (
	reportDays = 30
	// noticeLife is how long a mail server or gateway may be down before a customer goes untold.
	noticeLife = 3 * 24 * time.Hour
	// ReportPath is followed by the ticket of a "this wasn't me" link.
	ReportPath = "/not-me/"

	reportTicket  vault.Ticket[told] = "report"
	reportPurpose vault.Purpose      = "report"
)

// told is whose contact was told of which merge.
type told struct {
	Merge  id.Merge `json:"m"`
	Source bool     `json:"s,omitzero"`
}

// tellOfMerge writes to both accounts' verified contacts as they are now, before anyone can change them.
func (p *Proofs) tellOfMerge(tx *ledger.Tx, caller access.Caller, m *merge.Merge) error {
	if len(p.Senders) == 0 {
		return nil
	}
	var sent []proof.Contact
	for _, side := range []id.Account{m.Source, m.Target} {
		contacts, err := p.verifiedContacts(tx, side)
		if err != nil {
			return err
		}
		link := p.URL + ReportPath + reportTicket.Issue(tx.Vault, told{m.ID, side == m.Source}, tx.Now.Add(reportDays*24*time.Hour).UTC())
		for _, contact := range contacts {
			if slices.Contains(sent, contact) {
				continue
			}
			sent = append(sent, contact)
			message := delivery.Message{Kind: delivery.Merged, To: contact, Language: caller.Language, Link: link}
			if err := p.post(tx, side, noticeLife, message, words.Values{"Days": strconv.Itoa(reportDays)}); err != nil {
				return err
			}
		}
	}
	return nil
}

// A Notice is what a "this wasn't me" link leads to.
type Notice struct {
	MergedAt time.Time
	Undone   bool
	// Report is the state of the case that the link has opened, if it has.
	Report    proof.CaseState
	Reference id.Merge
}

// Notice reads a link's ticket. It changes nothing, since mail scanners follow links.
func (p *Proofs) Notice(ctx context.Context, ticket string) (Notice, error) {
	return ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) (Notice, error) {
		m, c, err := p.reportOf(tx, ticket)
		if err != nil {
			return Notice{}, err
		}
		return Notice{m.Reservation.At.UTC(), m.Undo != nil, c.State, m.ID}, nil
	})
}

// Report freezes the account that the link was sent for, and opens a case. Each link does that once.
func (p *Proofs) Report(ctx context.Context, caller access.Caller, ticket, note string) error {
	_, err := write(ctx, p, caller, access.ActForCustomers, func(tx *ledger.Tx) (bool, error) {
		_, c, err := p.reportOf(tx, ticket)
		if err != nil || c.State != "" {
			return false, err
		}
		// Even an ID that no longer resolves has a representative.
		representative, runes := tx.Representative(c.Account), []rune(note)
		c.Generation = representative.Generation
		open(tx, caller, c, string(runes[:min(len(runes), MaxNote)]))
		tx.SetFrozen(caller, c.Account, true, "the customer says that merge "+string(c.Merge)+" was not their doing")
		return true, nil
	})
	return err
}

// reportOf returns the ticket's merge and its case, which has no state if it is yet to be opened.
func (p *Proofs) reportOf(tx *ledger.Tx, ticket string) (*merge.Merge, *proof.Case, error) {
	t, err := redeem(p, reportTicket, ticket)
	if err != nil {
		return nil, nil, err
	}
	m, err := merging.Find(tx, t.Merge)
	if err != nil || m.Reservation == nil { // as after a restore from backup
		return nil, nil, ErrOldLink
	}
	victim := m.Target
	if t.Source {
		victim = m.Source
	}
	if tx.Representative(victim).Erasure != account.Intact {
		return nil, nil, ErrOldLink // a report would hold personal data anew
	}
	caseID := proof.CaseID(tx.Vault.Fingerprint(reportPurpose, string(m.ID), string(victim)))
	if c := tx.Cases.Get(caseID); c != nil {
		return m, c, nil
	}
	return m, &proof.Case{ID: caseID, Kind: proof.Report, Merge: m.ID, Account: victim}, nil
}

// CloseReport ends a report. It neither undoes the merge nor unfreezes the account.
func (p *Proofs) CloseReport(ctx context.Context, caller access.Caller, caseID proof.CaseID, reason string) (SupportCase, error) {
	return p.end(ctx, caller, proof.Report, caseID, proof.Closed, reason, nil)
}
