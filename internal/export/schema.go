package export

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/onefold/onefold/internal/problem"
)

// A Schema lists the fields that a reader wants. A Field is a place in that list.
type (
	Schema []FieldSpec
	Field  int
)

// A FieldSpec says which columns hold a field. Case, spaces and punctuation do not count. Where a
// file has several of the names, the earliest here is read.
type FieldSpec struct {
	Name     string
	Aliases  []string
	Required bool // the column must exist
}

// A layout places the fields among one list of columns. A table has one; JSON has one for each
// sequence of keys.
type layout struct {
	path    string
	schema  Schema
	columns []string
	places  []int   // by field; -1 if it has no column
	filled  []place // the fields that have one
	others  []int   // the columns that hold no field
	guarded bool    // values may carry a spreadsheet's guard
}

type place struct {
	field Field
	at    int
	inner string // a path into the JSON that the column holds
}

// A binder makes a file's layouts, and remembers what they bound.
type binder struct {
	path    string
	schema  Schema
	options Options
	wanted  [][]string // by field: the keys of its columns, best first

	mutex sync.Mutex
	bound [][]string // by field: the columns that were found
}

func newBinder(path string, schema Schema, options Options) (*binder, error) {
	b := &binder{path: path, schema: schema, options: options, wanted: make([][]string, len(schema)), bound: make([][]string, len(schema))}
	mapped := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(options.Map)) {
		if !slices.Contains(schema.names(), name) {
			return nil, problem.Invalid("--map: %q is not a field: write FIELD=COLUMN, with one of %s", name, strings.Join(schema.names(), ", "))
		}
		if isResidentNumberColumn(options.Map[name]) {
			return nil, problem.Invalid("--map: resident registration numbers are never read: use the CI as person_key")
		}
		mapped[columnKey(options.Map[name])] = true
	}
	for field, spec := range schema {
		column, isMapped := options.Map[spec.Name]
		if isMapped && column == "" {
			continue
		}
		if isMapped {
			b.wanted[field] = []string{columnKey(column)}
		}
		// One --map serves several files, so the usual names remain for those without its column.
		for _, name := range append([]string{spec.Name}, spec.Aliases...) {
			if key := columnKey(name); !mapped[key] {
				b.wanted[field] = append(b.wanted[field], key)
			}
		}
	}
	return b, nil
}

func (s Schema) names() []string {
	names := make([]string, len(s))
	for i, spec := range s {
		names[i] = spec.Name
	}
	return names
}

func columnKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
}

// place finds the fields among some columns. It also returns what is wrong with them, if anything.
func (b *binder) place(columns []string) (l *layout, found int, flaw string) {
	l = &layout{path: b.path, schema: b.schema, columns: columns, places: make([]int, len(b.schema))}
	keys := make([]string, len(columns))
	for i, column := range columns {
		keys[i] = columnKey(column)
	}
	for field, spec := range b.schema {
		at, inner := -1, ""
		if column, path, nested := strings.Cut(b.options.Map[spec.Name], "."); nested && slices.Contains(columns, column) {
			at, inner = slices.Index(columns, column), path
		}
		for _, key := range b.wanted[field] {
			if at < 0 && key != "" {
				at = slices.Index(keys, key)
			}
		}
		switch l.places[field] = at; {
		case at < 0 && spec.Required:
			flaw = missingColumn(spec)
		case at < 0:
		case slices.Contains(keys[at+1:], keys[at]):
			flaw = fmt.Sprintf("two columns are named %q: rename or remove one", columns[at])
			fallthrough
		default:
			l.filled = append(l.filled, place{Field(field), at, inner})
		}
	}
	return l, len(l.filled), flaw
}

func missingColumn(spec FieldSpec) string {
	return fmt.Sprintf("no column is known to hold %[1]s: name it with --map %[1]s=COLUMN", spec.Name)
}

// bind is place for columns that will be read.
func (b *binder) bind(columns []string, line int) (*layout, error) {
	l, _, flaw := b.place(columns)
	if flaw != "" {
		return nil, invalidAt(b.path, line, "%s", flaw)
	}
	l.findOthers()
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, p := range l.filled {
		column := strings.TrimSuffix(strings.TrimSpace(columns[p.at])+"."+p.inner, ".")
		if !slices.Contains(b.bound[p.field], column) {
			b.bound[p.field] = append(b.bound[p.field], strings.Clone(column))
		}
	}
	return l, nil
}
