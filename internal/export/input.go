package export

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/onefold/onefold/internal/problem"
)

// Real exports compress to between a third and a fiftieth of their size.
const (
	maxExpansion  = 200
	freeExpansion = 64 << 20
	maxZstdWindow = 128 << 20 // what zstd itself accepts unless asked for more
)

// An input is a file's content: decompressed and, if it is text, in UTF-8.
type input struct {
	io.Reader
	path       string
	isWorkbook bool
	transcoded bool // Decoders put U+FFFD for bad bytes, and report nothing.

	file     *os.File
	zstd     *zstd.Decoder
	progress func(int)
	consumed atomic.Int64
}

func openInput(path string, options Options) (*input, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	in := &input{path: path, file: file, progress: options.Progress}
	if err := in.unwrap(options.Encoding); err != nil {
		return nil, errors.Join(err, in.close())
	}
	return in, nil
}

func (in *input) unwrap(encodingName string) error {
	content, err := in.decompress(bufio.NewReader(readerFunc(in.readFile)))
	if err != nil {
		return unreadable(in.path, err)
	}
	start, err := content.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return unreadable(in.path, err)
	}
	in.Reader = content
	switch string(start) {
	case "PK\x03\x04":
		in.isWorkbook = true
		return nil
	case "\xD0\xCF\x11\xE0":
		return problem.Invalid("%s: this is an .xls or a password-protected workbook: save it as .xlsx or CSV, without a password", in.path)
	}

	fallback := transform.Transformer(transform.Nop)
	if encodingName != "" {
		// Python, Java and Windows know these by names that the web's index lacks.
		encoding, err := htmlindex.Get(strings.NewReplacer("cp949", "euc-kr", "ms949", "euc-kr", "cp932", "shift_jis").Replace(strings.ToLower(encodingName)))
		if err != nil {
			return problem.Invalid("--encoding: %q is not known: try cp949, euc-kr, shift_jis, windows-1252, utf-16le or utf-8", encodingName)
		}
		if encoding != unicode.UTF8 {
			fallback, in.transcoded = encoding.NewDecoder(), true
		}
	}
	if in.transcoded || len(start) > 0 && start[0] >= 0xEF { // Plain UTF-8 is spared the copying.
		in.Reader = transform.NewReader(content, unicode.BOMOverride(fallback))
		in.transcoded = !bytes.HasPrefix(start, []byte("\uFEFF"))
	}
	return nil
}

func (in *input) decompress(raw *bufio.Reader) (content *bufio.Reader, err error) {
	var expanded io.Reader
	switch magic, _ := raw.Peek(4); { // An error comes back with the next read.
	case bytes.HasPrefix(magic, []byte("\x1F\x8B")):
		expanded, err = gzip.NewReader(bufio.NewReaderSize(raw, blockBytes))
	case string(magic) == "\x28\xB5\x2F\xFD", string(magic) == "\x50\x2A\x4D\x18": // pzstd opens with a skippable frame
		in.zstd, err = zstd.NewReader(raw, zstd.WithDecoderMaxWindow(maxZstdWindow), zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false))
		expanded = in.zstd
	default:
		return raw, nil
	}
	var size int64
	return bufio.NewReader(readerFunc(func(p []byte) (int, error) {
		if size > in.expansionLimit() {
			return 0, problem.Invalid("%s: it expands to over %d times its size: if it is a real export, decompress it first", in.path, maxExpansion)
		}
		n, err := expanded.Read(p)
		size += int64(n)
		return n, err
	})), err
}

func (in *input) expansionLimit() int64 { return freeExpansion + maxExpansion*in.consumed.Load() }

func (in *input) readFile(p []byte) (int, error) {
	n, err := in.file.Read(p)
	if in.consumed.Add(int64(n)); in.progress != nil {
		in.progress(n)
	}
	return n, err
}

func (in *input) close() error {
	if in.zstd != nil {
		in.zstd.Close()
	}
	return in.file.Close()
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// unreadable explains an error from the file system or a decompressor.
func unreadable(path string, err error) error {
	if problem.CodeOf(err) != "" {
		return err
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return problem.Invalid("%s: %v: give the path of a file that you can read", path, pathErr.Err)
	}
	return problem.Invalid("%s: the file is damaged or cut short (%v): copy or export it again", path, err)
}
