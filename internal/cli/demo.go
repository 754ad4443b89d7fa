package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/demo"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/server"
)

type demoCommand struct {
	Serve  bool   `help:"Stay up with the console and the customers' pages, on sample data."`
	Listen string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where --serve listens (${default}). Its pages need no key, so that must be on loopback."`
}

func (c *demoCommand) Run(ctx context.Context, console console) error {
	folder, err := os.MkdirTemp("", "onefold-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	config := ledger.Config{Database: filepath.Join(folder, "demo.db"), KeyFile: filepath.Join(folder, "demo.key")}
	if c.Serve {
		slog.SetDefault(slog.New(slog.NewTextHandler(console.err, &slog.HandlerOptions{Level: slog.LevelError})))
		if err := demo.WritePast(ctx, config, folder); err != nil {
			return err
		}
	}
	return withLedger(ctx, config, func(l *ledger.Ledger) error {
		if c.Serve {
			return c.serve(ctx, console, l, folder)
		}
		return demo.Tell(ctx, console.out, l, folder)
	})
}

func (c *demoCommand) serve(ctx context.Context, console console, l *ledger.Ledger, folder string) error {
	port, err := listenFlags{ShutdownTimeout: time.Second}.listen(ctx, "--listen", c.Listen)
	if err != nil {
		return err
	}
	defer func() { _ = port.Close() }()
	a := app.New(l)
	defer a.Close()
	pages, err := demo.OpenShop(ctx, a, port.url, folder)
	if err != nil {
		return err
	}
	key, err := a.Keys.Create(ctx, access.CommandLine, access.Caller{Name: "demo", Role: access.Admin})
	if err != nil {
		return err
	}
	fmt.Fprintf(console.out, "Start here:  %s%s\nConsole:     %[1]s/console\nAdmin key:   %[3]s\n\nPress Ctrl-C to stop. Nothing is kept.\n", port.url, demo.HomePath, key)
	defer startWorkers(ctx, a, 1)()
	return serveApp(ctx, port, a, server.Options{Pages: pages})
}
