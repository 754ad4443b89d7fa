package cli

import (
	"context"
	"fmt"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/webhook"
)

type webhooksCommand struct {
	Add    addWebhookCommand    `cmd:"" help:"Send the change feed to a URL, or replace a webhook."`
	List   listWebhooksCommand  `cmd:"" help:"List the webhooks, and how far behind each is."`
	Remove removeWebhookCommand `cmd:"" help:"Stop sending to a webhook."`
}

type addWebhookCommand struct {
	databaseFlags
	Name string `arg:"" help:"A name for it. One that is replaced keeps its place in the feed."`
	endpointFlags
	Types     []feed.Type `placeholder:"TYPE" help:"Send only these types of change."`
	FromStart bool        `help:"Send the whole feed, not only what happens from now on."`
}

func (c *addWebhookCommand) Run(ctx context.Context, console console) error {
	endpoint, err := c.endpoint()
	if err != nil {
		return err
	}
	if err := feed.CheckTypes("--types", c.Types); err != nil {
		return err
	}
	return withLedger(ctx, c.creating(console), func(l *ledger.Ledger) error {
		secret, err := webhook.Add(ctx, l, access.CommandLine, c.Name, webhook.Webhook{Endpoint: endpoint, Types: c.Types}, c.FromStart)
		if err == nil {
			c.printSecret(console, secret)
		}
		return err
	})
}

type listWebhooksCommand struct{ databaseFlags }

func (c *listWebhooksCommand) Run(ctx context.Context, console console) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		list, err := webhook.List(ctx, l, access.CommandLine)
		if err != nil {
			return err
		}
		table := newTable(console, "NAME\tAT\tBEHIND\tFAILURES\tERROR")
		for _, w := range list {
			fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%s\n", w.Name, w.Origin, w.Behind, w.Failures, w.Error)
		}
		return table.Flush()
	})
}

type removeWebhookCommand struct{ namedSystem }

func (c *removeWebhookCommand) Run(ctx context.Context) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error { return webhook.Remove(ctx, l, access.CommandLine, c.Name) })
}
