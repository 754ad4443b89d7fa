// Package browsertest drives Chromium as a person would: by what pages say, and not by their markup.
// Every page that it comes to is checked for what all pages promise.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

const patience = 90 * time.Second

// A Browser has one tab, and cookies of its own.
type Browser struct {
	t testing.TB
	// site is the origin whose pages are checked.
	site string
	ctx  context.Context
}

// Open starts Chromium for a site, asking for a language. Without Chromium the test is skipped, or
// fails in CI.
func Open(t testing.TB, site, language string) *Browser {
	t.Helper()
	if os.Getenv("ONEFOLD_TEST_SKIP_SQLITE") != "" {
		t.Skip("the browser has its turn in the pass that includes SQLite")
	}
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal("chromium is not on PATH")
	} else if err != nil {
		t.Skip("chromium is not on PATH")
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(desktopWidth, screenHeight), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("accept-lang", language), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to sandbox root
	})
	// Clean-ups run after the test's own context has ended.
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	return newBrowser(ctx, t, site)
}

// Another returns a browser that shares nothing with this one.
func (b *Browser) Another() *Browser {
	b.t.Helper()
	return newBrowser(b.ctx, b.t, b.site, chromedp.WithNewBrowserContext())
}

func newBrowser(parent context.Context, t testing.TB, site string, options ...chromedp.ContextOption) *Browser {
	t.Helper()
	b := &Browser{t: t, site: site}
	ctx, stop := chromedp.NewContext(parent, append(options, chromedp.WithListener(b.overhear))...)
	t.Cleanup(stop)
	if b.ctx = ctx; chromedp.Do(ctx) != nil {
		t.Fatal("Chromium did not start")
	}
	return b
}

// overhear fails the test if one of the site's pages breaks its content policy, throws, or loads
// anything from elsewhere.
func (b *Browser) overhear(event any) {
	switch event := event.(type) {
	case *log.EventEntryAdded:
		if event.Entry.Source == "security" {
			b.t.Errorf("the browser says: %s", event.Entry.Text)
		}
	case *runtime.EventExceptionThrown:
		b.t.Errorf("a script failed: %s", event.ExceptionDetails.Text)
	case *network.EventRequestWillBeSent:
		if strings.HasPrefix(event.DocumentURL, b.site+"/") && !strings.HasPrefix(event.Request.URL, b.site+"/") && !strings.HasPrefix(event.Request.URL, "data:") {
			b.t.Errorf("%s loads %s", event.DocumentURL, event.Request.URL)
		}
	}
}

func run[T any](b *Browser, action chromedp.Action[T]) T {
	b.t.Helper()
	result, err := try(b, action)
	if err != nil {
		b.t.Fatalf("the browser failed: %v", err)
	}
	return result
}

func try[T any](b *Browser, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	return run(b, chromedp.Evaluate[T](expression))
}

// until waits for an expression to be true, on this page or on one that follows.
func (b *Browser) until(expression string) bool {
	for deadline := time.Now().Add(patience / 3); time.Now().Before(deadline); time.Sleep(15 * time.Millisecond) {
		if holds, _ := try(b, chromedp.Evaluate[bool](expression)); holds { // it fails between two pages
			return true
		}
	}
	return false
}
