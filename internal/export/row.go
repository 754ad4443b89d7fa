package export

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/id"
)

// A Row is one row of a table, or one JSON object.
type Row struct {
	Line   int // where the row starts; in a workbook, its number
	cells  []string
	values []string // by field
	layout *layout
}

// Has reports whether the row has a column for the field.
func (r *Row) Has(field Field) bool { return r.layout.places[field] >= 0 }

// Get returns a field's value without the space around it, or "" if it has no column. A JSON null
// is "", and an array or object is its JSON text.
func (r *Row) Get(field Field) string { return r.values[field] }

// fill makes r the row with these cells.
func (r *Row) fill(l *layout, cells []string) {
	if r.cells = cells; r.layout != l {
		r.layout, r.values = l, append(r.values[:0], make([]string, len(l.schema))...)
	}
	values := r.values
	for _, place := range l.filled {
		var cell string
		if place.at < len(cells) {
			cell = cells[place.at]
		}
		switch {
		case place.inner != "":
			cell = r.clean(firstAt(cell, place.inner))
		case cell != "" && (!isInk(cell[0]) || !isInk(cell[len(cell)-1])):
			cell = r.clean(cell)
		}
		values[place.field] = cell
	}
}

// firstAt returns the first value that a path finds in some JSON.
func firstAt(json, path string) string {
	if values := gjson.Get(json, path).Array(); len(values) > 0 {
		return values[0].String()
	}
	return ""
}

func (r *Row) clean(value string) string {
	if n := len(value); n >= 3 && opensHangul(value[0]) && opensHangul(value[n-3]) {
		return value
	}
	value = strings.TrimFunc(value, isPadding)
	if !r.layout.guarded {
		return value
	}
	// Exports keep a spreadsheet from evaluating a value with '010 or ="010".
	if len(value) >= 3 && strings.HasPrefix(value, `="`) && strings.HasSuffix(value, `"`) {
		return value[2 : len(value)-1]
	}
	return strings.TrimPrefix(value, "'")
}

// isInk reports whether c is surely neither padding nor part of a guard.
func isInk(c byte) bool { return '\'' < c && c < 0x7F }

func opensHangul(c byte) bool { return 0xEA <= c && c <= 0xED }

func isPadding(r rune) bool { return unicode.IsSpace(r) || r == 0 || r == '\uFEFF' || r == '\u200B' }

// ID is Get for a field that must hold an ID.
func (r *Row) ID(field Field) (string, error) {
	text := r.Get(field)
	if text == "" || len(text) > id.MaxBytes || strings.IndexByte(text, 0) >= 0 {
		return "", r.Invalid(field, "an ID is 1 to %d bytes of text: correct it, or remove the row", id.MaxBytes)
	}
	if contact.IsRounded(text) {
		return "", r.Invalid(field, "a spreadsheet has rounded the ID to a form like 1.23E+15: use the file as it was exported")
	}
	return text, nil
}

// Raw is Get for a value that will be stored: it leaves out resident registration numbers.
func (r *Row) Raw(field Field) string { return withoutResidentNumbers(r.Get(field)) }

// Others yields the named columns that hold no field and are not empty. Like Raw, it leaves out
// resident registration numbers, and also passwords.
func (r *Row) Others() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, at := range r.layout.others {
			if at >= len(r.cells) {
				return
			}
			value := withoutPasswords(withoutResidentNumbers(r.clean(r.cells[at])))
			if value != "" && !yield(strings.TrimSpace(r.layout.columns[at]), value) {
				return
			}
		}
	}
}

func (l *layout) findOthers() {
	for at, column := range l.columns {
		if columnKey(column) != "" && !slices.Contains(l.places, at) && !isResidentNumberColumn(column) && !isPasswordColumn(column) {
			l.others = append(l.others, at)
		}
	}
}

// Invalid returns a problem that names the row's file and line, and the field's column. Keep the
// value out of the message: it may be personal.
func (r *Row) Invalid(field Field, format string, args ...any) error {
	column := r.layout.schema[field].Name
	if r.Has(field) {
		column = strings.TrimSpace(r.layout.columns[r.layout.places[field]])
	}
	return invalidAt(r.layout.path, r.Line, "column %q: "+format, append([]any{column}, args...)...)
}

// Korean law forbids keeping resident registration numbers, and old shop exports still hold them.
var (
	residentNumberColumn = regexp.MustCompile(`주민(등록)?번호|외국인등록번호|^rrn$|^jumin|residentregistration`)
	residentNumber       = regexp.MustCompile(`\b\d\d[01]\d[0-3]\d ?- ?[1-8]\d{6}\b`)
)

func isResidentNumberColumn(name string) bool {
	return residentNumberColumn.MatchString(columnKey(name))
}

func withoutResidentNumbers(value string) string {
	for i, digits := 0, 0; i < len(value); i++ { // The pattern is slow, and needs six digits, then a dash.
		switch c := value[i]; {
		case '0' <= c && c <= '9':
			digits++
		case digits == 6 && (c == '-' || c == ' '):
			return residentNumber.ReplaceAllString(value, "")
		default:
			digits = 0
		}
	}
	return value
}
