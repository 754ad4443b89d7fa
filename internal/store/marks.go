package store

// A Mark is a single value that the whole database shares, such as the end of the audit chain.
type Mark struct {
	Name   string
	Number int64
	Value  []byte
}

const schemaMark = "schema"

// Many transactions want the same mark, so each takes it last, after a Flush, and keeps it briefly.
var markTable = newTable(table[string, Mark]{
	name: "marks", keys: 1, lockedLast: true,
	key:  func(m *Mark) *string { return &m.Name },
	lock: func(tx *Tx) *Rows[string, Mark] { return tx.Marks },
	columns: columns[Mark]{
		text("name", func(m *Mark) *string { return &m.Name }),
		number("number", func(m *Mark) *int64 { return &m.Number }),
		blob("value", func(m *Mark) *[]byte { return &m.Value }),
	},
})
