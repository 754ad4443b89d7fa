package dates

import (
	"strings"
	"time"
)

// parse reads the date that opens text, and returns what follows it.
func parse(text string, orders Order) (date Date, rest string, err error) {
	digits := leadingDigits(text)
	rest = text[len(digits):]
	switch len(digits) {
	case 5:
		if date = fromSerial(number(digits)); rest != "" && rest[0] != '.' {
			date = 0
		}
	case 6:
		if rest == "" { // yymmdd, as Korean forms ask for it
			date = New(fullYear(digits[:2]), number(digits[2:4]), number(digits[4:]))
		}
	case 8, 14:
		date, rest = parseNumeric(digits[:8]), text[8:]
	default:
		return parseParts(text, orders)
	}
	if date == 0 {
		return 0, "", ErrUnreadable
	}
	return date, rest, nil
}

// fromSerial reads a spreadsheet's count of days.
func fromSerial(days int) Date {
	year, month, day := time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC).Date()
	return New(year, int(month), day)
}

// parseParts reads three parts with anything between them: 1990. 1. 31., 1990년 1월 31일, 31/01/90,
// Jan 31st, 1990.
func parseParts(text string, orders Order) (date Date, rest string, err error) {
	var parts [3]string
	rest = text
	for i := range parts {
		if parts[i], rest = nextPart(rest); parts[i] == "" || isDigit(parts[i][0]) && len(parts[i]) > 4 {
			return 0, "", ErrUnreadable
		}
	}
	a, b, c := parts[0], parts[1], parts[2]
	switch {
	case len(a) == 4 && isDigit(a[0]), strings.Contains(text, "년"):
		orders = YearFirst
	case !isDigit(a[0]):
		orders = MonthFirst
	case !isDigit(b[0]):
		orders = DayFirst
	}
	for i, reading := range [...][3]string{{c, b, a}, {c, a, b}, {a, b, c}} {
		if orders&(DayFirst<<i) == 0 || len(reading[2]) > 2 {
			continue
		}
		switch read := New(fullYear(reading[0]), month(reading[1]), number(reading[2])); {
		case date == 0:
			date = read
		case read != 0 && read != date:
			return 0, "", ErrAmbiguous
		}
	}
	if date == 0 {
		return 0, "", ErrUnreadable
	}
	return date, rest, nil
}

// nextPart returns the next number or month name, passing over weekdays and other words.
func nextPart(text string) (part, rest string) {
	for text != "" {
		if part = leadingDigits(text); part != "" {
			return part, text[len(part):]
		}
		letters := 0
		for letters < len(text) && 'a' <= text[letters]|0x20 && text[letters]|0x20 <= 'z' {
			letters++
		}
		if letters >= 3 && month(text[:letters]) > 0 {
			return text[:letters], text[letters:]
		}
		text = text[max(letters, 1):]
	}
	return "", ""
}

func leadingDigits(text string) string {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return text[:n]
}

func month(part string) int {
	if isDigit(part[0]) {
		return number(part)
	}
	for m := time.January; m <= time.December; m++ {
		if name := m.String(); len(part) <= len(name) && strings.EqualFold(part, name[:len(part)]) {
			return int(m)
		}
	}
	return -1
}

// fullYear reads two digits as spreadsheets do: 1930 to 2029.
func fullYear(part string) int {
	switch year := number(part); {
	case len(part) != 2 || year < 0:
		return year
	case year < 30:
		return 2000 + year
	default:
		return 1900 + year
	}
}
