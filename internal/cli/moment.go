package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A moment is a time on the command line: a span from now, a day's start in UTC, or RFC 3339.
type moment struct{ at *time.Time }

func (m *moment) UnmarshalText(text []byte) error {
	given := string(text)
	if count, inDays := strings.CutSuffix(given, "d"); inDays {
		if days, err := strconv.ParseUint(count, 10, 16); err == nil {
			m.at = new(time.Now().AddDate(0, 0, int(days)))
			return nil
		}
	}
	if span, err := time.ParseDuration(given); err == nil {
		m.at = new(time.Now().Add(span))
		return nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if at, err := time.Parse(layout, given); err == nil {
			m.at = &at
			return nil
		}
	}
	return fmt.Errorf("%q is not a time: write 90d, 12h, 2028-01-31 or 2028-01-31T09:00:00Z", given)
}
