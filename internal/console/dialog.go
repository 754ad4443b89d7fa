package console

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/id"
)

const maxReasonRunes = 2000

// A dialog states what an action will do, and asks for what that needs.
type dialog struct {
	// Name is the group of its messages: title, submit, done, and perhaps error.CODE.
	Name string
	// Subject fills the blank of that name in the title.
	Subject string
	Effects []phrase
	Inputs  []input
	// Quote is someone's words, which the operator is to judge.
	Quote string
	// Grave asks for a reason. Asks is the group of the messages that do, if not the usual one.
	Grave bool
	Asks  string
	// Seen stands for all that the effects rest on. If it has changed when the form arrives, nothing
	// is done.
	Seen string
	Back string
	Tabs []place
	// At most one of these shows what the action is about.
	Undo       *undoView
	Comparison *comparison
	Legacy     *foundLegacy
	Fact       *factView
	Freeze     *proving.Freeze
	// Blocked says why the action cannot be taken now, and Instead leads to what comes first.
	Blocked phrase
	Instead place

	// do may change where the browser goes next, which is Back, and what it is told there.
	do func(*outcome) error
}

// An outcome is an action as it is carried out.
type outcome struct {
	flash
	reason string
	// once is the same if the form is sent twice.
	once string
	next string
	// answer, if set, takes the place of the next page.
	answer func() error
}

// An input is a text field or, with options, a choice.
type input struct {
	Name        string
	Label, Hint phrase
	// Kind is an HTML input's type.
	Kind    string
	Options []option
	Values  []string
	// Order is what the choice is about, if that is an order.
	Order *merging.ContestedOrder
}

// Has reports whether the option is chosen.
func (in input) Has(value string) bool { return slices.Contains(in.Values, value) }

type option struct {
	Value       string
	Label, Hint phrase
	Disabled    bool
}

type dialogView struct {
	dialog
	Submit, Problem phrase
	Reason, Once    string
}

// dialog adds the two routes of an action. open reads how things stand, for each of them anew.
func (c *console) dialog(path string, permission access.Permission, open func(*visit) (dialog, error)) {
	serve := func(v *visit) error {
		d, err := open(v)
		if err != nil {
			return err
		}
		d.Asks = cmp.Or(d.Asks, "dialog")
		d.Seen = v.Ledger.Vault.Fingerprint("console dialog", d.Seen) // a form would not keep an ID's spaces and line ends
		view := dialogView{dialog: d, Submit: say(d.Name + ".submit"), Once: strings.ToLower(rand.Text()[:16])}
		status := http.StatusOK
		if v.Method == http.MethodPost {
			o := outcome{flash: flash{Text: say(d.Name + ".done")}, reason: v.Field("reason"), once: v.Field("once"), next: d.Back}
			if err = d.check(v, o); err == nil {
				err = d.do(&o)
			}
			if err == nil && o.answer != nil {
				return o.answer()
			} else if err == nil {
				return v.done(o.flash, o.next)
			}
			status, view.Problem = v.explain(err, d.Name)
			view.Reason = o.reason
			for i, in := range view.Inputs {
				view.Inputs[i].Values = v.PostForm[in.Name]
			}
		}
		return answer(v, status, "dialog", heading{Title: say(d.Name+".title", "Subject", d.Subject), Up: place{Label: say("dialog.back"), Href: d.Back}}, view)
	}
	c.handle("GET "+path, permission, serve)
	c.handle("POST "+path, permission, serve)
}

func (d *dialog) check(v *visit, o outcome) error {
	switch {
	case v.Field("seen") != d.Seen || d.Blocked.ID != "" || o.once == "":
		return errStale
	case d.Grave && o.reason == "":
		return mistake("dialog.no_reason")
	case utf8.RuneCountInString(o.reason) > maxReasonRunes:
		return mistake("dialog.long_reason")
	}
	for _, in := range d.Inputs {
		chosen := slices.ContainsFunc(in.Options, func(o option) bool { return o.Value == v.Field(in.Name) })
		if in.Kind == "radio" && !chosen || in.Options == nil && v.exact(in.Name) == "" {
			return mistake("dialog.incomplete")
		}
	}
	return nil
}

// effects returns a dialog's messages of those names.
func effects(dialog string, names ...string) (phrases []phrase) {
	for _, name := range names {
		phrases = append(phrases, say(dialog+"."+name))
	}
	return phrases
}

// accountInput asks for an account's ID.
func accountInput(dialog string) input {
	return input{Name: "account", Kind: "text", Label: say(dialog + ".account"), Hint: say("dialog.account_hint")}
}

// typedAccount reads an accountInput. Spaces around the ID are dropped unless an account has them too.
func (v *visit) typedAccount() id.Account {
	exact, trimmed := id.Account(v.exact("account")), id.Account(v.Field("account"))
	if exact == trimmed || id.Check("", exact) != nil || v.isUnknown(exact) {
		return trimmed
	}
	return exact
}

// isUnknown leaves any other failure to the use case that follows.
func (v *visit) isUnknown(account id.Account) bool {
	_, err := v.Ledger.Account(v.ctx, v.caller, account)
	return problem.CodeOf(err) == problem.UnknownAccount
}
