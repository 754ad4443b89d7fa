package export

import (
	"slices"

	"github.com/onefold/onefold/internal/problem"
)

// A Binding says that a column is read as a field.
type Binding struct{ Field, Column string }

// Has reports whether a column holds the field. For JSON it answers for the rows read so far.
func (b *binder) Has(field Field) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return len(b.bound[field]) > 0
}

// Bindings says which column was read as which field, in the schema's order.
func (b *binder) Bindings() (bindings []Binding) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for field, columns := range b.bound {
		for _, column := range slices.Sorted(slices.Values(columns)) {
			bindings = append(bindings, Binding{b.schema[field].Name, column})
		}
	}
	return bindings
}

// CheckMapped refuses a mapped column that none of the files has: it is probably misspelt. Call it
// once they are read, since a JSON key may first appear in the last row.
func CheckMapped(files ...*File) error {
	found := map[Binding]bool{}
	for _, f := range files {
		for _, b := range f.Bindings() {
			found[Binding{b.Field, columnKey(b.Column)}] = true
		}
	}
	for _, f := range files {
		for _, field := range f.schema.names() {
			if column := f.options.Map[field]; column != "" && !found[Binding{field, columnKey(column)}] {
				return problem.Invalid("--map %s=%s: %s has no such column: check its spelling", field, column, f.path)
			}
		}
	}
	return nil
}
