package api

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
)

const (
	problemType = "application/problem+json"
	// maxCauses keeps an answer short however much was wrong.
	maxCauses = 5
)

// A Problem is an RFC 9457 problem document.
type Problem struct {
	Type   string       `json:"type" example:"about:blank"`
	Title  string       `json:"title"`
	Status int          `json:"status"`
	Code   problem.Code `json:"code" doc:"Stable: programs may rely on it." example:"account_busy"`
	Detail string       `json:"detail" doc:"What happened, and what to do next."`

	Representative id.Account         `json:"representative,omitempty" doc:"With stale_generation."`
	Generation     account.Generation `json:"generation,omitzero" doc:"With stale_generation."`
}

// statuses has the codes that are not 409 Conflict.
var statuses = map[problem.Code]int{
	problem.Unauthorized:   http.StatusUnauthorized,
	problem.BadSignature:   http.StatusUnauthorized,
	problem.Forbidden:      http.StatusForbidden,
	problem.NotFound:       http.StatusNotFound,
	problem.UnknownAccount: http.StatusNotFound,
	problem.UnknownEvent:   http.StatusNotFound,
	problem.UnknownMerge:   http.StatusNotFound,
	problem.RetiredAccount: http.StatusGone,

	problem.InvalidRequest:     http.StatusUnprocessableEntity,
	problem.InsufficientPoints: http.StatusUnprocessableEntity,
	problem.CouponUnavailable:  http.StatusUnprocessableEntity,
	problem.LoginTaken:         http.StatusUnprocessableEntity,
	problem.Sanctioned:         http.StatusUnprocessableEntity,
	problem.Frozen:             http.StatusUnprocessableEntity,
	problem.SameAccount:        http.StatusUnprocessableEntity,
	problem.ProofInvalid:       http.StatusUnprocessableEntity,

	problem.Internal:    http.StatusInternalServerError,
	problem.Overloaded:  http.StatusServiceUnavailable,
	problem.Unavailable: http.StatusServiceUnavailable,
}

func newProblem(status int, code problem.Code, detail string) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Code: code, Detail: detail}
}

// problemOf renders an error. One that is not meant for callers is logged, and not shown.
func problemOf(err error) *Problem {
	known, ok := errors.AsType[*problem.Problem](err)
	switch {
	case ok:
	case ledger.Transient(err):
		if !errors.Is(err, context.Canceled) {
			slog.Warn("a request met a passing failure", "error", err)
		}
		known = problem.New(problem.Unavailable, "the database did not answer in time, so the request may or may not have taken effect: send it again")
	default:
		slog.Error("a request failed", "error", err)
		known = problem.New(problem.Internal, "onefold failed: the server's log has the cause, and the request is safe to send again")
	}
	status, ok := statuses[known.Code]
	if !ok {
		status = http.StatusConflict
	}
	p := newProblem(status, known.Code, known.Detail)
	if stale, ok := errors.AsType[*ledger.StaleGeneration](err); ok {
		p.Representative, p.Generation = stale.Representative, stale.Generation
	}
	return p
}

// Huma's own refusals become problems too. They name the field, and never echo its value.
func init() {
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		if status >= http.StatusInternalServerError {
			return problemOf(errors.Join(append(causes, errors.New(message))...))
		}
		var details []string
		for _, cause := range causes[:min(len(causes), maxCauses)] {
			if field, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
				details = append(details, field.Location+": "+field.Message)
			}
		}
		if len(details) > 0 {
			message = strings.Join(details, "; ")
		}
		return newProblem(status, problem.InvalidRequest, message+" (see /openapi.json)")
	}
	huma.DefaultArrayNullable = false
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus, ContentType and GetHeaders tell Huma how to send the problem.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType is the same whatever was negotiated.
func (*Problem) ContentType(string) string { return problemType }

// GetHeaders says when to retry, or how to authenticate.
func (p *Problem) GetHeaders() http.Header {
	switch p.Code {
	case problem.AccountBusy, problem.Overloaded, problem.Unavailable:
		return http.Header{"Retry-After": {"1"}}
	case problem.Unauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	default:
		return nil
	}
}

func writeProblem(w http.ResponseWriter, err error) { problemOf(err).write(w) }

func (p *Problem) write(w http.ResponseWriter) {
	maps.Copy(w.Header(), p.GetHeaders())
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = jsonFormat.Marshal(w, p) // fails only if the caller has gone
}
