package client_test

import (
	"context"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/server"
	"github.com/onefold/onefold/internal/worker"
)

// The examples call a real server, with a worker, on a database of their own.
var serverURL, apiKey string

func TestMain(m *testing.M) {
	folder := must(os.MkdirTemp("", "onefold-client-"))
	defer os.RemoveAll(folder)
	ctx, stop := context.WithCancel(context.Background())
	l := must(ledger.Open(ctx, ledger.Config{Database: filepath.Join(folder, "onefold.db"), KeyFile: filepath.Join(folder, "onefold.key")}))
	defer l.Close()
	a := app.New(l)
	defer a.Close()
	site := httptest.NewServer(server.Handler(a, server.Options{}))
	defer site.Close()
	serverURL, apiKey = site.URL, must(a.Keys.Create(ctx, access.CommandLine, access.Caller{Name: "examples", Role: access.Service}))

	var working sync.WaitGroup
	working.Go(func() { worker.New(a).Run(ctx) })
	m.Run()
	stop()
	working.Wait()
}

func TestAGeneratedTypeScriptClientCompletesAMerge(t *testing.T) {
	if _, err := exec.LookPath("npm"); err != nil || os.Getenv("ONEFOLD_TEST_NPM") == "" {
		t.Skip("this installs packages, so it needs npm and ONEFOLD_TEST_NPM=1")
	}
	folder := t.TempDir()
	for _, name := range []string{"package.json", "tsconfig.json", "merge.ts"} {
		if err := os.WriteFile(filepath.Join(folder, name), must(os.ReadFile(filepath.Join("../examples/typescript", name))), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var printed []byte
	for _, step := range []string{"install --ignore-scripts --no-audit", "run generate -- " + serverURL + "/openapi.json", "start"} {
		npm := exec.CommandContext(t.Context(), "npm", strings.Fields(step)...)
		npm.Dir, npm.Env = folder, append(os.Environ(), "ONEFOLD_URL="+serverURL, "ONEFOLD_API_KEY="+apiKey)
		var err error
		if printed, err = npm.CombinedOutput(); err != nil {
			t.Fatalf("npm %s: %v\n%s", step, err, printed)
		}
	}
	if want := "The merge is completed. The old ID is merged, and sees 120 points.\n"; !strings.HasSuffix(string(printed), want) {
		t.Errorf("got %s, want %s", printed, want)
	}
}
