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
	if t, ok := parseISO(text, zone); ok {
		return t, nil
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

// parseISO reads 2024-01-31T09:30:00Z and its near relations, which is what most exports hold, in a
// third of the time that time.Parse takes. It drops a fraction of a second.
func parseISO(text string, zone *time.Location) (time.Time, bool) {
	if len(text) < 19 || text[4] != '-' || text[7] != '-' || text[10] != 'T' && text[10] != ' ' || text[13] != ':' || text[16] != ':' {
		return time.Time{}, false
	}
	year, month, day := pair(text, 0)*100+pair(text, 2), pair(text, 5), pair(text, 8)
	hour, minute, second := pair(text, 11), pair(text, 14), pair(text, 17)
	rest, east := text[19:], 0
	if rest != "" && rest[0] == '.' {
		rest = rest[1+len(leadingDigits(rest[1:])):]
	}
	switch {
	case rest == "":
	case rest == "Z":
		zone = time.UTC
	case (rest[0] == '+' || rest[0] == '-') && (len(rest) == 3 || len(rest) == 6 && rest[3] == ':'):
		if zone, east = time.UTC, pair(rest, 1)*60; len(rest) == 6 {
			east += pair(rest, 4)
		}
		if east > 24*60 {
			return time.Time{}, false
		}
		if rest[0] == '-' {
			east = -east
		}
	default:
		return time.Time{}, false
	}
	if New(year, month, day) == 0 || hour > 23 || minute > 59 || second > 59 {
		return time.Time{}, false
	}
	if zone != time.UTC {
		return time.Date(year, time.Month(month), day, hour, minute, second, 0, zone), true
	}
	return time.Unix(((unixDays(year, month, day)*24+int64(hour))*60+int64(minute-east))*60+int64(second), 0).UTC(), true
}

// unixDays counts the days since 1970. Its years start in March, so that a leap day comes last.
func unixDays(year, month, day int) int64 {
	months := uint(year*12 + month - 3)
	y, m := months/12, months%12
	const daysTo1970 = 719469
	return int64(y*365+y/4-y/100+y/400+(153*m+2)/5) + int64(day) - daysTo1970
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
