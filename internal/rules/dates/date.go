// Package dates reads dates and times as exports spell them. It never guesses between day and
// month: a date that reads two ways is reported as such.
package dates

import (
	"errors"
	"fmt"
)

// A Date is a day, as the number yyyymmdd. Zero is unknown.
type Date uint32

// Years outside this range are fillers such as 0001 and 9999.
const MinYear, MaxYear = 1880, 2199

var (
	// ErrUnreadable means that the text is no date, or an impossible one.
	ErrUnreadable = errors.New("not a date")
	// ErrAmbiguous means that the text is a different date in each of the allowed orders.
	ErrAmbiguous = errors.New("day and month cannot be told apart")
)

var daysIn = [...]int{1: 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

// New returns the date, or zero if there is no such day.
func New(year, month, day int) Date {
	if year < MinYear || year > MaxYear || month < 1 || month > 12 || day < 1 {
		return 0
	}
	leapDay := month == 2 && day == 29 && year%4 == 0 && (year%100 != 0 || year%400 == 0)
	if day > daysIn[month] && !leapDay {
		return 0
	}
	return Date(year*10000 + month*100 + day)
}

// Parts returns the year, month and day.
func (d Date) Parts() (year, month, day int) { return int(d / 10000), int(d / 100 % 100), int(d % 100) }

// String returns the date as yyyy-mm-dd, or "" if it is unknown.
func (d Date) String() string {
	if d == 0 {
		return ""
	}
	year, month, day := d.Parts()
	return fmt.Sprintf("%04d-%02d-%02d", year, month, day)
}

// An Order is a set of ways to read a date that does not open with a four-digit year.
type Order uint8

// The orders, and the set of them all.
const (
	DayFirst Order = 1 << iota
	MonthFirst
	YearFirst
	AnyOrder = DayFirst | MonthFirst | YearFirst
)

// Parse reads a date in one of the given orders. A time of day after it is ignored.
func Parse(text string, orders Order) (Date, error) {
	if date := parseNumeric(text); date != 0 {
		return date, nil
	}
	date, _, err := parse(text, orders)
	return date, err
}

// Orders returns the orders in which text is a date.
func Orders(text string) (possible Order) {
	for order := DayFirst; order <= YearFirst; order <<= 1 {
		if _, err := Parse(text, order); err == nil {
			possible |= order
		}
	}
	return possible
}

// parseNumeric reads the commonest spellings quickly: 19900131, and 1990-01-31 with any separator.
func parseNumeric(text string) Date {
	switch {
	case len(text) == 8:
		return New(pair(text, 0)*100+pair(text, 2), pair(text, 4), pair(text, 6))
	case len(text) == 10 && text[4] == text[7] && !isDigit(text[4]):
		return New(pair(text, 0)*100+pair(text, 2), pair(text, 5), pair(text, 8))
	}
	return 0
}

// pair reads two digits. Anything else gives a number too large for any part of a date.
func pair(text string, at int) int {
	tens, units := text[at]-'0', text[at+1]-'0'
	if tens > 9 || units > 9 {
		return 9999
	}
	return int(tens)*10 + int(units)
}

// number returns -1 unless text is all digits. Callers keep it too short to overflow.
func number(text string) (n int) {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return -1
		}
		n = n*10 + int(text[i]-'0')
	}
	return n
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
