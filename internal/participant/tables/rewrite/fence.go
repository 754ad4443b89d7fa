package rewrite

import (
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/rules/id"
)

// Fence returns the SQL by which an application learns an ID's representative, and keeps it from
// changing until its transaction ends. Every parameter is the ID, as text.
//
// It writes, so that there is a row to lock for an account that has never been merged, and so that
// a transaction with an old snapshot fails or sees the newest row.
func Fence(d sqldb.Dialect) string {
	return fmt.Sprintf("INSERT INTO %s (account_id, representative) VALUES (%s, %s)%s%s",
		sqldb.AccountsTable, d.Parameter(1), d.Parameter(2), d.OrSet("account_id", "generation = "+sqldb.AccountsTable+".generation"),
		d.Returning("representative", sqldb.AccountsTable, "account_id"))
}

// redirect points the side's IDs at a representative. It waits for every transaction that has passed
// the fence with one of them, so what those write is there to be moved.
func (p *Page) redirect(representative id.Account) {
	set := fmt.Sprintf("representative = %s, generation = %d", p.literal(representative), p.call.Generation)
	for _, member := range slices.Sorted(slices.Values(append(sideOf(p.call), p.call.Target))) {
		to, assignment := representative, set
		if member == p.call.Target {
			to, assignment = member, fmt.Sprint("generation = ", p.call.Generation)
		}
		p.Exec(fmt.Sprintf("INSERT INTO %s (account_id, representative, generation) VALUES (%s, %s, %d)%s",
			sqldb.AccountsTable, p.literal(member), p.literal(to), p.call.Generation, p.OrSet("account_id", assignment)))
	}
}

// Install creates those of onefold's own tables that do not exist. One that does needs no right to create.
func Install(tx *sqldb.Tx) {
	identifier, text, options := tx.Storage()
	tables := [][2]string{
		{sqldb.AccountsTable, `account_id %[1]s NOT NULL PRIMARY KEY, representative %[1]s NOT NULL, generation BIGINT NOT NULL DEFAULT 1`},
		{sqldb.MergesTable, `merge_id %[1]s NOT NULL PRIMARY KEY, source %[1]s NOT NULL, target %[1]s NOT NULL, state %[2]s NOT NULL, step %[2]s NOT NULL,
  generation BIGINT NOT NULL DEFAULT 0, lease BIGINT NOT NULL DEFAULT 0, entries BIGINT NOT NULL DEFAULT 0, undoing BIGINT NOT NULL DEFAULT 0,
  changed BIGINT NOT NULL DEFAULT 0, returned BIGINT NOT NULL DEFAULT 0`},
		{sqldb.JournalTable, `merge_id %[1]s NOT NULL, entry BIGINT NOT NULL, piece INTEGER NOT NULL, body %[2]s NOT NULL, PRIMARY KEY (merge_id, entry, piece)`},
		{sqldb.UnreversedTable, `merge_id %[1]s NOT NULL, entry BIGINT NOT NULL, place INTEGER NOT NULL, table_name %[2]s NOT NULL, row_key %[2]s NOT NULL,
  reason %[2]s NOT NULL, PRIMARY KEY (merge_id, entry, place)`},
	}
	// In MySQL, the first CREATE ends the transaction, and with it the savepoints.
	for _, table := range slices.DeleteFunc(tables, func(table [2]string) bool { return tx.Attempt(func() { tx.Any(table[0]) }) == nil }) {
		tx.Exec("CREATE TABLE IF NOT EXISTS " + table[0] + " (" + fmt.Sprintf(table[1], identifier, text) + ")" + options)
	}
}
