package cli

import (
	"cmp"
	"context"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/participant/registry"
	"github.com/onefold/onefold/internal/problem"
)

const (
	serviceTimeout  = 10 * time.Second
	databaseTimeout = 30 * time.Second
	maxTimeout      = 10 * time.Minute
)

type participantsCommand struct {
	Add    addParticipantCommand    `cmd:"" help:"Give a database or an HTTP service a step in every later merge, or replace one."`
	List   listParticipantsCommand  `cmd:"" help:"List the participants, and the merges that wait for each."`
	Resume resumeParticipantCommand `cmd:"" help:"Resume every merge that has stalled at a participant."`
	Remove removeParticipantCommand `cmd:"" help:"Stop calling a participant."`
	Test   testParticipantCommand   `cmd:"" help:"Test an HTTP service with repeated, late and reordered calls."`
}

// endpointFlags are the flags of every command that names a receiver of signed calls.
type endpointFlags struct {
	URL            string `placeholder:"URL" help:"Where calls are posted. It needs https:// off loopback."`
	Secret         string `placeholder:"whsec_…" help:"The Standard Webhooks secret that signs them. Set ONEFOLD_SECRET to keep it out of the shell's history."`
	PrivateNetwork bool   `help:"Allow connections without TLS off loopback, because the network is private."`
}

func (f endpointFlags) endpoint() (outbound.Endpoint, error) {
	e := outbound.Endpoint{URL: f.URL, Secret: f.Secret}
	return e, e.Check(f.PrivateNetwork)
}

// printSecret shows a secret that the admin did not give.
func (f endpointFlags) printSecret(console console, secret string) {
	if f.Secret == "" && secret != "" {
		fmt.Fprintln(console.err, "Calls are signed with this secret. Give it to the receiver:")
		fmt.Fprintln(console.out, secret)
	}
}

type addParticipantCommand struct {
	databaseFlags
	Name string `arg:"" help:"Names its steps. Participants run in the order of their names."`
	endpointFlags
	DSN     string        `name:"dsn" placeholder:"DSN" help:"A database: a SQLite path, or a postgres:// or mysql:// URL."`
	Policy  string        `placeholder:"PATH" help:"The database's merge policy. It is stored as it is now."`
	Timeout time.Duration `placeholder:"10s" help:"How long one call may take (10s for a service, 30s for a database)."`
}

func (c *addParticipantCommand) Run(ctx context.Context, console console) error {
	entry, err := c.entry(ctx)
	if err != nil {
		return err
	}
	// Opening it now refuses a bad policy or DSN before any merge meets it.
	opened, err := entry.Open()
	if err != nil {
		return err
	}
	if err := opened.Close(); err != nil {
		return err
	}
	return withLedger(ctx, c.creating(console), func(l *ledger.Ledger) error {
		secret, err := merging.New(l).AddParticipant(ctx, access.CommandLine, c.Name, entry)
		if err == nil {
			fmt.Fprintf(console.err, "Participant %s takes part in every merge that is confirmed from now on.\n", c.Name)
			c.printSecret(console, secret)
		}
		return err
	})
}

func (c *addParticipantCommand) entry(ctx context.Context) (registry.Entry, error) {
	switch {
	case c.Timeout < 0 || c.Timeout > maxTimeout:
		return registry.Entry{}, problem.Invalid("--timeout is out of range: give up to %v", maxTimeout)
	case c.URL != "" && c.DSN == "" && c.Policy == "":
		endpoint, err := c.endpoint()
		return registry.Entry{Endpoint: endpoint, Timeout: cmp.Or(c.Timeout, serviceTimeout)}, err
	case c.URL != "" || c.DSN == "" || c.Policy == "":
		return registry.Entry{}, problem.Invalid("a participant is a service or a database: give --url alone, or --dsn with --policy")
	}
	dsn, policy, err := installPolicy(ctx, c.DSN, c.Policy, c.PrivateNetwork)
	return registry.Entry{DSN: dsn, Policy: policy, Timeout: cmp.Or(c.Timeout, databaseTimeout)}, err
}

type listParticipantsCommand struct{ databaseFlags }

func (c *listParticipantsCommand) Run(ctx context.Context, console console) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		list, err := merging.New(l).Participants(ctx, access.CommandLine)
		if err != nil {
			return err
		}
		table := newTable(console, "NAME\tAT\tMERGES\tSTALLED")
		for _, p := range list {
			fmt.Fprintf(table, "%s\t%s\t%d\t%d\n", p.Name, cmp.Or(p.Origin, "a database"), p.Merges, p.Stalled)
		}
		return table.Flush()
	})
}

// A namedSystem is the argument and flags of a command about one configured system.
type namedSystem struct {
	databaseFlags
	Name string `arg:"" help:"The name that it was added under."`
}

type resumeParticipantCommand struct{ namedSystem }

func (c *resumeParticipantCommand) Run(ctx context.Context, console console) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		resumed, err := merging.New(l).ResumeParticipant(ctx, access.CommandLine, c.Name)
		fmt.Fprintf(console.out, "Merges resumed: %d\n", resumed)
		return err
	})
}

type removeParticipantCommand struct{ namedSystem }

func (c *removeParticipantCommand) Run(ctx context.Context) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		return merging.New(l).RemoveParticipant(ctx, access.CommandLine, c.Name)
	})
}

// newTable starts aligned columns of results, which must be flushed.
func newTable(console console, header string) *tabwriter.Writer {
	table := tabwriter.NewWriter(console.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, header)
	return table
}
