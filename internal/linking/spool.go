package linking

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/onefold/onefold/internal/vault"
)

const (
	spoolPurpose vault.Purpose = "spool"
	chunkBytes                 = 64 << 10
)

// A spool sorts records into parts, and keeps all but the last few of each in a temporary file,
// encrypted. It makes no file for a few records.
type spool struct {
	keys  *vault.Vault
	file  *os.File
	size  int64
	parts [256]struct {
		chunks []chunk
		tail   []byte
	}
}

type chunk struct{ at, size int64 }

func (s *spool) add(part byte, record []byte) (err error) {
	p := &s.parts[part]
	if p.tail = append(p.tail, record...); len(p.tail) < chunkBytes {
		return nil
	}
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "onefold-orders-*"); err != nil {
			return spoolError(err)
		}
		// Where an open file can lose its name, even a kill leaves nothing behind. Elsewhere close removes it.
		_ = os.Remove(s.file.Name())
	}
	sealed := s.keys.Seal(spoolPurpose, strconv.FormatInt(s.size, 10), p.tail)
	if _, err := s.file.Write(sealed); err != nil {
		return spoolError(err)
	}
	p.chunks, p.tail = append(p.chunks, chunk{s.size, int64(len(sealed))}), p.tail[:0]
	s.size += int64(len(sealed))
	return nil
}

// read returns a part's records in the order in which they were added, in pages of whole records.
func (s *spool) read(part int) (pages []string, _ error) {
	for _, c := range s.parts[part].chunks {
		sealed := make([]byte, c.size)
		_, readErr := s.file.ReadAt(sealed, c.at)
		plain, err := s.keys.Open(spoolPurpose, strconv.FormatInt(c.at, 10), sealed)
		if err := errors.Join(readErr, err); err != nil {
			return nil, spoolError(err)
		}
		pages = append(pages, string(plain))
	}
	return append(pages, string(s.parts[part].tail)), nil
}

func (s *spool) close() {
	if s.file != nil {
		_, _ = s.file.Close(), os.Remove(s.file.Name())
	}
}

func spoolError(err error) error {
	return fmt.Errorf("keep the orders in a temporary file: %w: set TMPDIR to a folder with room for them", err)
}
