package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
)

func (rs *workingSet[K, R]) Copy(rows []R) { rs.table.copy(rs.tx, rows) }

func (rs *workingSet[K, R]) HasBetween(first, last string) (found bool) {
	key := rs.table.columns[0].name
	var stored string
	rs.tx.Select(fmt.Sprintf("SELECT %s FROM %s WHERE %[1]s >= $1 AND %[1]s <= $2 ORDER BY %[1]s LIMIT 1", key, rs.table.name),
		[]any{first, last}, []any{&stored}, func() { found = true })
	return found
}

// HasOneWriter reports whether a write keeps every other one waiting, in other processes too.
func (db *DB) HasOneWriter() bool { return db.engine.dialect() == sqliteDialect }

func (t *table[K, R]) copy(tx *Tx, rows []R) {
	if len(rows) == 0 {
		return
	}
	tx.Flush()
	tx.changes += len(rows)
	if session, ok := tx.session.(*postgresSession); ok {
		sql := fmt.Sprintf("COPY %s (%s) FROM STDIN (FORMAT binary)", t.name, commas(t.columns.names()))
		must(session.copy(tx.ctx, sql, binaryCopy(t.columns, rows)))
		return
	}
	values := grid{t.columns.kinds(), len(rows), func(row, column int) cell { return t.columns[column].get(&rows[row]) }}
	must(tx.session.run(tx.ctx, []statement{{sql: t.insert[tx.dialect], grid: values}}))
}

func (s *postgresSession) copy(ctx context.Context, sql string, data []byte) error {
	if s.opening != nil {
		if err := s.run(ctx, nil); err != nil {
			return err
		}
	}
	_, err := s.conn.Conn().PgConn().CopyFrom(ctx, bytes.NewReader(data), sql)
	if err = postgresError(err); errors.Is(err, errDisconnected) {
		s.pool.Reset()
	}
	return err
}

// binaryCopy writes PostgreSQL's binary COPY format. pgx's CopyFrom would box every value on the way,
// which for rows this small costs as much as the server spends on them.
func binaryCopy[R any](of columns[R], rows []R) []byte {
	const header = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00" // signature, flags, no extension
	big := binary.BigEndian
	data := append(make([]byte, 0, 32*len(rows)*len(of)), header...)
	for i := range rows {
		data = big.AppendUint16(data, uint16(len(of)))
		for j := range of {
			data = of[j].get(&rows[i]).appendBinary(data, of[j].kind)
		}
	}
	return big.AppendUint16(data, 0xFFFF)
}
