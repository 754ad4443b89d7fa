package cli

import (
	"context"

	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/worker"
)

type workerCommand struct {
	databaseFlags
	Drain bool `help:"Exit once no work is left."`
}

func (c *workerCommand) Run(ctx context.Context) error {
	return withLedger(ctx, c.config(), func(l *ledger.Ledger) error {
		a := app.New(l)
		defer a.Close()
		w := worker.New(a)
		if c.Drain {
			return w.Drain(ctx)
		}
		w.Run(ctx)
		return nil
	})
}
