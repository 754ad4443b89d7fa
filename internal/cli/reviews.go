package cli

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
)

type reviewsCommand struct {
	List   listReviewsCommand  `cmd:"" help:"List the open cases, most urgent first."`
	Show   showReviewCommand   `cmd:"" help:"Show a case with its evidence."`
	Decide decideReviewCommand `cmd:"" help:"Link a case's legacy accounts to an account, or to none."`
}

type listReviewsCommand struct {
	databaseFlags
	System link.System `placeholder:"NAME" help:"Keep to one legacy system."`
}

func (c *listReviewsCommand) Run(ctx context.Context, console console) error {
	return c.withLinks(ctx, func(links *linking.Links) error {
		return printPages(console, func(at ledger.PageAt) (ledger.Page[linking.Review], error) {
			return links.Reviews(ctx, access.CommandLine, c.System, at)
		})
	})
}

type showReviewCommand struct {
	databaseFlags
	ID link.Legacy `arg:"" help:"The case's id."`
}

func (c *showReviewCommand) Run(ctx context.Context, console console) error {
	return printAnswer(ctx, console, c.databaseFlags, func(links *linking.Links) (linking.Case, error) {
		return links.Case(ctx, access.CommandLine, c.ID)
	})
}

type decideReviewCommand struct {
	showReviewCommand
	Account *id.Account `xor:"choice" required:"" placeholder:"ID" help:"The account to link to."`
	None    bool        `xor:"choice" required:"" help:"Link to none of the candidates."`
	reasonFlag
}

func (c *decideReviewCommand) Run(ctx context.Context, console console) error {
	return printAnswer(ctx, console, c.databaseFlags, func(links *linking.Links) (linking.Review, error) {
		return links.Decide(ctx, access.CommandLine, c.ID, linking.Decision{AccountID: c.Account, Reason: c.Reason})
	})
}
