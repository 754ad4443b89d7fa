// Package wire is the plain form of records that are sealed by the million: numbers and texts in
// a fixed order. A record may gain fields at its end, which read as zero from older ones.
package wire

import "encoding/binary"

// A Writer appends fields to a record.
type Writer []byte

// Number appends a number.
func (w Writer) Number(n int64) Writer { return binary.AppendVarint(w, n) }

// Text appends a text.
func (w Writer) Text(text string) Writer { return append(w.Number(int64(len(text))), text...) }

// Flag appends a truth value.
func (w Writer) Flag(set bool) Writer {
	if set {
		return w.Number(1)
	}
	return w.Number(0)
}

// A Reader takes fields off a record. Records are authenticated when opened, so it reports no damage.
type Reader string

// Number takes a number.
func (r *Reader) Number() int64 {
	n, size := binary.Varint([]byte((*r)[:min(len(*r), binary.MaxVarintLen64)]))
	*r = (*r)[max(size, 0):]
	return n
}

// Count takes the length of what follows, of which each part has at least one byte.
func (r *Reader) Count() int {
	n := r.Number()
	return int(min(max(n, 0), int64(len(*r))))
}

// Text takes a text, which shares the record's memory.
func (r *Reader) Text() string {
	size := r.Count()
	text := string((*r)[:size])
	*r = (*r)[size:]
	return text
}

// Flag takes a truth value.
func (r *Reader) Flag() bool { return r.Number() != 0 }
