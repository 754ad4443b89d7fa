package store

import "strings"

// PlanForWholeTables undoes, for the rest of the transaction, the settings that suit point reads.
func (tx *Tx) PlanForWholeTables() {
	if tx.dialect == postgresDialect {
		// Nothing says how many rows a JSON list has, and on a low guess a nested loop, or a merge on
		// part of a key, takes quadratic time.
		tx.Exec(`SELECT set_config('enable_seqscan', 'on', true), set_config('enable_nestloop', 'off', true),
			set_config('enable_mergejoin', 'off', true), set_config('work_mem', '32MB', true)`)
	}
}

var listReaders = [...]*strings.Replacer{
	sqliteDialect:   strings.NewReplacer("{objects}", "json_each", "{texts}", "json_each"),
	postgresDialect: strings.NewReplacer("{objects}", "jsonb_array_elements", "{texts}", "jsonb_array_elements_text"),
}

// WithLists fills in {objects}(list) and {texts}(list), which in a FROM clause give one row, with
// the column value, for each element of a JSON list. The two databases agree on jsonb(), -> and ->>.
func (tx *Tx) WithLists(sql string) string { return listReaders[tx.dialect].Replace(sql) }
