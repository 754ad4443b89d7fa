package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
)

type tablesCommand struct {
	Scan  scanTablesCommand  `cmd:"" help:"Draft a merge policy for a database."`
	Check checkTablesCommand `cmd:"" help:"Fail if a column that refers to accounts has no rule."`
	Try   tryTablesCommand   `cmd:"" help:"Show what a merge would do to a database, and roll it back."`
	Fence fenceTablesCommand `cmd:"" help:"Print the statement that keeps an application's transaction from racing a merge."`
}

type dsnArgument struct {
	DSN string `arg:"" name:"dsn" help:"A SQLite path, or a postgres:// or mysql:// URL."`
}

type scanTablesCommand struct {
	dsnArgument
	Accounts string `required:"" placeholder:"TABLE" help:"The table that holds the accounts."`
	ID       string `placeholder:"COLUMN" help:"Its column of the IDs that onefold is given, if not its primary key."`
	Out      string `required:"" placeholder:"POLICY" help:"Where to write the draft."`
	Force    bool   `help:"Replace a file that differs from the draft."`
}

func (c *scanTablesCommand) Run(ctx context.Context, console console) error {
	text, err := tables.Scan(ctx, c.DSN, c.Accounts, c.ID)
	if err != nil {
		return err
	}
	drafted, err := policy.Parse(text)
	if err != nil {
		return fmt.Errorf("the draft cannot be read back: %s", err.Error())
	}
	if old, err := readPolicy(c.Out); err == nil && len(old) > 0 && !c.Force && !bytes.Equal(old, text) {
		return problem.Invalid("--out %s exists, and may hold your decisions: name another file and compare the two, or add --force", c.Out)
	}
	if err := os.WriteFile(c.Out, text, 0o644); err != nil {
		return problem.Invalid("--out cannot be written (%v): name a file in a folder that exists", err)
	}
	columns := 0
	for _, t := range drafted.Tables {
		columns += len(t.Columns)
	}
	fmt.Fprintf(console.out, "Drafted %s. Tables: %d. Columns that refer to accounts: %d. Left for you to decide: %d.\n", c.Out, len(drafted.Tables), columns, len(drafted.Marks))
	for _, mark := range drafted.Marks {
		place, _, _ := strings.Cut(mark.Message, " is undecided")
		fmt.Fprintf(console.out, "  line %d: %s\n", mark.Line, place)
	}
	return nil
}

// policyFlags name a database and its policy.
type policyFlags struct {
	dsnArgument
	Policy string `required:"" placeholder:"POLICY" help:"The policy file."`
}

func readPolicy(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, policy.MaxBytes+1))
}

// with opens the database for as long as use runs, and returns the policy's text.
func (f policyFlags) with(use func(*tables.Database) error) ([]byte, error) {
	text, err := readPolicy(f.Policy)
	if err != nil {
		return nil, problem.Invalid("--policy cannot be read (%v): name the file that \"onefold tables scan\" drafted", err)
	}
	database, err := tables.Open(f.DSN, text)
	if err == nil {
		err = errors.Join(use(database), database.Close())
	}
	if _, faulty := errors.AsType[policy.Faults](err); faulty {
		err = fmt.Errorf("%s is refused:\n%w", f.Policy, err)
	}
	return text, err
}

// installPolicy readies a database for merges. It returns the DSN and the policy as they are to be stored.
func installPolicy(ctx context.Context, dsn, path string, privateNetwork bool) (storedDSN, storedPolicy string, err error) {
	if dsn, err = sqldb.Anchor(dsn, privateNetwork); err != nil {
		return "", "", err
	}
	text, err := policyFlags{dsnArgument{dsn}, path}.with(func(d *tables.Database) error { return d.Install(ctx) })
	return dsn, string(text), err
}

type checkTablesCommand struct{ policyFlags }

func (c *checkTablesCommand) Run(ctx context.Context, console console) error {
	_, err := c.with(func(d *tables.Database) error {
		columns, err := d.Check(ctx)
		if err == nil {
			fmt.Fprintf(console.out, "%s covers the database. Columns with rules: %d.\n", c.Policy, columns)
		}
		return err
	})
	if faults, _ := errors.AsType[policy.Faults](err); faults.HasGaps() {
		return errors.New(err.Error()) // the check failed, which is not bad input
	}
	return err
}

type tryTablesCommand struct {
	policyFlags
	Source id.Account `arg:"" help:"The account whose rows move."`
	Target id.Account `arg:"" help:"The account that survives."`
}

func (c *tryTablesCommand) Run(ctx context.Context, console console) error {
	if err := cmp.Or(id.Check("the source", c.Source), id.Check("the target", c.Target)); err != nil {
		return err
	}
	_, err := c.with(func(d *tables.Database) error {
		rows, err := d.Try(ctx, c.Source, c.Target)
		if err != nil {
			return err
		}
		table := newTable(console, "TABLE\tLABEL\tROWS\tEFFECT")
		for _, r := range rows {
			fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", r.Table, r.Label, r.Count, r.Action)
		}
		defer fmt.Fprintln(console.err, "Rolled back: nothing has changed.")
		return table.Flush()
	})
	return err
}

type fenceTablesCommand struct{ dsnArgument }

func (c *fenceTablesCommand) Run(console console) error {
	statement, err := tables.Fence(c.DSN)
	if err == nil {
		_, err = fmt.Fprintln(console.out, statement)
	}
	return err
}
