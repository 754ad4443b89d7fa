package export

import (
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"
)

const (
	blockBytes  = 256 << 10 // small enough to stay in a core's cache from reading to packing
	maxRowBytes = 1 << 20
)

// blocks cuts text into runs of whole rows, and counts its lines.
type blocks struct {
	in      *input
	pending []byte
	ended   bool // pending holds the rest of the file
	line    int  // of the first pending byte
	lineEnd string
	lends   bool // a block's buffer is used again after its release
}

var buffers = sync.Pool{New: func() any { return new([blockBytes]byte) }}

// A block is some text, and the line that it starts on.
type block struct {
	text, lineEnd string
	line          int
	in            *input
	lent          *[blockBytes]byte
}

func (b block) release() {
	if b.lent != nil {
		buffers.Put(b.lent)
	}
}

// peek returns the pending text, which is at least size bytes unless the file has ended.
func (b *blocks) peek(size int) (string, error) {
	b.pending = slices.Grow(b.pending, max(size-len(b.pending), 0))
	for len(b.pending) < size && !b.ended {
		// io.ReadFull would not tell the end of the text from a compressed file that was cut short.
		n, err := b.in.Read(b.pending[len(b.pending):size])
		b.pending = b.pending[:len(b.pending)+n]
		if b.ended = errors.Is(err, io.EOF); err != nil && !b.ended {
			return "", unreadable(b.in.path, err)
		}
	}
	// These bytes are never written again, until a lent block is released.
	return unsafe.String(unsafe.SliceData(b.pending), len(b.pending)), nil
}

// take consumes text, which is the start of what peek returned.
func (b *blocks) take(text string) block {
	taken := block{text: text, lineEnd: b.lineEnd, line: b.line, in: b.in}
	if b.lends && cap(b.pending) == blockBytes {
		taken.lent = (*[blockBytes]byte)(b.pending[:blockBytes])
	}
	b.line += strings.Count(text, b.lineEnd)
	b.pending = append(buffers.Get().(*[blockBytes]byte)[:0], b.pending[len(text):]...)
	return taken
}

// next returns the next block. wholeRows says how much of some text is whole rows.
func (b *blocks) next(wholeRows func(text string) int) (block, error) {
	for size := blockBytes; size <= maxRowBytes; size *= 2 {
		text, err := b.peek(size)
		if err != nil {
			return block{}, err
		}
		if text == "" {
			return block{}, io.EOF
		}
		if n := wholeRows(text); n > 0 {
			return b.take(text[:n]), nil
		}
		if b.ended {
			return b.take(text), nil
		}
	}
	return block{}, b.rowTooLong()
}

func (b *blocks) rowTooLong() error {
	return invalidAt(b.in.path, b.line, "the row is longer than 1 MiB: look for a quote that is never closed")
}

// checkEncoding refuses text that did not decode.
func (b block) checkEncoding() error {
	if utf8.ValidString(b.text) && (!b.in.transcoded || !strings.Contains(b.text, "\uFFFD")) {
		return nil
	}
	// IndexRune finds invalid bytes too, when asked for the rune that stands for them.
	return b.invalidAt(strings.IndexRune(b.text, utf8.RuneError), "the text does not decode: "+encodingAdvice)
}

const encodingAdvice = "name this file's encoding with --encoding (Korean Excel saves cp949, Western Excel windows-1252)"

func (b block) invalidAt(offset int, format string, args ...any) error {
	return invalidAt(b.in.path, b.line+strings.Count(b.text[:offset], b.lineEnd), format, args...)
}

// wholeRunes drops a character that the end of a block may have cut in two.
func wholeRunes(text string) string {
	for end := len(text); end > max(len(text)-utf8.UTFMax, 0); end-- {
		if r, _ := utf8.DecodeLastRuneInString(text[:end]); r != utf8.RuneError {
			return text[:end]
		}
	}
	return text
}
