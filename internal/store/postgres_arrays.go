package store

import (
	"encoding/binary"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"
)

// A cellArray is one column of a bulk statement's rows.
type cellArray struct {
	of     *statement
	column int
}

// unwrapLoneRow makes a plain statement of a bulk one that has one row, if it knows how.
func (s *statement) unwrapLoneRow() {
	if s.ofOne == "" || s.rows != 1 {
		return
	}
	s.args = make([]any, len(s.kinds))
	for i, k := range s.kinds {
		s.args[i] = s.at(0, i).value(k)
	}
	s.sql, s.kinds, s.asked = s.ofOne, nil, nil
}

// postgresArguments turns a bulk statement's rows into one array for each column.
func postgresArguments(s *statement) []any {
	if s.kinds == nil {
		return s.args
	}
	arrays, arguments := make([]cellArray, len(s.kinds)), make([]any, len(s.kinds))
	for i := range arrays {
		arrays[i] = cellArray{s, i}
		arguments[i] = &arrays[i]
	}
	return arguments
}

var elementTypes = map[kind]uint32{textKind: pgtype.TextOID, numberKind: pgtype.Int8OID, flagKind: pgtype.BoolOID, blobKind: pgtype.ByteaOID}

// A cellCodec adds cellArray to what pgx can send as an array. Its own way boxes every element.
type cellCodec struct{ pgtype.Codec }

func registerCellCodecs(types *pgtype.Map) {
	for _, oid := range []uint32{pgtype.TextArrayOID, pgtype.Int8ArrayOID, pgtype.BoolArrayOID, pgtype.ByteaArrayOID} {
		known, _ := types.TypeForOID(oid)
		types.RegisterType(&pgtype.Type{Name: known.Name, OID: oid, Codec: cellCodec{known.Codec}})
	}
}

func (c cellCodec) PlanEncode(types *pgtype.Map, oid uint32, format int16, value any) pgtype.EncodePlan {
	if _, ok := value.(*cellArray); ok && format == pgtype.BinaryFormatCode {
		return c
	}
	return c.Codec.PlanEncode(types, oid, format, value)
}

// Encode writes the binary form: dimensions, flags, element type, length and lower bound, then the elements.
func (cellCodec) Encode(value any, data []byte) ([]byte, error) {
	const usualBytes = 16
	array := value.(*cellArray)
	of, k := array.of, array.of.kinds[array.column]
	if array.column == 0 { // the statement's arrays share one buffer
		data = slices.Grow(data, usualBytes*(of.rows+2)*(len(of.kinds)+2))
	}
	for _, field := range []uint32{1, 0, elementTypes[k], uint32(of.rows), 1} {
		data = binary.BigEndian.AppendUint32(data, field)
	}
	for row := range of.rows {
		data = of.at(row, array.column).appendBinary(data, k)
	}
	return data, nil
}

// appendBinary appends the value behind its length, as PostgreSQL's arrays and COPY both have it.
func (c cell) appendBinary(data []byte, k kind) []byte {
	big := binary.BigEndian
	switch k {
	case textKind:
		return append(big.AppendUint32(data, uint32(len(c.text))), c.text...)
	case numberKind:
		return big.AppendUint64(big.AppendUint32(data, 8), uint64(c.number))
	case flagKind:
		if c.flag {
			return append(big.AppendUint32(data, 1), 1)
		}
		return append(big.AppendUint32(data, 1), 0)
	default:
		return append(big.AppendUint32(data, uint32(len(c.blob))), c.blob...)
	}
}
