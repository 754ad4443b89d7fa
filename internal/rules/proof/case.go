package proof

import (
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A CaseID names a case.
type CaseID string

// A CaseKind says what is asked of an operator.
type CaseKind string

// The kinds.
const (
	// Voucher is one operator's word that a customer holds an account. A second approves or rejects it.
	Voucher CaseKind = "voucher"
	// Report is a customer's word that a merge was not their doing.
	Report CaseKind = "report"
)

// A CaseState is open, or how the case ended.
type CaseState string

// The states.
const (
	Open     CaseState = "open"
	Approved CaseState = "approved"
	Rejected CaseState = "rejected"
	Closed   CaseState = "closed"
)

// A Case is about one account in one merge.
type Case struct {
	ID       CaseID
	Kind     CaseKind
	State    CaseState
	Merge    id.Merge
	Account  id.Account
	OpenedAt tick.Time
	// Generation is the account's when the case was opened.
	Generation         account.Generation
	OpenedBy, ClosedBy string
	// Note is the operator's evidence or the customer's words, encrypted. Once the case has ended, only the
	// audit log has them.
	Note []byte
}
