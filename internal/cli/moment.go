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
	at, err := parseMoment(string(text), 1)
	m.at = &at
	return err
}

// A pastMoment is a moment whose spans count back from now.
type pastMoment struct{ at time.Time }

func (m *pastMoment) UnmarshalText(text []byte) (err error) {
	m.at, err = parseMoment(string(text), -1)
	return err
}

func parseMoment(given string, direction int) (time.Time, error) {
	if count, inDays := strings.CutSuffix(given, "d"); inDays {
		if days, err := strconv.ParseUint(count, 10, 16); err == nil {
			return time.Now().AddDate(0, 0, direction*int(days)), nil
		}
	}
	if span, err := time.ParseDuration(given); err == nil {
		return time.Now().Add(time.Duration(direction) * span), nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if at, err := time.Parse(layout, given); err == nil {
			return at, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time: write 90d, 12h, 2028-01-31 or 2028-01-31T09:00:00Z", given)
}
