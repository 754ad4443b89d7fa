package rewrite

import (
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

// spelled returns the changing columns whose old value a row may spell its own way, in another case
// or with more blanks.
func spelled(m move) []*catalog.Column {
	return slices.DeleteFunc(m.columns(), func(c *catalog.Column) bool { return c.Kind != catalog.Text })
}

// watched returns the columns in which a later difference means that someone edited the row. An
// account's own row changes all the time, so there only the reference counts.
func (w *work) watched(t *catalog.Table, changing []*catalog.Column) []*catalog.Column {
	ignored := w.plan.Of(t).IgnoreEdits
	return slices.DeleteFunc(without(t.Stored(), changing...), func(c *catalog.Column) bool {
		if t == w.plan.Accounts {
			return c != w.plan.ID && !slices.Contains(t.Identity, c)
		}
		return !slices.Contains(t.Identity, c) && (c.Stamped || c.OnUpdate || slices.Contains(ignored, c))
	})
}

// describe writes batches down as they stand after their move.
func (w *work) describe(family []batch) (parts []moved) {
	for _, b := range family {
		changing, text := b.columns(), spelled(b.move)
		// In a swap, what was read from one column is now in the other.
		renamed := func(columns []*catalog.Column) []string {
			if i := slices.Index(columns, b.swap); i >= 0 {
				columns[i] = changing[0]
			}
			return catalog.Names(columns)
		}
		var steady []int
		for i, c := range b.table.Identity {
			if !slices.Contains(changing, c) {
				steady = append(steady, i)
			}
		}
		bySpelling := map[string]int{}
		for _, r := range b.rows {
			at, known := bySpelling[joined(r.values)]
			if !known {
				at, bySpelling[joined(r.values)] = len(parts), len(parts)
				part := moved{found: found{Table: b.table.Name, Key: renamed(pick(b.table.Identity, steady)), Watched: renamed(w.watched(b.table, changing))}}
				for _, c := range b.changes {
					if i := slices.Index(text, c.column); i >= 0 {
						c.from = r.values[i]
					}
					part.Changes = append(part.Changes, changed{Column: c.column.Name, Before: c.from, After: c.to})
				}
				if b.swap != nil {
					part.Swap = b.swap.Name
				}
				parts = append(parts, part)
			}
			part := &parts[at]
			for _, i := range steady {
				part.Keys = append(part.Keys, r.key[i])
			}
			part.Digests = append(part.Digests, r.digest)
		}
	}
	return parts
}
