package dates

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// ParseTime reads an instant: RFC 3339, a Unix time in seconds or milliseconds, or any date that
// Parse reads with perhaps a time of day. One that names no offset is in zone.
func ParseTime(text string, orders Order, zone *time.Location) (time.Time, error) {
	if len(text) >= len("2006-01-02 15:04:05") && text[4] == '-' {
		layout := time.DateTime
		if text[10] == 'T' {
			layout = time.RFC3339
		}
		if t, err := time.ParseInLocation(layout, text, zone); err == nil {
			return t, nil
		}
	}
	if digits := leadingDigits(text); digits == text {
		switch len(text) {
		case 9, 10:
			return time.Unix(int64(number(text)), 0).UTC(), nil
		case 12, 13:
			return time.UnixMilli(int64(number(text))).UTC(), nil
		}
	}
	date, rest, err := parse(text, orders)
	if err != nil {
		return time.Time{}, err
	}
	seconds, offset, ok := parseClock(rest)
	if !ok {
		return time.Time{}, ErrUnreadable
	}
	if offset != nil {
		zone = offset
	}
	year, month, day := date.Parts()
	return time.Date(year, time.Month(month), day, 0, 0, seconds, 0, zone), nil
}

var clockPattern = regexp.MustCompile(`(?i)^[일.,T ]*(?:\(.\) *)?` + // 일, a weekday
	`(?:(오전|오후)? *(\d\d?)(?::|시 *)?(\d\d)(?::|분 *)?(\d\d)?(?:[.,]\d+|초)? *(AM|PM)?)?` +
	` *(Z|UTC|GMT|KST)? *(?:([+-])(\d\d):?(\d\d)?)?(?: *\(.*\)| [A-Z]{3,4})?$`)

// parseClock reads what follows a date: the seconds since midnight and, if one is named, an offset.
func parseClock(text string) (seconds int, offset *time.Location, ok bool) {
	if text == "" {
		return 0, nil, true
	}
	if text[0] == '.' { // the fraction of a spreadsheet's day
		if fraction, err := strconv.ParseFloat(text, 64); err == nil && fraction < 1 {
			return int(fraction*24*60*60 + 0.5), nil, true
		}
	}
	m := clockPattern.FindStringSubmatch(text)
	if m == nil {
		return 0, nil, false
	}
	hour, minute, second := number(m[2]), number(m[3]), number(m[4])
	switch strings.ToUpper(m[1] + m[5]) {
	case "AM", "오전":
		hour %= 12
	case "PM", "오후":
		hour = hour%12 + 12
	}
	east := number(m[8])*3600 + number(m[9])*60
	switch {
	case m[7] == "-":
		offset = time.FixedZone("", -east)
	case m[7] == "+":
		offset = time.FixedZone("", east)
	case strings.EqualFold(m[6], "KST"):
		offset = time.FixedZone("KST", 9*3600)
	case m[6] != "":
		offset = time.UTC
	}
	return hour*3600 + minute*60 + second, offset, hour < 24 && minute < 60 && second <= 60
}

// IsTime reports whether text is an instant, in whichever order of day and month.
func IsTime(text string) bool {
	_, err := ParseTime(text, AnyOrder, time.UTC)
	return !errors.Is(err, ErrUnreadable)
}
