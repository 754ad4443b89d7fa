package export

import (
	"slices"
	"strings"
)

// A delimited file is CSV with any usual separator.
type delimited struct {
	dialect
	layout   *layout
	minWidth int
}

func openCSV(text *blocks, head string, b *binder) (source, error) {
	if strings.Count(head, "\r") > 2*strings.Count(head, "\n") {
		text.lineEnd = "\r"
	}
	search := headerSearch{binder: b}
	var f delimited
	var headerEnd int
	for _, separator := range []byte(",;\t|") {
		d := dialect{separator: separator, lineEnd: text.lineEnd[0]}
		for at, rows := 0, 0; at < len(head) && rows < maxTitleRows; rows++ {
			cells, n, err := d.row(head[at:], nil)
			line := 1 + strings.Count(head[:at], text.lineEnd)
			if err != nil { // perhaps only because this is the wrong separator
				at = d.endOfLine(head, at) + 1
				continue
			}
			if at += n; search.consider(cells, line) {
				f.dialect, headerEnd = d, at
			}
		}
	}
	if headerEnd == len(head) && !text.ended {
		return nil, text.rowTooLong()
	}

	header := search.best
	f.minWidth = namedWidth(header.columns)
	f.backslashes = slices.ContainsFunc(header.columns, isCognitoColumn)
	commas := dialect{separator: ',', lineEnd: text.lineEnd[0]}
	if first, _, _ := commas.row(head, nil); !header.complete && isFirebaseRow(first) {
		header, headerEnd = candidate{columns: firebaseColumns(), line: 1, complete: true}, 0
		f.dialect, f.minWidth = commas, firebaseMinWidth
	}
	if !header.complete {
		if err := explainNoHeader(block{text: wholeRunes(head), lineEnd: text.lineEnd, line: 1, in: text.in}); err != nil {
			return nil, err
		}
	}
	err := text.take(head[:headerEnd]).checkEncoding()
	if err == nil {
		f.layout, err = b.bind(header.columns, max(header.line, 1))
	}
	if err != nil {
		return nil, err
	}
	if f.separator == 0 {
		return nil, invalidAt(b.path, 1, "no row names the columns: add a header")
	}
	f.layout.guarded = true
	return func() (part, error) {
		rows, err := text.next(func(pending string) int {
			if text.ended {
				return len(pending)
			}
			return f.wholeRows(pending)
		})
		return func(visit func(*Row) error) error { return f.scan(rows, visit) }, err
	}, nil
}

// explainNoHeader looks for a better reason than an unknown column name.
func explainNoHeader(head block) error {
	if err := head.checkEncoding(); err != nil {
		return err
	}
	if strings.Contains(head.text, "\x00") {
		return head.invalidAt(0, "this is not a text file, or it is UTF-16 without a byte order mark: try --encoding utf-16le")
	}
	for _, opening := range []string{"\n{", "\n["} {
		if at := strings.Index(head.text, opening); at >= 0 && isJSON(head.text[at:]) {
			return head.invalidAt(at+1, "JSON starts here, after other text: remove any comment or code fence around it")
		}
	}
	return nil
}

func (f *delimited) scan(b block, visit func(*Row) error) error {
	defer b.release()
	if err := b.checkEncoding(); err != nil {
		return err
	}
	rows := splitters.Get().(*splitter)
	defer splitters.Put(rows)
	row := Row{Line: b.line}
	for rows.reset(f.dialect, b.text); rows.more(); {
		cells, lines, err := rows.next(row.cells)
		if err != nil {
			return invalidAt(f.layout.path, row.Line, "%v", err)
		}
		if row.fill(f.layout, cells); !isEmpty(cells) {
			if width := len(f.layout.columns); len(cells) < f.minWidth || len(cells) > width && !isEmpty(cells[width:]) {
				return invalidAt(f.layout.path, row.Line, "the row has %d fields where %d are expected: "+
					"quote values that hold a %q, and remove any line that is not a row", len(cells), f.minWidth, f.separator)
			}
			if err := visit(&row); err != nil {
				return err
			}
		}
		row.Line += lines
	}
	return nil
}

func isEmpty(cells []string) bool {
	for _, cell := range cells {
		if cell != "" && (isInk(cell[0]) || strings.TrimFunc(cell, isPadding) != "") {
			return false
		}
	}
	return true
}
