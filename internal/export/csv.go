package export

import (
	"errors"
	"strings"
)

// A dialect is how one file separates its fields. encoding/csv would allocate for every row, could
// not say where a block may be cut, and knows nothing of Cognito's backslashes.
type dialect struct {
	separator, lineEnd byte
	backslashes        bool // \, is a comma within a field
}

var (
	errOpenQuote  = errors.New("a quote opens here and never closes: close it, or export the file again")
	errAfterQuote = errors.New(`text follows a closing quote: write a quote inside a field as "", and check that every quote closes`)
)

// row appends the fields of the row that opens text, and says how many bytes it takes. A quote is
// special only at the start of a field, where spaces may precede it.
func (d dialect) row(text string, fields []string) ([]string, int, error) {
	end := d.endOfLine(text, 0)
	for at := 0; ; {
		start := at
		for at < end && text[at] == ' ' {
			at++
		}
		if at < end && text[at] == '"' {
			closing, doubled := closingQuote(text, at+1)
			if closing < 0 {
				return fields, 0, errOpenQuote
			}
			field := text[at+1 : closing]
			if doubled {
				field = strings.ReplaceAll(field, `""`, `"`)
			}
			if fields = append(fields, field); closing > end {
				end = d.endOfLine(text, closing)
			}
			for at = closing + 1; at < end && text[at] != d.separator; at++ {
				if text[at] != ' ' && text[at] != '\r' {
					return fields, 0, errAfterQuote
				}
			}
		} else {
			at = d.endOfField(text[:end], at)
			field := text[start:at]
			if at == end {
				field = strings.TrimSuffix(field, "\r")
			}
			if d.backslashes {
				field = strings.ReplaceAll(field, `\,`, ",")
			}
			fields = append(fields, field)
		}
		if at++; at > end {
			return fields, min(at, len(text)), nil
		}
	}
}

func (d dialect) endOfLine(text string, from int) int {
	if n := strings.IndexByte(text[from:], d.lineEnd); n >= 0 {
		return from + n
	}
	return len(text)
}

func (d dialect) endOfField(line string, at int) int {
	for {
		n := strings.IndexByte(line[at:], d.separator)
		if n < 0 {
			return len(line)
		}
		if at += n; !d.isEscaped(line, at) {
			return at
		}
		at++
	}
}

func (d dialect) isEscaped(text string, at int) bool {
	return d.backslashes && at > 0 && text[at-1] == '\\'
}

// closingQuote returns -1 if the field does not close, and whether it holds a doubled quote.
func closingQuote(text string, at int) (closing int, doubled bool) {
	for {
		n := strings.IndexByte(text[at:], '"')
		if n < 0 {
			return -1, false
		}
		if at += n + 1; at == len(text) || text[at] != '"' {
			return at - 1, doubled
		}
		at, doubled = at+1, true
	}
}

// wholeRows returns the offset just past the last line end that is outside quotes.
func (d dialect) wholeRows(text string) (whole int) {
	if whole = d.wholeRowsFrom(text, d.outsideQuotes(text)); whole == 0 {
		return d.wholeRowsFrom(text, 0)
	}
	return whole
}

// outsideQuotes returns a late offset that is surely not in a quoted field. A quote between a letter
// or digit and a separator either closes a field or is plain text.
func (d dialect) outsideQuotes(text string) int {
	for at := strings.LastIndexByte(text, d.lineEnd) - 1; at > max(len(text)-4096, 0); at-- {
		if c := text[at-1]; text[at] == '"' && text[at+1] == d.separator && isInk(c) && c != d.separator {
			return at + 1
		}
	}
	return 0
}

func (d dialect) wholeRowsFrom(text string, at int) (whole int) {
	for {
		n := strings.IndexByte(text[at:], '"')
		if n < 0 {
			n = len(text) - at
		}
		if last := strings.LastIndexByte(text[at:at+n], d.lineEnd); last >= 0 {
			whole = at + last + 1
		}
		if at += n; at == len(text) {
			return whole
		}
		if d.opensField(text, at) {
			if at, _ = closingQuote(text, at+1); at < 0 {
				return whole
			}
		}
		at++
	}
}

func (d dialect) opensField(text string, quote int) bool {
	at := quote - 1
	for at >= 0 && text[at] == ' ' {
		at--
	}
	return at < 0 || text[at] == d.lineEnd || text[at] == d.separator && !d.isEscaped(text, at)
}
