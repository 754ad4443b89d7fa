package store

import "slices"

// A Tag is a short keyed hash of a value by which accounts are found. Two values may share one.
type Tag int64

// A Holding says that an account, by its ID or its legacy hash, may have a tag's value.
type Holding struct {
	Tag    Tag
	Holder string
}

var (
	holdingTable = newTable(table[Holding, Holding]{
		name: "identifiers", keys: 2,
		key: func(h *Holding) *Holding { return h },
		columns: columns[Holding]{
			number("tag", func(h *Holding) *Tag { return &h.Tag }),
			text("holder", func(h *Holding) *string { return &h.Holder }),
		},
	})
	holdersOfTag = bulkQuery([]string{"holder"}, "identifiers", "",
		"WHERE tag = $1 ORDER BY holder LIMIT $2", "", []kind{numberKind, numberKind})
	holderOfTag = bulkQuery([]string{"holder"}, "identifiers", "", "WHERE tag = $1 LIMIT 1", "", []kind{numberKind})
)

// Identifiers is the index of holdings. Adding one that is there, or removing one that is not, does nothing.
type Identifiers struct {
	vacancy[Tag]
	// pending says of each changed holding whether it is now there.
	pending map[Holding]bool
}

func newIdentifiers(tx *Tx) *Identifiers {
	return &Identifiers{vacancy: vacancy[Tag]{tx: tx, query: holderOfTag, kind: numberKind, cell: func(tag Tag) cell { return cell{number: int64(tag)} }}}
}

// Want asks the next Fetch whether anyone has the tag. If nobody has, Holders may say so for the
// rest of the transaction, whatever others commit.
func (x *Identifiers) Want(tag Tag) { x.want(tag) }

// Set adds or removes a holding.
func (x *Identifiers) Set(h Holding, present bool) {
	if x.pending == nil {
		x.pending = map[Holding]bool{}
	}
	x.pending[h] = present
	x.set(h.Tag, taken)
	x.tx.changes++
}

// AddSorted adds holdings that are in order and all different, as fast as Rows.Copy where it can.
func (x *Identifiers) AddSorted(holdings []Holding) {
	occupied := false
	var tag int64
	x.tx.Select("SELECT tag FROM identifiers WHERE tag >= $1 AND tag <= $2 ORDER BY tag LIMIT 1",
		[]any{int64(holdings[0].Tag), int64(holdings[len(holdings)-1].Tag)}, []any{&tag}, func() { occupied = true })
	if !occupied {
		holdingTable.copy(x.tx, holdings)
		return
	}
	for _, h := range holdings {
		x.Set(h, true)
	}
}

// Holders returns up to limit of each tag's, in one round trip.
func (x *Identifiers) Holders(tags []Tag, limit int) [][]string {
	if !slices.ContainsFunc(tags, func(tag Tag) bool { return !x.isVacant(tag) }) {
		return make([][]string, len(tags))
	}
	cells := make([]cell, 0, 2*len(tags))
	for _, tag := range tags {
		cells = append(cells, cell{number: int64(tag)}, cell{number: int64(limit)})
	}
	return x.tx.askEach(holdersOfTag, cells, numberKind, numberKind)
}

// askEach runs a bulk query that selects one text, after the changes so far.
func (tx *Tx) askEach(query byDialect, cells []cell, kinds ...kind) [][]string {
	if len(cells) == 0 {
		return nil
	}
	answers := make([][]string, len(cells)/len(kinds))
	var answer string
	var asked int64
	tx.afterWrites(statement{
		sql: query[tx.dialect], grid: gridOf(kinds, cells), dest: []any{&answer}, asked: &asked,
		visit: func() { answers[asked] = append(answers[asked], answer) },
	})
	return answers
}

func (x *Identifiers) writes() (statements []statement) {
	var added, removed []*Holding
	for h, present := range x.pending {
		if present {
			added = append(added, &h)
		} else {
			removed = append(removed, &h)
		}
	}
	clear(x.pending)
	t := holdingTable
	if len(removed) > 0 {
		statements = append(statements, t.bulk(t.remove[x.tx.dialect], t.columns, removed))
	}
	if len(added) > 0 {
		statements = append(statements, t.bulk(t.insert[x.tx.dialect]+" ON CONFLICT DO NOTHING", t.columns, added))
	}
	return statements
}
