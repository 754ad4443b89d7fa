// Package access says who is calling and what they may do.
package access

import (
	"net/netip"
	"slices"

	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/words"
)

// A Role is a set of permissions.
type Role string

// The roles.
const (
	Service Role = "service"
	Support Role = "support"
	Auditor Role = "auditor"
	Admin   Role = "admin"
	// Customer is a visitor of the hosted pages. No key has this role.
	Customer Role = "customer"
)

// A Permission is something that only some roles may do. An admin may do everything.
type Permission struct {
	// Deed completes "may not …".
	Deed  string
	roles []Role
	// customers have it too, for the merge or account that their ticket names.
	customers bool
}

func permit(deed string, roles ...Role) Permission {
	return Permission{Deed: deed, roles: append(roles, Admin)}
}

func (p Permission) andCustomers() Permission {
	p.customers = true
	return p
}

// Roles returns the roles that have the permission.
func (p Permission) Roles() []Role { return slices.Clone(p.roles) }

// The permissions.
var (
	ReadAccounts   = permit("read accounts", Service, Support)
	WriteAccounts  = permit("write accounts", Service)
	HandOver       = permit("hand a signed-in customer over to the pages", Service)
	FreezeAccounts = permit("freeze accounts", Support)

	LoadHoldings = permit("load what accounts hold")
	UseEvents    = permit("send or read events", Service)
	RetryHolds   = permit("list or retry held facts", Support)
	RerouteHolds = permit("reroute held facts")

	ReadMerges        = permit("read merges", Service, Support).andCustomers()
	ProposeMerges     = permit("propose merges", Service, Support)
	ActForCustomers   = permit("attest, choose or confirm for a customer", Service).andCustomers()
	VouchForCustomers = permit("vouch for a customer, or decide a voucher or a report", Support)
	UndoMerges        = permit("undo merges", Service, Support)
	UndoOldMerges     = permit("undo a merge after 30 days", Support)
	ResumeMerges      = permit("resume merges", Support)
	AbandonSteps      = permit("abandon steps")
	Reconcile         = permit("reconcile merges", Support)
	ExceedGoodwill    = permit("grant goodwill above the cap")

	ReadChanges    = permit("read the change feed", Service, Support)
	ConnectSystems = permit("configure participants, webhooks or payment providers")

	ReadLinks     = permit("look up legacy accounts or orders", Service, Support).andCustomers()
	AnnotateLinks = permit("record returns, notes or a customer's request", Service, Support)
	ReviewLinks   = permit("search, review, link or unlink", Support)
	RunMigration  = permit("import, sample, release, revert or export a batch")

	ReadAudit  = permit("read the audit log", Auditor)
	ManageKeys = permit("manage keys")
	UseConsole = permit("sign in to the console", Support, Auditor)

	ErasePeople       = permit("erase a person's data", Service)
	SetRetention      = permit("set when amounts and orders go")
	EraseAfterMerging = permit("erase an account within 30 days of a merge")
	ExportPeople      = permit("export a person's data", Service, Support)
)

// A Caller is whoever a use case acts for.
type Caller struct {
	Name string
	Role Role
	// KeyID names the API key that the caller came with, if any.
	KeyID KeyID
	Visitor
}

// A Visitor is the customer whom a call is made for, if any.
type Visitor struct {
	// Browser is a keyed hash that stands for their browser. What it proves counts nowhere else.
	Browser string
	// Client is their address, if it is known.
	Client   netip.Addr
	Language words.Language
}

// CommandLine is whoever holds the database and the key file, and so could do anything anyway.
var CommandLine = Caller{Name: "command line", Role: Admin}

// Worker is onefold itself, at work in the background.
var Worker = Caller{Name: "worker", Role: Admin}

// May refuses a caller who lacks the permission.
func (c Caller) May(p Permission) error {
	if slices.Contains(p.roles, c.Role) || p.customers && c.Role == Customer {
		return nil
	}
	return problem.New(problem.Forbidden, "role %s may not %s: use a key with one of the roles %v", c.Role, p.Deed, p.roles)
}

// Did returns the audit entry for an action of the caller's.
func (c Caller) Did(action, subject, note string) audit.Record {
	return audit.Record{Actor: c.Name, Role: string(c.Role), Action: action, Subject: subject, Note: note}
}
