package export

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"sync"
)

// A splitter reads a block's rows in turn. Nearly every row is one line with no separator or quote
// inside a field. Such fields are too short for a search each, and too uneven for the processor to
// predict where they end, so all of the block's separators are found first.
type splitter struct {
	dialect
	text       string
	at         int      // where the next row starts
	separators []uint32 // their offsets, then len(text)
	passed     int      // how many separators lie before at
	hasQuotes  bool
}

var splitters = sync.Pool{New: func() any { return new(splitter) }}

func (s *splitter) reset(d dialect, text string) {
	*s = splitter{dialect: d, text: text, separators: appendOffsets(s.separators[:0], text, d.separator), hasQuotes: strings.Contains(text, `"`)}
}

func (s *splitter) more() bool { return s.at < len(s.text) }

// next returns the next row's fields, in the slice given, and how many line ends it takes.
func (s *splitter) next(fields []string) (_ []string, lines int, err error) {
	start, end := s.at, s.endOfLine(s.text, s.at)
	fields = s.split(end, fields[:0])
	if !s.backslashes && (!s.hasQuotes || unquote(fields, strings.Count(s.text[start:end], `"`))) {
		s.at = end + 1
		return fields, 1, nil
	}
	fields, size, err := s.row(s.text[start:], fields[:0])
	s.at += size
	for int(s.separators[s.passed]) < s.at {
		s.passed++
	}
	return fields, strings.Count(s.text[start:s.at], string(s.lineEnd)), err
}

func (s *splitter) split(end int, fields []string) []string {
	text, start := s.text, s.at
	for _, at := range s.separators[s.passed:] {
		if int(at) >= end {
			break
		}
		fields, start = append(fields, text[start:at]), int(at)+1
	}
	s.passed += len(fields)
	return append(fields, strings.TrimSuffix(text[start:end], "\r"))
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

// appendOffsets appends the offset of every c in text, then len(text).
func appendOffsets(offsets []uint32, text string, c byte) []uint32 {
	at := 0
	for ; at+64 <= len(text); at += 64 {
		marks := marksOf(text[at:at+64], c)
		n, count := len(offsets), bits.OnesCount64(marks)
		offsets = slices.Grow(offsets, 64)
		// Writing more offsets than there are costs less than guessing wrongly how many there are.
		for room := offsets[n : n+64]; marks != 0; room = room[8:] {
			eight := (*[8]uint32)(room)
			eight[0], marks = uint32(at+bits.TrailingZeros64(marks)), marks&(marks-1)
			eight[1], marks = uint32(at+bits.TrailingZeros64(marks)), marks&(marks-1)
			eight[2], marks = uint32(at+bits.TrailingZeros64(marks)), marks&(marks-1)
			eight[3], marks = uint32(at+bits.TrailingZeros64(marks)), marks&(marks-1)
			eight[4], marks = uint32(at+bits.TrailingZeros64(marks)), marks&(marks-1)
			eight[5], marks = uint32(at+bits.TrailingZeros64(marks)), marks&(marks-1)
			eight[6], marks = uint32(at+bits.TrailingZeros64(marks)), marks&(marks-1)
			eight[7], marks = uint32(at+bits.TrailingZeros64(marks)), marks&(marks-1)
		}
		offsets = offsets[:n+count]
	}
	for ; at < len(text); at++ {
		if text[at] == c {
			offsets = append(offsets, uint32(at))
		}
	}
	return append(offsets, uint32(len(text)))
}

// marksOf sets a bit for each of 64 bytes that is c. It tests eight at a time.
func marksOf(span string, c byte) uint64 {
	const ones, lows, gather = 0x0101010101010101, 0x7F7F7F7F7F7F7F7F, 0x0002040810204081
	bytes, pattern := []byte(span[:64]), ones*uint64(c)
	eight := func(at int) uint64 {
		x := binary.LittleEndian.Uint64(bytes[at:]) ^ pattern
		zeroBytes := ^((x&lows + lows) | x | lows)
		return zeroBytes * gather >> 56 << at
	}
	return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
}
