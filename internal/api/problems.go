package api

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/logs"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/proving"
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

	RequestID      string             `json:"request_id,omitempty" doc:"With a status of 500 or more. The server's log has the cause under it."`
	Representative id.Account         `json:"representative,omitempty" doc:"With stale_generation."`
	Generation     account.Generation `json:"generation,omitzero" doc:"With stale_generation."`

	wait time.Duration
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
	problem.ErasedAccount:  http.StatusGone,

	problem.InvalidRequest:     http.StatusUnprocessableEntity,
	problem.InsufficientPoints: http.StatusUnprocessableEntity,
	problem.CouponUnavailable:  http.StatusUnprocessableEntity,
	problem.LoginTaken:         http.StatusUnprocessableEntity,
	problem.Sanctioned:         http.StatusUnprocessableEntity,
	problem.Frozen:             http.StatusUnprocessableEntity,
	problem.SameAccount:        http.StatusUnprocessableEntity,
	problem.WrongCode:          http.StatusUnprocessableEntity,
	problem.CodeExpired:        http.StatusUnprocessableEntity,
	problem.SharedContact:      http.StatusUnprocessableEntity,
	problem.NoContact:          http.StatusUnprocessableEntity,
	problem.ProofInvalid:       http.StatusUnprocessableEntity,

	problem.TooManyTries: http.StatusTooManyRequests,
	problem.RateLimited:  http.StatusTooManyRequests,
	problem.Internal:     http.StatusInternalServerError,
	problem.Overloaded:   http.StatusServiceUnavailable,
	problem.Unavailable:  http.StatusServiceUnavailable,
}

func newProblem(status int, code problem.Code, detail string) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Code: code, Detail: detail}
}

// problemOf renders an error. One that is not meant for callers is logged, and not shown.
func problemOf(ctx context.Context, err error) *Problem {
	known, ok := errors.AsType[*problem.Problem](err)
	switch {
	case ok:
	case ledger.Transient(err):
		if !errors.Is(err, context.Canceled) {
			slog.WarnContext(ctx, "a request met a passing failure", "error", err)
		}
		known = problem.New(problem.Unavailable, "the database did not answer in time, so the request may or may not have taken effect: send it again")
	default:
		slog.ErrorContext(ctx, "a request failed", "error", err)
		known = problem.New(problem.Internal, "onefold failed: the server's log has the cause, and the request is safe to send again")
	}
	status, ok := statuses[known.Code]
	if !ok {
		status = http.StatusConflict
	} else if known == ErrTooLarge {
		status = http.StatusRequestEntityTooLarge
	} else if known == errTooSlow {
		status = http.StatusRequestTimeout
	}
	p := newProblem(status, known.Code, known.Detail)
	if status >= http.StatusInternalServerError {
		p.RequestID = logs.Request(ctx)
	}
	if stale, ok := errors.AsType[*ledger.StaleGeneration](err); ok {
		p.Representative, p.Generation = stale.Representative, stale.Generation
	}
	if throttled, ok := errors.AsType[*proving.Throttled](err); ok {
		p.wait = throttled.Wait
	}
	return p
}

// Huma's own refusals become problems too. They name the field, and never echo its value.
func init() {
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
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
	huma.NewErrorWithContext = func(ctx huma.Context, status int, message string, causes ...error) huma.StatusError {
		switch {
		case status == http.StatusRequestEntityTooLarge:
			return problemOf(ctx.Context(), ErrTooLarge)
		case status >= http.StatusInternalServerError:
			p := problemOf(ctx.Context(), errors.Join(append(causes, errors.New(message))...))
			for name, values := range p.GetHeaders() { // on this path Huma does not ask for them
				ctx.SetHeader(name, values[0])
			}
			return p
		}
		return huma.NewError(status, message, causes...)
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
	case problem.AccountBusy, problem.Overloaded, problem.RateLimited, problem.TooManyTries, problem.Unavailable:
		return http.Header{"Retry-After": {strconv.Itoa(int(p.wait.Seconds()) + 1)}}
	case problem.Unauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	default:
		return nil
	}
}

// WriteProblem answers a request with an error.
func WriteProblem(w http.ResponseWriter, r *http.Request, err error) {
	p := problemOf(r.Context(), err)
	maps.Copy(w.Header(), p.GetHeaders())
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = jsonFormat.Marshal(w, p) // fails only if the caller has gone
}
