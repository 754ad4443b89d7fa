package cli

import (
	"context"
	"fmt"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

// These commands print what the API answers, as one line of JSON for each item.
type linksCommand struct {
	Search  searchLinksCommand `cmd:"" help:"Find accounts and legacy orders by email, phone, ID, order number or link key."`
	History linkHistoryCommand `cmd:"" help:"List the legacy orders that an account sees, newest first."`
	Add     addLinkCommand     `cmd:"" help:"Link a legacy account by hand."`
	Remove  removeLinkCommand  `cmd:"" help:"End a link, and show who read its history."`
	Export  exportLinksCommand `cmd:"" help:"Write a system's outcomes and link keys to a CSV file."`
}

// printAnswer prints what ask returns.
func printAnswer[T any](ctx context.Context, console console, f databaseFlags, ask func(*linking.Links) (T, error)) error {
	return f.withLinks(ctx, func(links *linking.Links) error {
		answer, err := ask(links)
		if err != nil {
			return err
		}
		return printLine(console, answer)
	})
}

type searchLinksCommand struct {
	databaseFlags
	Query string `arg:"" help:"The whole value."`
}

func (c *searchLinksCommand) Run(ctx context.Context, console console) error {
	return printAnswer(ctx, console, c.databaseFlags, func(links *linking.Links) (linking.Found, error) {
		return links.Search(ctx, access.CommandLine, c.Query)
	})
}

type linkHistoryCommand struct {
	databaseFlags
	Account id.Account `arg:"" help:"The current account's ID."`
}

func (c *linkHistoryCommand) Run(ctx context.Context, console console) error {
	if err := id.Check("the account's ID", c.Account); err != nil {
		return err
	}
	return c.withLinks(ctx, func(links *linking.Links) error {
		return printPages(console, func(at ledger.PageAt) (ledger.Page[linking.LegacyOrder], error) {
			return links.History(ctx, access.CommandLine, c.Account, at)
		})
	})
}

type addLinkCommand struct {
	databaseFlags
	LegacyID match.ID    `arg:"" name:"legacy-id" help:"The legacy account's ID."`
	Account  id.Account  `arg:"" help:"The current account's ID."`
	System   link.System `required:"" placeholder:"NAME" help:"The legacy system."`
	reasonFlag
}

func (c *addLinkCommand) Run(ctx context.Context, console console) error {
	return printAnswer(ctx, console, c.databaseFlags, func(links *linking.Links) (linking.LegacyAccount, error) {
		return links.Link(ctx, access.CommandLine, c.System, c.LegacyID, c.Account, c.Reason)
	})
}

type removeLinkCommand struct {
	databaseFlags
	Key link.Key `arg:"" help:"The link key."`
	reasonFlag
}

func (c *removeLinkCommand) Run(ctx context.Context, console console) error {
	return printAnswer(ctx, console, c.databaseFlags, func(links *linking.Links) (linking.Unlinking, error) {
		return links.Unlink(ctx, access.CommandLine, c.Key, c.Reason)
	})
}

type exportLinksCommand struct {
	databaseFlags
	System link.System `required:"" placeholder:"NAME" help:"The legacy system."`
	Out    string      `required:"" placeholder:"FILE" help:"Where to write a row for each legacy account."`
}

func (c *exportLinksCommand) Run(ctx context.Context, console console) error {
	if err := c.refuseAsOutput(c.Out); err != nil {
		return err
	}
	return c.withLinks(ctx, func(links *linking.Links) error {
		rows, err := links.Export(ctx, access.CommandLine, c.System, c.Out)
		if err == nil {
			fmt.Fprintf(console.out, "Wrote %s legacy accounts to %s.\n", withCommas(rows), printable(c.Out))
		}
		return err
	})
}

// refuseAsOutput keeps a slip of the hand from replacing the database or its keys.
func (f databaseFlags) refuseAsOutput(out string) error {
	if linking.IsSameFile(out, f.DB) || linking.IsSameFile(out, f.KeyFile) {
		return problem.Invalid("--out: %s is the database or its key file: name another file", out)
	}
	return nil
}
