package export

import (
	"encoding/binary"
	"math/bits"
)

// Nearly every row is one line with no separator or quote inside a field. These two read such a row.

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

// unquote takes the quotes from around fields, and reports whether that was all the line's quotes.
func unquote(fields []string, quotes int) bool {
	for i := 0; i < len(fields) && quotes > 0; i++ {
		if f := fields[i]; len(f) >= 2 && f[0] == '"' && f[len(f)-1] == '"' {
			fields[i], quotes = f[1:len(f)-1], quotes-2
		}
	}
	return quotes == 0
}
