package store

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/go-json-experiment/json"
)

// A kind is a column's type, by its PostgreSQL name. No column is ever NULL.
type kind string

const (
	textKind   kind = "text"
	numberKind kind = "bigint"
	flagKind   kind = "boolean"
	blobKind   kind = "bytea"
)

// A cell holds one value, in the field for its kind.
type cell struct {
	text   string
	number int64
	flag   bool
	blob   []byte
}

func (c *cell) pointer(k kind) any {
	switch k {
	case textKind:
		return &c.text
	case numberKind:
		return &c.number
	case flagKind:
		return &c.flag
	default:
		return &c.blob
	}
}

// A column ties a field of R to the database.
type column[R any] struct {
	name string
	kind kind
	get  func(*R) cell
	set  func(*R, *cell)
	// compare is nil for a column that cannot be ordered.
	compare func(a, b *R) int
	// same reports that two rows have one value. It is nil, or false, where a shallow copy cannot tell.
	same func(a, b *R) bool
	// isFixed keeps a column that never changes out of updates, and so spares its indexes.
	isFixed bool
	// sealing is set if the column holds ciphertexts.
	sealing *sealing[R]
}

func (c column[R]) fixed() column[R] {
	c.isFixed = true
	return c
}

func text[R any, T ~string](name string, field func(*R) *T) column[R] {
	return column[R]{
		name: name, kind: textKind,
		get:     func(r *R) cell { return cell{text: string(*field(r))} },
		set:     func(r *R, c *cell) { *field(r) = T(c.text) },
		compare: func(a, b *R) int { return cmp.Compare(*field(a), *field(b)) },
		same:    sameIn(field),
	}
}

func number[R any, T ~int64 | ~int](name string, field func(*R) *T) column[R] {
	return column[R]{
		name: name, kind: numberKind,
		get:     func(r *R) cell { return cell{number: int64(*field(r))} },
		set:     func(r *R, c *cell) { *field(r) = T(c.number) },
		compare: func(a, b *R) int { return cmp.Compare(*field(a), *field(b)) },
		same:    sameIn(field),
	}
}

func flag[R any](name string, field func(*R) *bool) column[R] {
	return column[R]{
		name: name, kind: flagKind,
		get:  func(r *R) cell { return cell{flag: *field(r)} },
		set:  func(r *R, c *cell) { *field(r) = c.flag },
		same: sameIn(field),
	}
}

func sameIn[R any, T comparable](field func(*R) *T) func(a, b *R) bool {
	return func(a, b *R) bool { return *field(a) == *field(b) }
}

func blob[R any](name string, field func(*R) *[]byte) column[R] {
	return column[R]{
		name: name, kind: blobKind,
		get: func(r *R) cell {
			if *field(r) == nil {
				return cell{blob: []byte{}} // the drivers send nil as NULL
			}
			return cell{blob: *field(r)}
		},
		set:     func(r *R, c *cell) { *field(r) = c.blob },
		compare: func(a, b *R) int { return bytes.Compare(*field(a), *field(b)) },
	}
}

// document stores a field that no query looks into, as JSON.
func document[R, T any](name string, field func(*R) *T) column[R] {
	return column[R]{
		name: name, kind: textKind,
		get: func(r *R) cell {
			encoded, err := json.Marshal(field(r))
			must(err)
			return cell{text: string(encoded)}
		},
		set: func(r *R, c *cell) {
			if json.Unmarshal([]byte(c.text), field(r)) != nil {
				must(fmt.Errorf("a stored %s is damaged: run \"onefold verify\"", name))
			}
		},
	}
}

// list is a document that is usually empty, and then costs nothing to read or write.
func list[R any, S ~[]E, E any](name string, field func(*R) *S) column[R] {
	c := document(name, field)
	get, set := c.get, c.set
	c.same = func(a, b *R) bool { return len(*field(a))+len(*field(b)) == 0 }
	c.get = func(r *R) cell {
		if len(*field(r)) == 0 {
			return cell{text: "[]"}
		}
		return get(r)
	}
	c.set = func(r *R, stored *cell) {
		if stored.text != "[]" {
			set(r, stored)
		}
	}
	return c
}

type columns[R any] []column[R]

func (cs columns[R]) names() []string {
	names := make([]string, len(cs))
	for i, c := range cs {
		names[i] = c.name
	}
	return names
}

func (cs columns[R]) kinds() []kind {
	kinds := make([]kind, len(cs))
	for i, c := range cs {
		kinds[i] = c.kind
	}
	return kinds
}

func (cs columns[R]) appendCells(cells []cell, row *R) []cell {
	for i := range cs {
		cells = append(cells, cs[i].get(row))
	}
	return cells
}

func (cs columns[R]) compare(a, b *R) int {
	for i := range cs {
		if order := cs[i].compare(a, b); order != 0 {
			return order
		}
	}
	return 0
}

// scanner returns where to scan a result row, and a function that makes an R of what was scanned.
func (cs columns[R]) scanner() (dest []any, row func() *R) {
	cells := make([]cell, len(cs))
	for i, c := range cs {
		dest = append(dest, cells[i].pointer(c.kind))
	}
	return dest, func() *R {
		row := new(R)
		for i := range cs {
			cs[i].set(row, &cells[i])
		}
		return row
	}
}
