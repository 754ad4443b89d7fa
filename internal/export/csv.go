package export

import (
	"encoding/binary"
	"errors"
	"math/bits"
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

// row appends the fields of the row that opens text, and returns its length with its line end. A
// quote is special only at the start of a field, where spaces may precede it.
func (d dialect) row(text string, fields []string) ([]string, int, error) {
	at, end := 0, d.endOfLine(text, 0)
	if !d.backslashes && strings.IndexByte(text[:end], '"') < 0 {
		return split(strings.TrimSuffix(text[:end], "\r"), d.separator, fields), min(end+1, len(text)), nil
	}
	for {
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

// split looks at eight bytes at a time, and marks 64 before it takes any field: fields are too
// short for a search each, and too uneven for the processor to predict where they end.
func split(line string, separator byte, fields []string) []string {
	const ones, lows, gather = 0x0101010101010101, 0x7F7F7F7F7F7F7F7F, 0x0002040810204081
	start := 0
	for base := 0; base < len(line); base += 64 {
		var marks uint64
		span, at := line[base:min(base+64, len(line))], 0
		for ; at+8 <= len(span); at += 8 {
			x := binary.LittleEndian.Uint64([]byte(span[at:at+8])) ^ ones*uint64(separator)
			zeroBytes := ^((x&lows + lows) | x | lows)
			marks |= zeroBytes * gather >> 56 << (at & 63)
		}
		for ; at < len(span); at++ {
			if span[at] == separator {
				marks |= 1 << (at & 63)
			}
		}
		for ; marks != 0; marks &= marks - 1 {
			end := base + bits.TrailingZeros64(marks)
			fields, start = append(fields, line[start:end]), end+1
		}
	}
	return append(fields, line[start:])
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

// wholeRows returns the offset just past the last line end that is outside quotes. It goes from
// quote to quote, so it costs almost nothing where there are few.
func (d dialect) wholeRows(text string) (whole int) {
	for at := 0; ; {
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
