// Bench times onefold against the best alternative for each job, on this machine.
package main

import (
	"context"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"
)

type benchmarks struct {
	Targets targetsBenchmark `cmd:"" default:"withargs" help:"Run onefold and each baseline in turn, and print the ratios. This is the default."`

	Wide wideBenchmark `cmd:"" help:"Time what users call, on a small shop and on one of ten times the size."`

	Match matchBenchmark `cmd:"" help:"Compare onefold match with a DuckDB script."`

	Import  importBenchmark  `cmd:"" help:"Compare onefold import with a plain COPY of the same files."`
	History historyBenchmark `cmd:"" help:"Time one account's legacy history, in a small database and a large one."`

	Large  largeBenchmark  `cmd:"" help:"Merge and undo a very large account, while others take events."`
	Spent  spentBenchmark  `cmd:"" help:"Compare events on an account with many spent lots and on a new one."`
	Tables tablesBenchmark `cmd:"" help:"Compare a merge in a company's own table with one bare UPDATE."`
	Rotate rotateBenchmark `cmd:"" help:"Compare keys rotate with a bare UPDATE of the same rows."`
	Size   sizeBenchmark   `cmd:"" help:"Measure the bytes that accounts, events and merges take."`

	Console consoleBenchmark `cmd:"" help:"Time each page of the console, in a small database and a large one."`

	Soak soakBenchmark `cmd:"" help:"Send mixed traffic for a long time, and fail if memory or goroutines grow."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	command := kong.Parse(&benchmarks{}, kong.Name("bench"), kong.BindTo(ctx, (*context.Context)(nil)))
	err := command.Run()
	stop()
	command.FatalIfErrorf(err)
}
