package export

import (
	"bytes"
	"encoding/xml"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/onefold/onefold/internal/problem"
)

// A workbook is unpacked in memory, so that no personal data lands in a temporary file. A full
// sheet of a million rows is well under these limits.
const (
	maxWorkbookBytes = 256 << 20
	maxUnpackedBytes = 2 << 30
	sheetPartCells   = 32 << 10
)

// A sheet is a worksheet being read.
type sheet struct {
	name   string
	rows   *excelize.Rows
	line   int
	header candidate
	ahead  []Row // read while looking for the header
}

// openWorkbook reads the one visible sheet that has the fields.
func openWorkbook(in *input, b *binder) (source, error) {
	book, err := unpackWorkbook(in)
	if err != nil {
		return nil, err
	}
	chosen := &sheet{}
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		s, err := openSheet(book, name, b)
		switch {
		case err != nil:
			return nil, unreadable(b.path, err)
		case s.header.complete && chosen.header.complete && s.header.fields == chosen.header.fields:
			return nil, problem.Invalid("%s: sheets %q and %q both hold rows to read: put them on one sheet, or hide one", b.path, chosen.name, name)
		case chosen.rows == nil || s.header.fields > chosen.header.fields:
			chosen = s
		}
	}
	if chosen.rows == nil {
		return nil, problem.Invalid("%s: this zip file has no visible worksheet: unzip it, or save it as .xlsx", b.path)
	}
	l, err := b.bind(chosen.header.columns, max(chosen.header.line, 1))
	return func() (part, error) { return chosen.nextPart(l) }, err
}

func unpackWorkbook(in *input) (*excelize.File, error) {
	packed, err := io.ReadAll(io.LimitReader(in, maxWorkbookBytes+1))
	if err != nil {
		return nil, unreadable(in.path, err)
	}
	if len(packed) > maxWorkbookBytes {
		return nil, problem.Invalid("%s: the workbook is over 256 MiB: save it as CSV", in.path)
	}
	limit := min(in.expansionLimit(), maxUnpackedBytes)
	// Raw values do not depend on a cell's format: dates are serial numbers, and long numbers stay whole.
	book, err := excelize.OpenReader(bytes.NewReader(packed), excelize.Options{RawCellValue: true, UnzipSizeLimit: limit, UnzipXMLSizeLimit: limit})
	if err != nil {
		return nil, problem.Invalid("%s: this is no readable .xlsx workbook (%v): unzip it, or save it as CSV", in.path, err)
	}
	if properties, _ := book.GetWorkbookProps(); properties.Date1904 != nil && *properties.Date1904 {
		return nil, problem.Invalid("%s: the workbook counts its dates from 1904: save it as CSV", in.path)
	}
	return book, checkSheets(in.path, book)
}

// checkSheets is needed because the library takes broken XML for the end of the sheet.
func checkSheets(path string, book *excelize.File) error {
	for name, content := range book.Pkg.Range {
		text, ok := content.([]byte)
		if !ok || !strings.HasPrefix(name.(string), "xl/worksheets/") || !strings.HasSuffix(name.(string), ".xml") {
			continue
		}
		if err := xml.Unmarshal(text, &struct{}{}); err != nil {
			return problem.Invalid("%s: a worksheet is damaged: open the workbook and save it again, or export it as CSV", path)
		}
	}
	return nil
}

func openSheet(book *excelize.File, name string, b *binder) (s *sheet, err error) {
	s = &sheet{name: name}
	if s.rows, err = book.Rows(name); err != nil {
		return nil, err
	}
	if s.ahead, err = s.read(nil); err != nil {
		return nil, err
	}
	search, rest := headerSearch{binder: b}, s.ahead
	for i, row := range s.ahead[:min(len(s.ahead), maxTitleRows)] {
		if search.consider(row.cells, row.Line) {
			rest = s.ahead[i+1:]
		}
	}
	s.header, s.ahead = search.best, rest
	return s, nil
}

// read appends rows that are not empty, until it has read a part's worth of cells.
func (s *sheet) read(rows []Row) ([]Row, error) {
	for count := 0; count < sheetPartCells && s.rows.Next(); {
		cells, err := s.rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		for i, cell := range cells {
			cells[i] = plainNumber(cell)
		}
		if s.line++; !isEmpty(cells) {
			rows, count = append(rows, Row{Line: s.line, cells: cells}), count+len(cells)
		}
	}
	return rows, s.rows.Error()
}

func (s *sheet) nextPart(l *layout) (part, error) {
	rows, err := s.read(s.ahead)
	if s.ahead = nil; err != nil {
		return nil, unreadable(l.path, err)
	}
	if len(rows) == 0 {
		return nil, io.EOF
	}
	return func(visit func(*Row) error) error {
		var row Row
		for _, read := range rows {
			row.Line = read.Line
			row.fill(l, read.cells)
			if err := visit(&row); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

// Some writers store 1012345678 as 1.012345678E9. Past 15 digits a spreadsheet has lost some.
var exponentForm = regexp.MustCompile(`^\d\.\d+E\+?0?(\d|1[0-4])$`)

func plainNumber(cell string) string {
	if !strings.Contains(cell, "E") || !exponentForm.MatchString(cell) {
		return cell
	}
	number, _ := strconv.ParseFloat(cell, 64)
	return strconv.FormatFloat(number, 'f', -1, 64)
}
