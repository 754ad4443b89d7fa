package cli

import (
	"context"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/server"
)

type serveCommand struct {
	databaseFlags
	Listen    string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (${default})."`
	Workers   uint8  `default:"1" help:"Background workers. With 0, confirmed merges wait for \"onefold worker\"."`
	RateLimit uint32 `default:"250000" help:"The most requests a second that one key may send to this server, or 0 for any number."`
	listenFlags
	logFlags
	siteFlags
	proofFlags
	consoleFlags

	OldIDRetention time.Duration `name:"old-id-retention" placeholder:"8760h" help:"How long a merged ID resolves. For ever unless set."`
	Region         string        `placeholder:"KR" help:"The country of phone numbers that have no country code. Unless set, the newest import's, or KR."`
	GoodwillCap    points.Amount `default:"10000" help:"The most points that support may grant in one reconciliation."`
	retentionFlag
}

func (c *serveCommand) Run(ctx context.Context, console console) error {
	c.logTo(console.err)
	defer tuneHeapForServing()()
	if c.OldIDRetention < 0 || c.GoodwillCap < 0 {
		return problem.Invalid("--old-id-retention and --goodwill-cap cannot be negative: give 0 or more")
	}
	if c.Region != "" {
		if _, err := contact.NewRegion(c.Region); err != nil {
			return problem.Invalid("--region: %v", err)
		}
	}
	port, err := c.listen(ctx, "--listen", c.Listen)
	if err != nil {
		return err
	}
	defer func() { _ = port.Close() }()
	site, err := c.site(port, c.PrivateNetwork)
	if err != nil {
		return err
	}
	staff, err := c.operators(site.URL, c.PrivateNetwork)
	if err != nil {
		return err
	}
	proofs, err := c.proofs(site, c.PublicURL != "", c.PrivateNetwork)
	if err != nil {
		return err
	}
	config := c.creatingWithLog()
	config.Retention = c.OldIDRetention
	return withLedger(ctx, config, func(l *ledger.Ledger) error {
		a := app.New(l)
		defer a.Close()
		a.Merges.GoodwillCap, a.Links.PhoneRegion, a.Proofs.Settings = c.GoodwillCap, c.Region, proofs
		a.Privacy.KeepYears = int(c.KeepYears)

		defer startWorkers(ctx, a, c.Workers)()
		return serveApp(ctx, port, a, server.Options{RateLimit: int(c.RateLimit), Pages: server.Pages{Site: site, Console: staff}})
	})
}

// serveApp also sends customers' messages, which only a server is configured for.
func serveApp(ctx context.Context, port *port, a *app.App, options server.Options) error {
	sending, stop := context.WithCancel(context.WithoutCancel(ctx))
	var postman sync.WaitGroup
	defer postman.Wait()
	defer stop()
	postman.Go(func() { a.Proofs.Run(sending) })
	options.Stopping = ctx.Done()
	return port.serve(ctx, server.Handler(a, options))
}
