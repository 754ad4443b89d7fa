package rewrite

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/rules/id"
)

// pieceBytes keeps a journal row well inside MySQL's packet size.
const pieceBytes = 1 << 20

// An entry is changes that undo takes back together, stored as JSON. It names tables and columns as
// they were, so it needs no policy to be read.
type entry struct {
	Moved   []moved  `json:"moved,omitempty"`
	Removed *removed `json:"removed,omitempty"`
	Edited  []edited `json:"edited,omitempty"`
	Revoked *revoked `json:"revoked,omitempty"`
	// Final marks a change that is never taken back.
	Final bool `json:"final,omitempty"`
}

// found is how to find rows again, and tell whether they are as they were left.
type found struct {
	Table string `json:"table"`
	// Keys has each row's values of Key, one row after another.
	Key  []string      `json:"key"`
	Keys []sqldb.Value `json:"keys"`
	// Digests has each row's digest of the Watched columns.
	Watched []string       `json:"watched"`
	Digests []sqldb.Digest `json:"digests"`
}

type changed struct {
	Column string      `json:"column"`
	Before sqldb.Value `json:"before"`
	After  sqldb.Value `json:"after"`
	// Sum says that undo subtracts the difference from whatever the column then holds.
	Sum bool `json:"sum,omitempty"`
}

type moved struct {
	found
	Changes []changed `json:"changes"`
	Swap    string    `json:"swap,omitempty"`
}

type edited struct {
	found
	Changes []changed `json:"changes"`
}

type removed struct {
	Table   string          `json:"table"`
	Columns []string        `json:"columns"`
	Rows    [][]sqldb.Value `json:"rows"`
}

type revoked struct {
	Table string   `json:"table"`
	Keys  []string `json:"keys"`
}

// A journal is one merge's entries, numbered from 1.
type journal struct {
	merge   id.Merge
	entries int
	// undoing is the entry that an undo takes back next.
	undoing int
	// noted counts the rows that this transaction has listed as unreversed.
	noted int
}

func (w *work) record(e entry) {
	if w.journal == nil || e.Moved == nil && e.Removed == nil && e.Edited == nil && e.Revoked == nil {
		return
	}
	e.Final = w.final
	text, err := json.Marshal(e)
	if err != nil {
		sqldb.Fail(err)
	}
	w.journal.entries++
	for piece := 1; len(text) > 0; piece++ {
		end := min(len(text), pieceBytes)
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end--
		}
		w.Exec(fmt.Sprintf("INSERT INTO %s (merge_id, entry, piece, body) VALUES (%s, %d, %d, %s)",
			sqldb.JournalTable, w.Parameter(1), w.journal.entries, piece, w.Parameter(2)), string(w.journal.merge), string(text[:end]))
		text = text[end:]
	}
}

func (w *work) entry(number int) (e entry) {
	var text strings.Builder
	for _, row := range w.Strings(fmt.Sprintf("SELECT body FROM %s WHERE %s AND entry = %d ORDER BY piece", sqldb.JournalTable, w.ofMerge(), number)) {
		text.WriteString(row[0])
	}
	if json.Unmarshal([]byte(text.String()), &e) != nil {
		sqldb.Fail(fmt.Errorf("entry %d of this merge is missing from %s, or damaged: restore it from a backup, or abandon the step", number, sqldb.JournalTable))
	}
	return e
}

func (w *work) ofMerge() string { return "merge_id = " + w.Literal(sqldb.Text(w.journal.merge)) }
