package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/payments"
	"github.com/onefold/onefold/internal/payments/provider"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/payment"
	"github.com/onefold/onefold/internal/rules/points"
)

type paymentsCommand struct {
	Add    addPaymentsCommand    `cmd:"" help:"Accept a payment provider's webhooks, or replace a connection."`
	List   listPaymentsCommand   `cmd:"" help:"List the connections to payment providers."`
	Remove removePaymentsCommand `cmd:"" help:"Stop accepting a connection's webhooks."`
}

type addPaymentsCommand struct {
	databaseFlags
	Provider payment.Provider `arg:"" enum:"stripe,shopify,toss" help:"One of: ${enum}."`
	Name     string           `help:"Webhooks go to /webhooks/NAME. It is the provider's name unless set."`
	Secret   []string         `required:"" help:"The webhooks' signing secret (give two during a rotation), or for Toss the API's secret key. Set ONEFOLD_SECRET to keep it out of the shell's history."`

	Rate       map[string]string `mapsep:"," placeholder:"USD=1" help:"The points that one major unit of a currency earns. Other currencies earn none."`
	Wallet     points.Wallet     `default:"points" help:"The wallet that earns them."`
	PointsDays uint16            `placeholder:"365" help:"How many days they last. For ever unless set."`

	AccountKey        string `placeholder:"KEY" help:"Stripe and Toss: the metadata key that holds the account's ID (onefold_account_id)."`
	CustomerIsAccount bool   `help:"The provider's customer IDs are your account IDs."`
	TestOrders        bool   `help:"Shopify: count test orders too."`
	APIURL            string `name:"api-url" placeholder:"URL" help:"Toss: a stand-in for its API."`
	PrivateNetwork    bool   `help:"Allow --api-url without TLS off loopback."`
}

func (c *addPaymentsCommand) Run(ctx context.Context, console console) error {
	connection := provider.Connection{
		Provider: c.Provider, Secrets: c.Secret, AccountKey: cmp.Or(c.AccountKey, provider.DefaultAccountKey),
		CustomerIsAccount: c.CustomerIsAccount, TestOrders: c.TestOrders, APIURL: cmp.Or(c.APIURL, provider.TossAPI),
		Earning: payment.Earning{Rates: c.Rate, Wallet: c.Wallet, Days: int(c.PointsDays)},
	}
	if len(c.Secret) == 0 || slices.ContainsFunc(c.Secret, func(s string) bool { return s == "" || s != strings.TrimSpace(s) }) {
		return problem.Invalid("--secret is empty, or has space around it: give it exactly as %s shows it", c.Provider)
	}
	if c.Provider == payment.Toss && len(c.Secret) > 1 {
		return problem.Invalid("--secret is given twice: give Toss's present secret key alone")
	}
	if err := cmp.Or(connection.Check(), id.Check("--wallet", c.Wallet), outbound.CheckURL("--api-url", connection.APIURL, c.PrivateNetwork)); err != nil {
		return err
	}
	name := cmp.Or(c.Name, string(c.Provider))
	return withLedger(ctx, c.creating(console), func(l *ledger.Ledger) error {
		err := payments.Connections.Put(ctx, l, access.CommandLine, name, func(*ledger.Tx, provider.Connection) provider.Connection { return connection })
		if err == nil {
			fmt.Fprintf(console.err, "Have %s post its webhooks to this path of your server:\n", c.Provider)
			fmt.Fprintln(console.out, webhookPath(name))
		}
		return err
	})
}

func webhookPath(name string) string { return "/webhooks/" + name }

type listPaymentsCommand struct{ databaseFlags }

func (c *listPaymentsCommand) Run(ctx context.Context, console console) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		all, err := payments.Connections.Read(ctx, l)
		if err != nil {
			return err
		}
		table := newTable(console, "NAME\tPROVIDER\tPATH\tRATES")
		for _, name := range slices.Sorted(maps.Keys(all)) {
			var rates []string
			for currency, rate := range all[name].Rates {
				rates = append(rates, currency+"="+rate)
			}
			slices.Sort(rates)
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", name, all[name].Provider, webhookPath(name), strings.Join(rates, ","))
		}
		return table.Flush()
	})
}

type removePaymentsCommand struct{ namedSystem }

func (c *removePaymentsCommand) Run(ctx context.Context) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		return payments.Connections.Remove(ctx, l, access.CommandLine, c.Name, nil)
	})
}
