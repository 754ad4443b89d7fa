// Package access says who is calling and what they may do.
package access

import (
	"slices"

	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/problem"
)

// A Role is a set of permissions.
type Role string

// The roles.
const (
	Service Role = "service"
	Support Role = "support"
	Auditor Role = "auditor"
	Admin   Role = "admin"
)

// A Permission is something that only some roles may do. An admin may do everything.
type Permission struct {
	// Deed completes "may not …".
	Deed  string
	roles []Role
}

func permit(deed string, roles ...Role) Permission { return Permission{deed, append(roles, Admin)} }

// Roles returns the roles that have the permission.
func (p Permission) Roles() []Role { return slices.Clone(p.roles) }

// The permissions.
var (
	ReadAccounts   = permit("read accounts", Service, Support)
	WriteAccounts  = permit("write accounts", Service)
	FreezeAccounts = permit("freeze accounts", Support)

	LoadHoldings = permit("load what accounts hold")
	UseEvents    = permit("send or read events", Service)
	RetryHolds   = permit("list or retry held facts", Support)
	RerouteHolds = permit("reroute held facts")

	ReadMerges      = permit("read merges", Service, Support)
	ProposeMerges   = permit("propose merges", Service, Support)
	ActForCustomers = permit("attest, choose or confirm for a customer", Service)
	UndoMerges      = permit("undo merges", Service, Support)
	UndoOldMerges   = permit("undo a merge after 30 days", Support)
	ResumeMerges    = permit("resume merges", Support)
	AbandonSteps    = permit("abandon steps")
	Reconcile       = permit("reconcile merges", Support)
	ExceedGoodwill  = permit("grant goodwill above the cap")

	ReadChanges    = permit("read the change feed", Service, Support)
	ConnectSystems = permit("configure participants, webhooks or payment providers")

	ReadLinks     = permit("look up legacy accounts or orders", Service, Support)
	AnnotateLinks = permit("record returns, notes or a customer's request", Service, Support)
	ReviewLinks   = permit("search, review, link or unlink", Support)
	RunMigration  = permit("import, sample, release, revert or export a batch")

	ReadAudit  = permit("read the audit log", Auditor)
	ManageKeys = permit("manage keys")

	ErasePeople       = permit("erase a person's data", Service, Support)
	EraseAfterMerging = permit("erase an account within 30 days of a merge")
	ExportPeople      = permit("export a person's data", Service, Support)
)

// A Caller is whoever a use case acts for.
type Caller struct {
	Name string
	Role Role
	// KeyID names the API key that the caller came with, if any.
	KeyID KeyID
}

// CommandLine is whoever holds the database and the key file, and so could do anything anyway.
var CommandLine = Caller{Name: "command line", Role: Admin}

// May refuses a caller who lacks the permission.
func (c Caller) May(p Permission) error {
	if slices.Contains(p.roles, c.Role) {
		return nil
	}
	return problem.New(problem.Forbidden, "role %s may not %s: use a key with one of the roles %v", c.Role, p.Deed, p.roles)
}

// Did returns the audit entry for an action of the caller's.
func (c Caller) Did(action, subject, note string) audit.Record {
	return audit.Record{Actor: c.Name, Role: string(c.Role), Action: action, Subject: subject, Note: note}
}
