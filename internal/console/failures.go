package console

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/web"
)

var (
	errNoPage = problem.New(problem.NotFound, "the console has no such page")
	// errStale refuses a form that was filled in while things stood otherwise.
	errStale = problem.New(problem.VersionConflict, "it has changed since the page was opened")
	// errTooLate refuses an action that no longer applies.
	errTooLate = problem.New(problem.WrongState, "its state does not allow that")
)

// A mistake is a fault in a form, named by its message.
type mistake string

func (m mistake) Error() string { return string(m) }

// statuses has the codes that are not 409 Conflict.
var statuses = map[problem.Code]int{
	problem.InvalidRequest: http.StatusUnprocessableEntity,
	problem.Unauthorized:   http.StatusUnauthorized,
	problem.Forbidden:      http.StatusForbidden,
	problem.NotFound:       http.StatusNotFound,
	problem.UnknownAccount: http.StatusNotFound,
	problem.UnknownMerge:   http.StatusNotFound,
	problem.UnknownEvent:   http.StatusNotFound,
	problem.Internal:       http.StatusInternalServerError,
	problem.Overloaded:     http.StatusServiceUnavailable,
	problem.Unavailable:    http.StatusServiceUnavailable,
}

// explain says what went wrong and what to do next, in a topic's own words if it has any. A problem's
// detail is in English and for programmers, so it is never shown.
func (v *visit) explain(err error, topic string) (status int, _ phrase) {
	if m, ok := errors.AsType[mistake](err); ok {
		return http.StatusUnprocessableEntity, say(string(m))
	}
	if errors.Is(err, web.ErrForeignForm) {
		return http.StatusForbidden, say("error.foreign_form")
	}
	code := v.Explain(err).Code
	status = cmp.Or(statuses[code], http.StatusConflict)
	for _, message := range []string{topic + ".error." + string(code), "error." + string(code)} {
		if _, err := v.Say(message, nil); err == nil {
			return status, say(message)
		}
	}
	return status, say("error.wrong_state")
}

// A failure is the page of an error.
type failure struct {
	Text phrase
	Back string
}

func (v *visit) fail(err error) {
	status, text := v.explain(err, "page")
	f := failure{text, home}
	// Pages are /console/LIST/ID/ACTION, and the way back leads to the thing or to its list.
	if parts := strings.Split(v.URL.EscapedPath(), "/"); len(parts) > 3 {
		list := strings.Join(parts[:3], "/")
		if status == http.StatusConflict && len(parts) > 4 && slices.Contains([]string{accountsPath, mergesPath, batchesPath}, list) {
			f.Back = list + "/" + parts[3]
		} else if slices.ContainsFunc(sections, func(s section) bool { return s.path == list && v.may(s.permission) }) {
			f.Back = list
		}
	}
	title := map[int]string{http.StatusForbidden: "forbidden", http.StatusNotFound: "missing", http.StatusConflict: "conflict"}[status]
	if err := answer(v, status, "failure", heading{Title: say("failure." + cmp.Or(title, "failed"))}, f); err != nil {
		_ = v.Explain(err) // logs it
	}
}
