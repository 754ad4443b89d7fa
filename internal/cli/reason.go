package cli

import (
	"strings"
	"unicode/utf8"

	"github.com/onefold/onefold/internal/problem"
)

const maxReasonRunes = 2000

type reasonFlag struct {
	Reason string `required:"" help:"Why, for the audit log."`
}

// AfterApply holds a reason to what the API asks of one.
func (f reasonFlag) AfterApply() error {
	if strings.TrimSpace(f.Reason) == "" || utf8.RuneCountInString(f.Reason) > maxReasonRunes || !utf8.ValidString(f.Reason) {
		return problem.Invalid("--reason is empty, too long or not UTF-8: say why in 1 to %d characters", maxReasonRunes)
	}
	return nil
}
