package store

import (
	"fmt"
	"strings"

	"github.com/onefold/onefold/internal/rules/tick"
)

// An AuditPlace is a place in the log, in the order of time. Seq 0 precedes every record of its moment.
type AuditPlace struct {
	At  tick.Time
	Seq int64
}

// An AuditSearch selects the records between two places. An empty text admits all.
type AuditSearch struct {
	Actor, Action, Subject string
	After, Before          AuditPlace
	OldestFirst            bool
}

// SearchAudit returns the first records that a search selects.
func (tx *Tx) SearchAudit(s AuditSearch, limit int) []*AuditRecord {
	where := []string{"WHERE (at, seq) > ($1, $2)", "(at, seq) < ($3, $4)"}
	args := []any{int64(s.After.At), s.After.Seq, int64(s.Before.At), s.Before.Seq, int64(limit)}
	// Only the most telling term may use its index: SQLite has no statistics to choose by.
	term := "%s = $%d"
	for _, field := range []struct{ column, value string }{{"subject", s.Subject}, {"actor", s.Actor}, {"action", s.Action}} {
		if field.value != "" {
			args = append(args, field.value)
			where = append(where, fmt.Sprintf(term, field.column, len(args)))
			term = "%s || '' = $%d"
		}
	}
	if s.Subject+s.Actor+s.Action == "" {
		where = append(where, "at > 0")
	}
	order := "at DESC, seq DESC"
	if s.OldestFirst {
		order = "at, seq"
	}
	return auditTable.all(tx, strings.Join(where, " AND ")+" ORDER BY "+order+" LIMIT $5", args...)
}
