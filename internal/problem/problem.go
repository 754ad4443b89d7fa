// Package problem is the one error type that callers are meant to act on. Each problem has a
// stable code; the API turns it into a problem document and the command line into an exit status.
// Any other error is onefold's own failure.
package problem

import (
	"errors"
	"fmt"
)

// A Code names a kind of problem. Programs rely on these names.
type Code string

// A Problem says what happened, to which input, and what to do next. Its detail never holds
// personal data.
type Problem struct {
	Code   Code
	Detail string
}

func (p *Problem) Error() string { return p.Detail }

// New returns a problem whose detail is formatted as by fmt.Sprintf.
func New(code Code, format string, args ...any) *Problem {
	return &Problem{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Invalid returns a problem with the caller's input: a request, a flag or a file.
func Invalid(format string, args ...any) *Problem { return New(InvalidRequest, format, args...) }

// CodeOf returns the code of the problem in err's chain, or "" if there is none.
func CodeOf(err error) Code {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p.Code
	}
	return ""
}
