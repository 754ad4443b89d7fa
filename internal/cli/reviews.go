package cli

import (
	"cmp"
	"context"
	"fmt"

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
	jsonFlag
}

var reviewLayout = layout[linking.Review]{"CASE\tSYSTEM\tLEGACY IDS\tCANDIDATES\tSTATE\tWHY", func(r linking.Review) []any {
	return []any{r.ID, r.System, r.LegacyIDs, r.Candidates, r.State, r.Explanation}
}}

// orPiped chooses JSON off a terminal too, because cases are mostly piped to other programs.
func (f jsonFlag) orPiped(console console) jsonFlag {
	return jsonFlag{f.JSON || !isTerminal(console.out)}
}

func (c *listReviewsCommand) Run(ctx context.Context, console console) error {
	return c.withLinks(ctx, func(links *linking.Links) error {
		return reviewLayout.list(console, listFlags{jsonFlag: c.orPiped(console)}, func(at ledger.PageAt) (ledger.Page[linking.Review], error) {
			return links.Reviews(ctx, access.CommandLine, c.System, at)
		})
	})
}

type showReviewCommand struct {
	databaseFlags
	ID link.Legacy `arg:"" help:"The case's id."`
	jsonFlag
}

var (
	legacyLayout = layout[linking.Evidence]{"\nLEGACY\tNAME\tEMAIL\tPHONE\tBORN\tSTATUS", func(e linking.Evidence) []any {
		return []any{e.ID, e.Name, e.Email, e.Phone, e.BirthDate, e.Status}
	}}
	candidateLayout = layout[linking.Candidate]{"\nCANDIDATE\tNAME\tEMAIL\tPHONE\tBORN\tAGREES\tDIFFERS", func(c linking.Candidate) []any {
		return []any{c.ID, c.Name, c.Email, c.Phone, c.BirthDate, c.Agrees, c.Differs}
	}}
)

func (c *showReviewCommand) Run(ctx context.Context, console console) error {
	return c.withLinks(ctx, func(links *linking.Links) error {
		found, err := links.Case(ctx, access.CommandLine, c.ID)
		if err != nil {
			return err
		}
		if c.orPiped(console).JSON {
			return printLine(console, found)
		}
		err = cmp.Or(reviewLayout.print(console, c.jsonFlag, found.Review), legacyLayout.section(console, found.Legacy), candidateLayout.section(console, found.Current))
		if len(found.Rivals) > 0 {
			fmt.Fprintf(console.out, "\nOther legacy accounts that match a candidate: %d. --json lists them.\n", len(found.Rivals))
		}
		return err
	})
}

type decideReviewCommand struct {
	showReviewCommand
	Account *id.Account `xor:"choice" required:"" placeholder:"ID" help:"The account to link to."`
	None    bool        `xor:"choice" required:"" help:"Link to none of the candidates."`
	reasonFlag
}

func (c *decideReviewCommand) Run(ctx context.Context, console console) error {
	return c.withLinks(ctx, func(links *linking.Links) error {
		review, err := links.Decide(ctx, access.CommandLine, c.ID, linking.Decision{AccountID: c.Account, Reason: c.Reason})
		if err != nil {
			return err
		}
		return reviewLayout.print(console, c.orPiped(console), review)
	})
}
