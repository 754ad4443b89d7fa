package browsertest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp"
)

// Keys for Press and Submit.
const (
	Tab   = "\t"
	Enter = "\r"
)

// named is JavaScript for the first visible element of a kind whose text is, or else contains, the name.
func named(selector, name string) string {
	return fmt.Sprintf(`((all, name) => all.find(e => e.innerText.trim() === name) ?? all.find(e => e.innerText.includes(name)) ?? all.find(e => e.ariaLabel === name))(
		[...document.querySelectorAll(%q)].filter(e => e instanceof HTMLElement && e.checkVisibility()), %s)`, selector, strconv.Quote(name))
}

func (b *Browser) find(selector, name string) string {
	b.t.Helper()
	element := named(selector, name)
	if !Eval[bool](b, "!!"+element) {
		b.t.Fatalf("there is no %s named %q on this page:\n%s", selector, name, b.Text())
	}
	return element
}

// Navigate does something that leads to a new page, waits for that page, and checks it.
func (b *Browser) Navigate(act func()) {
	b.t.Helper()
	Eval[bool](b, "window.left = true")
	act()
	if !b.until(`!window.left && document.readyState === "complete"`) {
		b.t.Fatalf("the browser stayed on this page:\n%s", b.Text())
	}
	b.check()
}

func (b *Browser) script(statement string) func() {
	return func() { Eval[bool](b, "setTimeout(() => {"+statement+"}), true") }
}

// Visit opens an address, as if it were typed.
func (b *Browser) Visit(address string) {
	b.t.Helper()
	run(b, chromedp.Navigate(address))
	b.check()
}

// Click follows a link, or presses a button that sends a form.
func (b *Browser) Click(name string) {
	b.t.Helper()
	b.Navigate(b.script(b.find("a, button", name) + ".click()"))
}

// Toggle clicks a label, a summary or a button that stays on the page.
func (b *Browser) Toggle(name string) {
	b.t.Helper()
	Eval[bool](b, b.find("label, summary, button", name)+".click(), true")
}

// Fill replaces the value of the field with that label.
func (b *Browser) Fill(label, value string) {
	b.t.Helper()
	Eval[bool](b, fmt.Sprintf(`(field => { field.focus(); field.value = %s })(%s.control), true`, strconv.Quote(value), b.find("label", label)))
}

// Press types keys.
func (b *Browser) Press(keys string) {
	b.t.Helper()
	run(b, chromedp.KeyEvent(keys))
}

// Submit types keys, the last of which leads to a new page.
func (b *Browser) Submit(keys string) {
	b.t.Helper()
	b.Navigate(func() { b.Press(keys) })
}

// Back presses the Back button.
func (b *Browser) Back() {
	b.t.Helper()
	b.Navigate(b.script("history.back()"))
}

// Reload reloads the page.
func (b *Browser) Reload() {
	b.t.Helper()
	b.Navigate(b.script("location.reload()"))
}

// URL returns the page's address.
func (b *Browser) URL() string { return Eval[string](b, "location.href") }

// Text returns what the page says.
func (b *Browser) Text() string { return Eval[string](b, "document.body.innerText") }

// Expect waits until the page says each of the texts.
func (b *Browser) Expect(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		if !b.until(`document.readyState === "complete" && document.body.innerText.includes(` + strconv.Quote(text) + ")") {
			b.t.Fatalf("the page does not say %q:\n%s", text, b.Text())
		}
	}
}

// ExpectNo fails if the page says any of the texts.
func (b *Browser) ExpectNo(texts ...string) {
	b.t.Helper()
	said := b.Text()
	for _, text := range texts {
		if strings.Contains(said, text) {
			b.t.Fatalf("the page says %q:\n%s", text, said)
		}
	}
}
