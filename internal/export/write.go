package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/onefold/onefold/internal/problem"
)

// An Output is a CSV file that only its owner can read, and that appears whole or not at all.
type Output struct {
	file *os.File
	path string // where Commit moves the file; empty if it is a pipe or a device
}

// Create starts an output. Defer Discard, and call Commit when it is complete.
func Create(path string) (*Output, error) {
	out := &Output{path: path}
	var err error
	if info, statErr := os.Stat(path); statErr == nil && !info.Mode().IsRegular() {
		out.path = "" // A rename would replace /dev/null itself.
		out.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	} else {
		if target, linkErr := filepath.EvalSymlinks(path); linkErr == nil {
			out.path = target
		}
		out.file, err = os.CreateTemp(filepath.Dir(out.path), ".onefold-*.partial")
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, problem.Invalid("%s: %v: name a file in a folder that you can write to", path, pathErr.Err)
	}
	return out, err
}

// Write appends lines to the output.
func (o *Output) Write(lines Lines) error {
	if _, err := o.file.Write(lines); err != nil {
		return fmt.Errorf("write the output: %w", err)
	}
	return nil
}

// WriteRows formats rows 0 to count-1, a run at a time on all cores, and appends them in order.
func (o *Output) WriteRows(ctx context.Context, count int, format func(lines Lines, from, to int) Lines) error {
	const runRows = 4096
	spare := sync.Pool{New: func() any { return new(Lines) }}
	from := -runRows
	return inOrder(ctx, func() (int, error) {
		if from += runRows; from >= count {
			return 0, io.EOF
		}
		return from, nil
	}, func(from int) (*Lines, error) {
		lines := spare.Get().(*Lines)
		*lines = format((*lines)[:0], from, min(from+runRows, count))
		return lines, nil
	}, func(lines *Lines) error {
		defer spare.Put(lines)
		return o.Write(*lines)
	})
}

// Commit gives the output its name.
func (o *Output) Commit() error {
	if err := o.file.Close(); err != nil || o.path == "" {
		return err
	}
	return os.Rename(o.file.Name(), o.path)
}

// Discard removes an output that was not committed.
func (o *Output) Discard() {
	if _ = o.file.Close(); o.path != "" {
		_ = os.Remove(o.file.Name())
	}
}

// Lines is CSV text.
type Lines []byte

// Append adds a row.
func (l Lines) Append(fields ...string) Lines {
	for i, field := range fields {
		if i > 0 {
			l = append(l, ',')
		}
		l = l.AppendField(field)
	}
	return append(l, '\n')
}

// AppendField adds one field, with no separator. One that a spreadsheet would evaluate gets an
// apostrophe before it, which this package's reader takes off again.
func (l Lines) AppendField(field string) Lines {
	if field != "" && opensFormula[field[0]] {
		field = "'" + field
	}
	if needsQuotes(field) {
		field = `"` + strings.ReplaceAll(field, `"`, `""`) + `"`
	}
	return append(l, field...)
}

var (
	opensFormula = [256]bool{'=': true, '+': true, '-': true, '@': true, '\t': true, '\r': true, '\'': true}
	// Semicolons and tabs part fields in some spreadsheets, and a formula could follow one.
	splitsField = [256]uint8{',': 1, '"': 1, '\n': 1, '\r': 1, ';': 1, '\t': 1}
)

func needsQuotes(field string) bool {
	var found uint8
	for ; len(field) >= 4; field = field[4:] {
		found |= splitsField[field[0]] | splitsField[field[1]] | splitsField[field[2]] | splitsField[field[3]]
	}
	for i := range len(field) {
		found |= splitsField[field[i]]
	}
	return found != 0
}
