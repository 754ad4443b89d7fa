package cli

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/privacy"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

type privacyCommand struct {
	Erase  eraseCommand        `cmd:"" help:"Erase a person's data for good. Amounts and orders stay until a set date."`
	Export exportPersonCommand `cmd:"" help:"Print all of a person's data as JSON."`
}

type retentionFlag struct {
	KeepYears uint8 `default:"10" help:"How long amounts and orders outlast an erasure."`
}

type personArguments struct {
	databaseFlags
	ID       string      `arg:"" help:"Any ID of the account, or with --legacy-system a legacy ID."`
	InSystem link.System `name:"legacy-system" placeholder:"NAME" help:"The system whose legacy account is meant."`
}

func (a personArguments) legacyName() linking.LegacyName {
	return linking.LegacyName{System: a.InSystem, LegacyID: match.ID(a.ID)}
}

type eraseCommand struct {
	personArguments
	reasonFlag
	retentionFlag
	KeepUntil moment `placeholder:"WHEN" help:"The date when amounts and orders go, such as 2032-12-31, in place of --keep-years."`
	jsonFlag
}

func (c *eraseCommand) Run(ctx context.Context, console console) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) (err error) {
		p, request := privacy.New(l), privacy.ErasureRequest{Reason: c.Reason, KeepUntil: c.KeepUntil.at}
		p.KeepYears = int(c.KeepYears)
		var e privacy.Erasure
		if c.InSystem != "" {
			e, err = p.EraseLegacy(ctx, access.CommandLine, c.legacyName(), request)
		} else {
			e, err = p.Erase(ctx, access.CommandLine, id.Account(c.ID), request)
		}
		if err != nil {
			return err
		}
		if c.JSON {
			return printLine(console, e)
		}
		_, err = fmt.Fprint(console.out, describeErasure(e))
		return err
	})
}

func describeErasure(e privacy.Erasure) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Erased IDs: %q. Legacy accounts erased now: %d.\n", e.AccountIDs, e.LegacyAccounts)
	fmt.Fprintf(&text, "Stage: %s. Amounts and orders are kept until %s.\n", e.Stage, e.KeepUntil.Format(time.DateOnly))
	for _, name := range e.DoubtfulLegacyAccounts {
		fmt.Fprintf(&text, "Kept, though it may be the same person's: legacy account %q of %s.\n", name.LegacyID, name.System)
	}
	for _, related := range e.RelatedAccounts {
		fmt.Fprintf(&text, "Kept, though it may be the same person's: account %q.\n", related)
	}
	for _, name := range e.PendingParticipants {
		fmt.Fprintf(&text, "A worker will ask %s to drop its journal.\n", name)
	}
	return text.String()
}

type exportPersonCommand struct{ personArguments }

func (c *exportPersonCommand) Run(ctx context.Context, console console) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		if c.InSystem != "" {
			data, err := privacy.New(l).ExportLegacy(ctx, access.CommandLine, c.legacyName())
			if err != nil {
				return err
			}
			return printLine(console, data)
		}
		person, err := privacy.New(l).Export(ctx, access.CommandLine, id.Account(c.ID), math.MaxInt)
		if err != nil {
			return err
		}
		return printLine(console, person)
	})
}
