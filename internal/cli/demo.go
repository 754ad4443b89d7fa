package cli

import (
	"context"
	"os"
	"path/filepath"

	"github.com/onefold/onefold/internal/demo"
	"github.com/onefold/onefold/internal/ledger"
)

type demoCommand struct{}

func (demoCommand) Run(ctx context.Context, console console) error {
	folder, err := os.MkdirTemp("", "onefold-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	config := ledger.Config{Database: filepath.Join(folder, "demo.db"), KeyFile: filepath.Join(folder, "demo.key")}
	return withLedger(ctx, config, func(l *ledger.Ledger) error { return demo.Tell(ctx, console.out, l, folder) })
}
