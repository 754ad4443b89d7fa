package cli

import (
	"context"
	"log/slog"
	"sync"

	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/server"
	"github.com/onefold/onefold/internal/worker"
)

type workerCommand struct {
	databaseFlags
	Drain         bool   `help:"Exit once no work is left."`
	MetricsListen string `placeholder:"HOST:PORT" help:"Where to answer /metrics, /readyz and /healthz. Nowhere unless set, or with --drain."`
	listenFlags
	logFlags
}

func (c *workerCommand) Run(ctx context.Context, console console) (err error) {
	c.logTo(console.err)
	defer tuneHeapForServing()()
	var port *port
	if c.MetricsListen != "" && !c.Drain {
		if port, err = c.listen(ctx, "--metrics-listen", c.MetricsListen); err != nil {
			return err
		}
		defer func() { _ = port.Close() }()
	}
	return withLedger(ctx, c.creatingWithLog(), func(l *ledger.Ledger) error {
		a := app.New(l)
		defer a.Close()
		if c.Drain {
			return worker.New(a).Drain(ctx)
		}
		defer startWorkers(ctx, a, 1)()
		if port != nil {
			return port.serve(ctx, server.WorkerHandler(a, server.Options{Stopping: ctx.Done()}))
		}
		slog.Info("onefold is working")
		<-ctx.Done()
		return nil
	})
}

// startWorkers runs workers until stop is called, so that they outlast the requests in flight. A page
// that is under way then rolls back, and another worker takes it up.
func startWorkers(ctx context.Context, a *app.App, count uint8) (stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var workers sync.WaitGroup
	for range count {
		workers.Go(func() { worker.New(a).Run(ctx) })
	}
	return func() {
		cancel()
		workers.Wait()
		slog.Info("onefold has stopped")
	}
}
