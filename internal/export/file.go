// Package export reads the files that other systems export, and writes CSV.
//
// Every format becomes the same thing: a series of parts, each some whole rows that can be parsed
// apart from the rest. One goroutine cuts the parts, all cores parse them, and only a few are in
// memory at once. Text is never copied by the field: a value is a slice of its part, so keeping one
// keeps the part (256 KiB) alive. Clone what you keep for long.
//
// Whatever is wrong with a file is a problem.Invalid that names the file and line.
package export

import (
	"context"
	"errors"
	"io"
	"iter"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/dates"
)

// Options say what a file cannot say of itself. The zero value suits most files.
type Options struct {
	Encoding  string            // of text without a byte order mark; UTF-8 if empty
	Map       map[string]string // field name to column name; an empty column leaves the field unread
	DateOrder dates.Order       // found from the first rows if zero
	Progress  func(bytes int)   // told of each read from the file, from any goroutine

	// Borrow promises that no string from a row is kept past that row's visit. The reader then
	// uses its buffers again, and makes almost no garbage.
	Borrow bool
}

// A File is an open table in any supported format. It can be read once.
type File struct {
	*binder
	in   *input
	text blocks
	head part // read ahead, to learn the file's habits from
	next source
}

// A part visits its rows, reusing one Row.
type part func(visit func(*Row) error) error

// A source returns a file's parts in turn, then io.EOF.
type source func() (part, error)

// Open opens a file and finds the schema's fields in it. The format is told by the content.
func Open(path string, schema Schema, options Options) (*File, error) {
	b, err := newBinder(path, schema, options)
	if err != nil {
		return nil, err
	}
	in, err := openInput(path, options)
	if err != nil {
		return nil, err
	}
	f := &File{binder: b, in: in}
	if err := f.start(); err != nil {
		return nil, errors.Join(err, in.close())
	}
	return f, nil
}

func (f *File) start() (err error) {
	if f.next, err = f.openFormat(); err != nil {
		return err
	}
	if f.head, err = f.next(); errors.Is(err, io.EOF) {
		f.head = func(func(*Row) error) error { return nil }
	} else if err != nil {
		return err
	}
	f.text.lends = f.options.Borrow // only now, since the head is visited several times
	// JSON has no header: its columns are known only once some rows are read.
	return f.head(func(*Row) error { return nil })
}

func (f *File) openFormat() (source, error) {
	if f.in.isWorkbook {
		return openWorkbook(f.in, f.binder)
	}
	f.text = blocks{in: f.in, line: 1, lineEnd: "\n"}
	text := &f.text
	head, err := text.peek(blockBytes)
	switch {
	case err != nil:
		return nil, err
	case skipSpace(head, 0) == len(head) && text.ended:
		return nil, problem.Invalid("%s: the file is empty: export it again", f.path)
	case isJSON(head):
		return openJSON(text, f.binder)
	default:
		return openCSV(text, head, f.binder)
	}
}

// Close releases the file.
func (f *File) Close() error { return f.in.close() }

// Each visits the rows in order. A Row is valid during its visit; its strings stay valid.
func (f *File) Each(ctx context.Context, visit func(*Row) error) error {
	return inOrder(ctx, f.parts(), func(p part) (part, error) { return p, nil }, func(p part) error { return p(visit) })
}

// Read gives runs of rows to work, on all cores, and what work returns to collect, in the file's
// order and on the caller's goroutine. Of several errors it returns the earliest in the file.
func Read[T any](ctx context.Context, f *File, work func(iter.Seq[*Row]) (T, error), collect func(T) error) error {
	return readAs(ctx, f, func(r, item *Row) error { *item = *r; return nil }, work, collect)
}

var errStopped = errors.New("the caller stopped reading")

// readAs is Read for rows that parse turns into items.
func readAs[Item, T any](ctx context.Context, f *File, parse func(*Row, *Item) error, work func(iter.Seq[*Item]) (T, error), collect func(T) error) error {
	return inOrder(ctx, f.parts(), func(p part) (T, error) {
		var item Item
		var readErr error
		result, err := work(func(yield func(*Item) bool) {
			readErr = p(func(r *Row) error {
				err := parse(r, &item)
				if err == nil && !yield(&item) {
					return errStopped
				}
				return err
			})
		})
		if readErr != nil && !errors.Is(readErr, errStopped) {
			return result, readErr
		}
		return result, err
	}, collect)
}

func (f *File) parts() source {
	started := false
	return func() (part, error) {
		if started {
			return f.next()
		}
		started = true
		return f.head, nil
	}
}

// sample visits the first rows, which start has already found sound.
func (f *File) sample(visit func(*Row)) {
	_ = f.head(func(r *Row) error { visit(r); return nil })
}

func invalidAt(path string, line int, format string, args ...any) error {
	return problem.Invalid("%s:%d: "+format, append([]any{path, line}, args...)...)
}
