package cli

import (
	"context"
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

	OldIDRetention time.Duration `name:"old-id-retention" placeholder:"8760h" help:"How long a merged ID resolves. For ever unless set."`
	Region         string        `placeholder:"KR" help:"The country of phone numbers that have no country code. Unless set, the newest import's, or KR."`
	GoodwillCap    points.Amount `default:"10000" help:"The most points that support may grant in one reconciliation."`
}

func (c *serveCommand) Run(ctx context.Context, console console) error {
	c.logTo(console.err)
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
	config := c.config()
	config.Retention = c.OldIDRetention
	return withLedger(ctx, config, func(l *ledger.Ledger) error {
		a := app.New(l)
		defer a.Close()
		a.Merges.GoodwillCap, a.Links.PhoneRegion = c.GoodwillCap, c.Region

		defer startWorkers(ctx, a, c.Workers)()
		return port.serve(ctx, server.Handler(a, server.Options{RateLimit: int(c.RateLimit), Stopping: ctx.Done()}))
	})
}
