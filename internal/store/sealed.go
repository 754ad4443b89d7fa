package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/vault"
)

// What the sealed columns hold.
const (
	ProfilePurpose       vault.Purpose = "profile"
	HoldPurpose          vault.Purpose = "held fact"
	LoginPurpose         vault.Purpose = "login"
	ReasonPurpose        vault.Purpose = "sanction reason"
	AuditNotePurpose     vault.Purpose = "audit note"
	SettingPurpose       vault.Purpose = "setting"
	CatalogPurpose       vault.Purpose = "catalog"
	LegacyAccountPurpose vault.Purpose = "legacy account"
	LegacyOrderPurpose   vault.Purpose = "legacy order"
	LegacyNotePurpose    vault.Purpose = "legacy note"
)

type sealing[R any] struct {
	purpose vault.Purpose
	row     func(*R) string
}

// sealed is a column that is empty, or holds what vault.Seal gave for the purpose and the row.
// Declaring it so is all that key rotation needs.
func sealed[R any](name string, field func(*R) *[]byte, purpose vault.Purpose, row func(*R) string) column[R] {
	c := blob(name, field)
	c.sealing = &sealing[R]{purpose, row}
	return c
}

// A SealedColumn is a column of ciphertexts, in any table.
type SealedColumn struct {
	Name    string
	Purpose vault.Purpose

	stale   func(tx *Tx, prefix []byte, after *Ciphertext, limit int) []Ciphertext
	replace byDialect
	// kinds is those of the table's key, and then of the old value and the new.
	kinds []kind
}

// A Ciphertext is one value of a sealed column.
type Ciphertext struct {
	// Row is what it is bound to.
	Row    string
	Sealed []byte
	// Resealed is for Replace.
	Resealed []byte

	key []cell
}

var sealedColumns []SealedColumn

// SealedColumns returns every one that a table has declared.
func SealedColumns() []SealedColumn { return slices.Clone(sealedColumns) }

// Stale returns the values that are under another key than the given one, from after a value of
// the last page on, or from the start if that is nil. It locks nothing.
func (c SealedColumn) Stale(tx *Tx, key vault.KeyID, after *Ciphertext, limit int) []Ciphertext {
	return c.stale(tx, key.Prefix(), after, limit)
}

// Replace stores the values that were resealed. It skips a row that has changed since it was read,
// or that is locked, so it undoes nobody's write and waits for nobody.
func (c SealedColumn) Replace(tx *Tx, page []Ciphertext) {
	cells := make([]cell, 0, len(page)*len(c.kinds))
	for _, value := range page {
		if value.Resealed != nil {
			cells = append(append(cells, value.key...), cell{blob: value.Sealed}, cell{blob: value.Resealed})
		}
	}
	if len(cells) > 0 {
		must(tx.session.run(tx.ctx, []statement{{sql: c.replace[tx.dialect], grid: gridOf(c.kinds, cells)}}))
	}
}

func (t *table[K, R]) declareSealed() {
	key := t.columns[:t.keys]
	for _, c := range t.columns {
		if c.sealing != nil {
			kinds := append(key.kinds(), blobKind, blobKind)
			sealedColumns = append(sealedColumns, SealedColumn{
				t.name + "." + c.name, c.sealing.purpose, t.staleIn(c), bulkReplace(t.name, key.names(), c.name, kinds), kinds,
			})
		}
	}
}

func (t *table[K, R]) staleIn(c column[R]) func(*Tx, []byte, *Ciphertext, int) []Ciphertext {
	key := t.columns[:t.keys]
	return func(tx *Tx, prefix []byte, after *Ciphertext, limit int) (page []Ciphertext) {
		where := fmt.Sprintf("WHERE length(%[1]s) > 0 AND substr(%[1]s, 1, %d) <> $1", c.name, len(prefix))
		args := []any{prefix, int64(limit)}
		if after != nil {
			where += fmt.Sprintf(" AND (%s) > (%s)", commas(key.names()), commas(parameters(len(args)+1, len(key))))
			for i := range key {
				args = append(args, after.key[i].value(key[i].kind))
			}
		}
		t.each(tx, where+" ORDER BY "+commas(key.names())+" LIMIT $2", args, func(row *R) {
			page = append(page, Ciphertext{Row: c.sealing.row(row), Sealed: c.get(row).blob, key: key.appendCells(nil, row)})
		})
		return page
	}
}

// bulkReplace takes a key, a column's old value and its new one.
func bulkReplace(table string, key []string, column string, kinds []kind) byDialect {
	matched := append(slices.Clone(key), column)
	terms := make([]string, len(matched))
	for i, name := range matched {
		terms[i] = name + " = asked." + name
	}
	return byDialect{
		sqliteDialect: fmt.Sprintf("UPDATE %s SET %s = $%d WHERE %s", table, column, len(kinds), equalsParameters(matched)),
		postgresDialect: fmt.Sprintf(`UPDATE %[1]s SET %s = asked.replacement FROM %s AS asked (%s, replacement),
			LATERAL (SELECT ctid AS place FROM %[1]s WHERE %[5]s LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED) AS found WHERE %[1]s.ctid = found.place`,
			table, column, unnest(kinds), commas(matched), strings.Join(terms, " AND ")),
	}
}
