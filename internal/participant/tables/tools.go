package tables

import (
	"context"

	"github.com/onefold/onefold/internal/participant/tables/draft"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/rewrite"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
)

// Scan drafts a policy. The column of account IDs is the accounts table's primary key, unless named.
func Scan(ctx context.Context, dsn, accountsTable, idColumn string) (text []byte, err error) {
	db, err := sqldb.Open(dsn)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	err = db.Read(ctx, func(tx *sqldb.Tx) error {
		schema := tx.Schema()
		accounts := plan.Find(schema, accountsTable)
		if accounts == nil {
			return problem.Invalid("--accounts %q is not one of the database's %d tables: check the name, and write SCHEMA.TABLE if several schemas have it", accountsTable, len(schema))
		}
		column := plan.IDOf(accounts)
		if idColumn != "" {
			if column = accounts.Column(idColumn); column == nil {
				return problem.Invalid("--id %q is not a column of %s: check the name", idColumn, accounts.Name)
			}
		} else if column == nil {
			return problem.Invalid("%s has no primary key of one column: name the column of account IDs with --id", accounts.Name)
		}
		text = draft.Write(tx, schema, accounts, column)
		return nil
	})
	return text, err
}

// Check returns how many columns have rules, or else policy.Faults.
func (d *Database) Check(ctx context.Context) (columns int, err error) {
	err = d.checked(ctx, d.db.Read, func(_ *sqldb.Tx, p *plan.Plan) { columns = len(p.Rules) })
	return columns, err
}

// Try does a whole merge in one transaction, and rolls it back.
func (d *Database) Try(ctx context.Context, source, target id.Account) (rows []Rows, err error) {
	err = d.checked(ctx, d.db.Rehearse, func(tx *sqldb.Tx, p *plan.Plan) { rows = rowsOf(p, rewrite.Rehearse(tx, p, source, target)) })
	return rows, err
}

// Install checks the policy, and creates the tables of the journal and the fence.
func (d *Database) Install(ctx context.Context) error {
	if _, err := d.Check(ctx); err != nil {
		return err
	}
	return d.db.Write(ctx, func(tx *sqldb.Tx) error {
		rewrite.Install(tx)
		return nil
	})
}

// Fence returns the statement that an application runs before it writes for an account.
func Fence(dsn string) (string, error) {
	db, err := sqldb.Open(dsn)
	if err != nil {
		return "", err
	}
	return rewrite.Fence(db.Dialect), db.Close()
}

func (d *Database) checked(ctx context.Context, transact func(context.Context, func(*sqldb.Tx) error) error, work func(*sqldb.Tx, *plan.Plan)) error {
	return transact(ctx, func(tx *sqldb.Tx) error {
		b := d.bind(tx)
		if len(b.faults) > 0 {
			return b.faults
		}
		work(tx, b.plan)
		return nil
	})
}
