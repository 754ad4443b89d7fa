// Bench times onefold against the best alternative for each job, on this machine.
package main

import (
	"context"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"
)

type benchmarks struct {
	Match matchBenchmark `cmd:"" help:"Compare onefold match with a DuckDB script."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	command := kong.Parse(&benchmarks{}, kong.Name("bench"), kong.BindTo(ctx, (*context.Context)(nil)))
	err := command.Run()
	stop()
	command.FatalIfErrorf(err)
}
