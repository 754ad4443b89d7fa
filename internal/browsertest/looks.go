package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"
)

const (
	phoneWidth, desktopWidth = 360, 1280
	screenHeight             = 760
)

// faults is JavaScript for what would stop someone who uses a keyboard or a screen reader.
const faults = `(() => {
	const all = (selector) => [...document.querySelectorAll(selector)];
	const blame = (what, elements) => elements.map(e => what + ": " + e.outerHTML.slice(0, 100));
	return [
		...(document.documentElement.lang && document.title && all("h1").length === 1 && all("main").length === 1 ? [] : ["it needs a language, a title, one h1 and one main"]),
		...blame("no label", all("input:not([type=hidden]), select, textarea").filter(e => !e.labels.length && !e.ariaLabel)),
		...blame("no name", all("a, button").filter(e => !e.textContent.trim() && !e.ariaLabel)),
		...blame("no alternative text", all("img:not([alt])")),
		...blame("a repeated id", all("[id]").filter(e => document.getElementById(e.id) !== e)),
		...(document.body.innerText.includes("<no value>") ? ["a message has an unfilled blank"] : []),
	];
})()`

func (b *Browser) check() {
	b.t.Helper()
	// A page that follows some work may be gone already. Look checks those.
	ours, _ := try(b, chromedp.Evaluate[string]("location.href"))
	if !strings.HasPrefix(ours, b.site+"/") {
		return
	}
	if found, _ := try(b, chromedp.Evaluate[[]string](faults)); len(found) > 0 {
		b.t.Errorf("%s: %q", ours, found)
	}
}

// Look checks that the page fits a phone and a desktop. If ONEFOLD_TEST_SCREENSHOTS names a folder,
// it saves a picture of each there.
func (b *Browser) Look(name string) {
	b.t.Helper()
	b.check()
	for _, width := range []int64{phoneWidth, desktopWidth} {
		run(b, chromedp.EmulateViewport(width, screenHeight))
		if wide := Eval[int64](b, "document.documentElement.scrollWidth"); wide > width {
			b.t.Errorf("%s is %d pixels wide on a screen of %d", name, wide, width)
		}
		if folder := os.Getenv("ONEFOLD_TEST_SCREENSHOTS"); folder != "" {
			file := fmt.Sprintf("%s-%s-%d.png", name, Eval[string](b, "document.documentElement.lang"), width)
			if err := os.WriteFile(filepath.Join(folder, file), run(b, chromedp.FullScreenshot(100)), 0o600); err != nil {
				b.t.Error(err)
			}
		}
	}
}
