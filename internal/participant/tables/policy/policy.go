// Package policy reads the reviewed file that says what a merge does to each table.
package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/problem"
)

// Undecided marks what a person must decide. It may stand for any rule, and no policy that has it runs.
const Undecided = "undecided"

// A Rule is what happens to the rows in which a column names the source.
type Rule string

// The rules.
const (
	Move   Rule = "move"
	Keep   Rule = "keep"
	Revoke Rule = "revoke"
	// Ignore says that the column does not refer to accounts after all.
	Ignore Rule = "ignore"
)

// OnConflict is which row stays when a moving row collides with one of the target's.
type OnConflict string

// The outcomes of a collision.
const (
	KeepTarget OnConflict = "keep_target"
	KeepSource OnConflict = "keep_source"
	// Sum is KeepTarget, with columns to add up.
	Sum OnConflict = "sum"
)

// OnSelf is what happens to a row that would relate the survivor to itself.
type OnSelf string

// The outcomes for such a row.
const (
	DropSelf  OnSelf = "drop"
	ClearSelf OnSelf = "clear"
	KeepSelf  OnSelf = "keep"
	AllowSelf OnSelf = "allow"
)

// A Word is a name or a piece of SQL, with the line that it is on.
type Word struct {
	Text string
	Line int
}

// A Policy is a policy file, checked for its form but not yet against a database.
type Policy struct {
	Accounts Accounts
	Blockers []Blocker
	Tables   []Table
	// Marks are the places that still say Undecided.
	Marks []Fault
}

// Accounts names the accounts table, and what a merge does to the two accounts' own rows.
type Accounts struct {
	Table, ID            Word
	SetSource, SetTarget []Assignment
	Sum                  []Word
	// SumDecided says that Sum was given, even if empty.
	SumDecided bool
}

// An Assignment sets a column to a SQL expression.
type Assignment struct{ Column, SQL Word }

// A Blocker refuses a merge for which its SQL condition holds.
type Blocker struct{ When, Message Word }

// A Table is the rules for one table.
type Table struct {
	Name    Word
	Label   string
	Columns []Column
	// Keys are unique keys that the schema lacks.
	Keys       []Key
	OnConflict OnConflict
	Sum        []Word
	// Set changes the row that stays. Demote changes the one that loses, in the hope that it can stay too.
	Set, Demote []Assignment
	Pairs       []Pair
	IgnoreEdits []Word
}

// A Column is the rule for one column that refers to accounts.
type Column struct {
	Name Word
	Rule Rule
	// References is the accounts table's column that this one holds, if no foreign key says.
	References Word
	Where      Word
	// The rest are for Revoke. BothSides revokes the target's rows too, and Restore lets undo bring rows back.
	BothSides, Restore bool
	// Set marks rows as revoked, in place of deleting them.
	Set []Assignment
	// With names the tables whose rows may be deleted along with the revoked ones.
	With []Word
}

// A Key is columns that are unique among the rows for which Where holds.
type Key struct {
	Columns []Word
	Where   Word
}

// A Pair is two columns of one row that both refer to accounts.
type Pair struct {
	Columns [2]Word
	OnSelf  OnSelf
	// Ordered says that the first column always holds the lesser ID.
	Ordered bool
}

// A Fault is something wrong with a policy. Line is 0 for something that it lacks.
type Fault struct {
	Line    int
	Message string
	// Gap marks a policy that is sound as far as it goes, but leaves something open.
	Gap bool
}

// Faults is the error that refuses a policy.
type Faults []Fault

const faultsShown = 50

// Error lists the faults, one on each line.
func (f Faults) Error() string {
	lines := make([]string, 0, faultsShown+1)
	for _, fault := range f[:min(len(f), faultsShown)] {
		if fault.Line > 0 {
			fault.Message = fmt.Sprintf("line %d: %s", fault.Line, fault.Message)
		}
		lines = append(lines, fault.Message)
	}
	if len(f) > faultsShown {
		lines = append(lines, fmt.Sprintf("and %d more", len(f)-faultsShown))
	}
	return strings.Join(lines, "\n")
}

// HasGaps reports whether the policy leaves something open.
func (f Faults) HasGaps() bool {
	return slices.ContainsFunc(f, func(fault Fault) bool { return fault.Gap })
}

// Unwrap makes the faults a problem with the caller's input.
func (f Faults) Unwrap() error { return problem.Invalid("%s", f.Error()) }
