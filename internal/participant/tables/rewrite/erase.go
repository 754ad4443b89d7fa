package rewrite

import (
	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

// Erase drops the rows that the merge copied. The company's own tables stay as they are.
func (p *Page) Erase() participant.Progress {
	for _, table := range []string{sqldb.JournalTable, sqldb.UnreversedTable} {
		p.Exec("DELETE FROM " + table + " WHERE " + p.ofMerge())
	}
	p.state, p.step, p.journal.entries, p.journal.undoing = erased, "", 0, 0
	p.save()
	return participant.Progress{Done: true}
}
