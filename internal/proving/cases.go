package proving

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

// MaxNote bounds evidence, reasons and a customer's words, in characters.
const MaxNote = 2000

// A SupportCase is a voucher that waits for a second operator, or a customer's report of a takeover.
type SupportCase struct {
	ID        proof.CaseID    `json:"id"`
	Kind      proof.CaseKind  `json:"kind" enum:"voucher,report"`
	State     proof.CaseState `json:"state" enum:"open,approved,rejected,closed"`
	MergeID   id.Merge        `json:"merge_id"`
	AccountID id.Account      `json:"account_id" doc:"The account that is vouched for, or whose contact made the report: the victim, in an undo."`
	OpenedAt  time.Time       `json:"opened_at"`
	OpenedBy  string          `json:"opened_by"`
	ClosedBy  string          `json:"closed_by,omitempty"`
	Note      string          `json:"note,omitempty" doc:"The evidence, or the customer's words, while the case is open."`
}

func viewOf(tx *ledger.Tx, c *proof.Case) (SupportCase, error) {
	view := SupportCase{c.ID, c.Kind, c.State, c.Merge, c.Account, c.OpenedAt.UTC(), c.OpenedBy, c.ClosedBy, ""}
	if len(c.Note) == 0 {
		return view, nil
	}
	note, err := tx.Vault.Open(store.CaseNotePurpose, string(c.ID), c.Note)
	view.Note = string(note)
	return view, err
}

func open(tx *ledger.Tx, caller access.Caller, c *proof.Case, note string) {
	c.State, c.OpenedAt, c.OpenedBy = proof.Open, tx.Now, caller.Name
	c.Note = tx.Vault.Seal(store.CaseNotePurpose, string(c.ID), []byte(note))
	tx.Cases.Put(c)
	tx.Record(caller.Did(string(c.Kind)+".open", string(c.Merge), string(c.Account)+": "+note))
}

// end closes an open case, after decide has agreed. A repeat by the same operator changes nothing.
func (p *Proofs) end(ctx context.Context, caller access.Caller, kind proof.CaseKind, caseID proof.CaseID, state proof.CaseState, reason string,
	decide func(*ledger.Tx, *proof.Case) error,
) (SupportCase, error) {
	return write(ctx, p, caller, access.VouchForCustomers, func(tx *ledger.Tx) (SupportCase, error) {
		if err := checkNote("reason", reason); err != nil {
			return SupportCase{}, err
		}
		var c *proof.Case
		if id.Check("", caseID) == nil {
			c = tx.Cases.Get(caseID)
		}
		switch {
		case c == nil || c.Kind != kind:
			return SupportCase{}, problem.New(problem.NotFound, "no %s has that id: list the open ones", kind)
		case c.State == state && c.ClosedBy == caller.Name:
			return viewOf(tx, c)
		case c.State != proof.Open:
			return SupportCase{}, problem.New(problem.WrongState, "%q has %s that %s already: nothing is left to decide", c.ClosedBy, c.State, kind)
		}
		if decide != nil {
			if err := decide(tx, c); err != nil {
				return SupportCase{}, err
			}
		}
		c.State, c.ClosedBy, c.Note = state, caller.Name, nil
		tx.Cases.Put(c)
		tx.Record(caller.Did(string(kind)+"."+verbs[state], string(c.Merge), string(c.Account)+": "+reason))
		return viewOf(tx, c)
	})
}

var verbs = map[proof.CaseState]string{proof.Approved: "approve", proof.Rejected: "reject", proof.Closed: "close"}

func checkNote(field, note string) error {
	if strings.TrimSpace(note) == "" || len([]rune(note)) > MaxNote {
		return problem.Invalid("%s is blank or too long: write 1 to %d characters", field, MaxNote)
	}
	return nil
}

// OpenCases lists those of a kind, oldest first. Their notes may be personal, so it is audited.
func (p *Proofs) OpenCases(ctx context.Context, caller access.Caller, kind proof.CaseKind, at ledger.PageAt) (ledger.Page[SupportCase], error) {
	opened, after, _ := strings.Cut(string(at.After), " ")
	afterTime, err := strconv.ParseInt("0"+opened, 10, 64)
	if err != nil || id.CheckOptional("", after) != nil {
		return ledger.Page[SupportCase]{}, store.ErrBadCursor
	}
	cases, err := p.listCases(ctx, caller, string(kind), func(tx *ledger.Tx) []*proof.Case {
		return tx.OpenCases(kind, tick.Time(afterTime), proof.CaseID(after), at.Limit+1)
	})
	cursor := func(c SupportCase) store.Cursor { return store.Cursor(fmt.Sprint(c.OpenedAt.UnixMicro(), " ", c.ID)) }
	return ledger.PageOf(cases, at, cursor, func(c SupportCase) SupportCase { return c }), err
}

// CasesOf lists all of a merge's cases, oldest first.
func (p *Proofs) CasesOf(ctx context.Context, caller access.Caller, mergeID id.Merge) ([]SupportCase, error) {
	return p.listCases(ctx, caller, string(mergeID), func(tx *ledger.Tx) []*proof.Case { return tx.CasesOf(mergeID) })
}

func (p *Proofs) listCases(ctx context.Context, caller access.Caller, subject string, find func(*ledger.Tx) []*proof.Case) ([]SupportCase, error) {
	if err := caller.May(access.VouchForCustomers); err != nil {
		return nil, err
	}
	personal := false
	cases, err := ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) (cases []SupportCase, _ error) {
		for _, c := range find(tx) {
			view, err := viewOf(tx, c)
			if err != nil {
				return nil, err
			}
			cases, personal = append(cases, view), personal || view.Note != ""
		}
		return cases, nil
	})
	if !personal {
		return cases, err
	}
	return ledger.Disclose(ctx, p.ledger, caller.Did("case.list", subject, ""), cases, err)
}
