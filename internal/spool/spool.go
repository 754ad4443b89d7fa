// Package spool keeps more records than memory should hold in a temporary file, encrypted.
package spool

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/onefold/onefold/internal/vault"
)

const (
	purpose    vault.Purpose = "spool"
	chunkBytes               = 64 << 10
)

// A Spool deals records into numbered parts, and keeps all but the last few of each in its file. It
// makes no file for a few records.
type Spool struct {
	keys  *vault.Vault
	file  *os.File
	size  int64
	parts []part
}

type part struct {
	chunks []chunk
	tail   []byte
}

type chunk struct{ at, size int64 }

// New returns an empty spool, which must be closed.
func New(keys *vault.Vault) *Spool { return &Spool{keys: keys} }

// Parts returns one more than the highest part that has a record.
func (s *Spool) Parts() int { return len(s.parts) }

// Add appends a record to a part.
func (s *Spool) Add(number int, record []byte) (err error) {
	for len(s.parts) <= number {
		s.parts = append(s.parts, part{})
	}
	p := &s.parts[number]
	if p.tail = append(p.tail, record...); len(p.tail) < chunkBytes {
		return nil
	}
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "onefold-rows-*"); err != nil {
			return explain(err)
		}
		// Where an open file can lose its name, even a kill leaves nothing behind. Elsewhere Close removes it.
		_ = os.Remove(s.file.Name())
	}
	sealed := s.keys.Seal(purpose, strconv.FormatInt(s.size, 10), p.tail)
	if _, err := s.file.Write(sealed); err != nil {
		return explain(err)
	}
	p.chunks, p.tail = append(p.chunks, chunk{s.size, int64(len(sealed))}), p.tail[:0]
	s.size += int64(len(sealed))
	return nil
}

// Pages returns how many pages a part has. The last may be empty.
func (s *Spool) Pages(part int) int { return len(s.parts[part].chunks) + 1 }

// Page returns some whole records. A part's pages hold them in the order in which they were added.
func (s *Spool) Page(part, page int) (string, error) {
	p := &s.parts[part]
	if page == len(p.chunks) {
		return string(p.tail), nil
	}
	c := p.chunks[page]
	sealed := make([]byte, c.size)
	_, readErr := s.file.ReadAt(sealed, c.at)
	plain, err := s.keys.Open(purpose, strconv.FormatInt(c.at, 10), sealed)
	if err := errors.Join(readErr, err); err != nil {
		return "", explain(err)
	}
	return string(plain), nil
}

// Close removes the file.
func (s *Spool) Close() {
	if s.file != nil {
		_, _ = s.file.Close(), os.Remove(s.file.Name())
	}
}

func explain(err error) error {
	return fmt.Errorf("keep the rows in a temporary file: %w: set TMPDIR to a folder with room for them", err)
}
