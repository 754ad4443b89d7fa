package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/privacy"
)

type rotateCommand struct {
	databaseFlags
	Prepare bool          `help:"Only add the new key to the key file, to back it up and hand it out. Run again without this to use it."`
	Wait    time.Duration `default:"10m" help:"How long to wait for running servers to get the new key file."`
	jsonFlag
}

func (c *rotateCommand) Run(ctx context.Context, console console) error {
	return withLedger(ctx, c.existing(), func(l *ledger.Ledger) error {
		a := app.New(l)
		defer a.Close()
		report, err := a.Privacy.Rotate(ctx, access.CommandLine, privacy.Rotation{
			Prepare: c.Prepare, Wait: c.Wait,
			Progress: func(format string, args ...any) { fmt.Fprintf(console.err, format+"\n", args...) },
		})
		switch {
		case err != nil:
		case c.JSON:
			err = printLine(console, report)
		case c.Prepare:
			_, err = fmt.Fprintf(console.out, "Key %d is in %s. Back that file up, copy it to every machine, and run \"onefold keys rotate\".\n", report.Key, c.KeyFile)
		default:
			_, err = fmt.Fprintf(console.out, "Everything is encrypted under key %d. Back up %s now: older copies of it no longer open the database.\n", report.Key, c.KeyFile)
		}
		return err
	})
}
