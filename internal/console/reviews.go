package console

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

func (c *console) reviewRoutes() {
	c.handle("GET "+reviewsPath, access.ReviewLinks, (*visit).showReviews)
	c.handle("POST "+reviewsPath, access.ReviewLinks, func(v *visit) error { return v.nextCase("") })
	c.handle("GET "+reviewsPath+"/{id}", access.ReviewLinks, func(v *visit) error { return v.showCase(http.StatusOK, v.verdictForm()) })
	c.handle("POST "+reviewsPath+"/{id}", access.ReviewLinks, (*visit).decide)
}

type reviewsView struct {
	Open store.Count
	listing[linking.Review]
}

func (v *visit) showReviews() error {
	open, err := v.Links.CountReviews(v.ctx, v.caller)
	if err != nil {
		return err
	}
	page, err := v.Links.Reviews(v.ctx, v.caller, "", v.pageAt())
	if err != nil {
		return err
	}
	return show(v, "reviews", heading{Title: say("nav.reviews"), Lead: say("reviews.lead")}, reviewsView{open, listed(v, page)})
}

type caseView struct {
	linking.Case
	verdictForm
	Comparison comparison
	Choices    []choice
	// Mine says that the operator may decide it now.
	Mine bool
}

// A choice is a candidate, with the key that chooses it.
type choice struct {
	Account id.Account
	Key     string
}

func (v *visit) showCase(status int, form verdictForm) error {
	const digits = 9
	c, err := v.Links.Case(v.ctx, v.caller, named[link.Legacy](v))
	if err != nil || len(c.Legacy) == 0 {
		return cmp.Or(err, error(errNoPage))
	}
	view := caseView{Case: c, verdictForm: form, Comparison: v.compare(c.Legacy[0], c.Current...)}
	view.Mine = c.State == "open" && (c.Reviewer == "" || c.Reviewer == v.caller.Name)
	for i, candidate := range c.Candidates {
		if view.Choices = append(view.Choices, choice{Account: candidate}); i < digits {
			view.Choices[i].Key = strconv.Itoa(i + 1)
		}
	}
	h := heading{Title: say("case.title"), Up: place{Label: say("nav.reviews"), Href: reviewsPath}, Badges: []badge{badgeOf("case.state", c.State)}}
	return answer(v, status, "case", h, view)
}

func (v *visit) decide() error {
	form := v.verdictForm()
	if v.PostForm.Has("skip") {
		return v.nextCase(form.Ground)
	}
	var d linking.Decision
	told := say("case.refused")
	if chosen := id.Account(v.PostForm.Get("account")); chosen != "" {
		d.AccountID, told = &chosen, say("case.linked", "Account", string(chosen))
	} else if !v.PostForm.Has("nobody") {
		return mistake("dialog.incomplete")
	}
	// Without it, the use case would take the case however it stands.
	if d.Seen = v.Field("seen"); d.Seen == "" {
		return errStale
	}
	var err error
	if d.Reason, err = v.reason(form); err == nil {
		_, err = v.Links.Decide(v.ctx, v.caller, named[link.Legacy](v), d)
	}
	switch {
	case errors.Is(err, linking.ErrRepeated):
		return v.sameCaseAgain(told, form.Ground)
	case problem.CodeOf(err) == problem.NotFound:
		return answer(v, http.StatusConflict, "case-gone", heading{Title: say("failure.conflict"), Up: place{Label: say("nav.reviews"), Href: reviewsPath}}, form)
	case err != nil:
		var status int
		status, form.Problem = v.explain(err, "case")
		return v.showCase(status, form)
	}
	flashCookie.Set(v.Visit, flash{Text: told}, time.Minute)
	return v.nextCase(form.Ground)
}

// sameCaseAgain leads a decision that was sent twice to the case that the first one took.
func (v *visit) sameCaseAgain(told phrase, ground string) error {
	taken, err := v.Links.LastTaken(v.ctx, v.caller)
	if err != nil {
		return err
	}
	if taken == "" {
		return v.done(flash{Text: told}, reviewsPath)
	}
	return v.done(flash{Text: told}, with(pathOf(reviewsPath, taken), "ground", ground))
}

// nextCase takes a case for the operator. One that is skipped stays taken, and so out of the way.
func (v *visit) nextCase(ground string) error {
	next, err := v.Links.TakeNext(v.ctx, v.caller, "")
	if err == nil && next.ID == named[link.Legacy](v) {
		next, err = v.Links.TakeNext(v.ctx, v.caller, "")
	}
	switch {
	case problem.CodeOf(err) != problem.NotFound && err != nil:
		return err
	case err == nil:
		return v.Redirect(with(pathOf(reviewsPath, next.ID), "ground", ground))
	case v.PostForm.Has("account") || v.PostForm.Has("nobody"):
		return v.Redirect(reviewsPath) // to be told of the decision
	}
	return v.done(flash{Text: say("reviews.none_free")}, reviewsPath)
}
