package cli

import (
	"context"
	"time"

	"github.com/onefold/onefold/internal/linking"
)

type matchCommand struct {
	Legacy  string `arg:"" help:"The old system's accounts: CSV, JSON, NDJSON or xlsx, plain, gzip or zstd."`
	Current string `arg:"" help:"The new system's accounts."`
	Out     string `required:"" placeholder:"FILE" help:"Where to write a CSV row for each legacy account."`
	exportFlags
}

func (c *matchCommand) Run(ctx context.Context, console console) error {
	exports, err := c.exports(c.Legacy, c.Current)
	if err != nil {
		return err
	}
	defer tuneHeapFor(c.Legacy, c.Current)()

	bars := newProgressBars(console.err)
	report, err := linking.DryRun(ctx, exports, c.Out, time.Now(), bars.start)
	bars.close()
	if err != nil {
		return err
	}
	return printMatchReport(console.out, report)
}
