package store

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
)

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
	holderOfLogin = bulkQuery([]string{"origin"}, "logins", "logins_held",
		"WHERE fingerprint = $1 AND NOT removed LIMIT 1", "", []kind{textKind})
)

// Identifiers is the index of holdings. Adding one that is there, or removing one that is not, does nothing.
type Identifiers struct {
	tx *Tx
	// pending says of each changed holding whether it is now there.
	pending map[Holding]bool
}

// Set adds or removes a holding.
func (x *Identifiers) Set(h Holding, present bool) {
	if x.pending == nil {
		x.pending = map[Holding]bool{}
	}
	x.pending[h] = present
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
	cells := make([]cell, 0, 2*len(tags))
	for _, tag := range tags {
		cells = append(cells, cell{number: int64(tag)}, cell{number: int64(limit)})
	}
	return x.tx.askEach(holdersOfTag, cells, numberKind, numberKind)
}

// LoginHolders is LoginHolder for many logins. It leaves out those that are free.
func (tx *Tx) LoginHolders(fingerprints []logins.Fingerprint) (holders []id.Account) {
	cells := make([]cell, len(fingerprints))
	for i, fingerprint := range fingerprints {
		cells[i].text = string(fingerprint)
	}
	for _, holder := range slices.Concat(tx.askEach(holderOfLogin, cells, textKind)...) {
		holders = append(holders, id.Account(holder))
	}
	return holders
}

// askEach runs a bulk query that selects one text, after the changes so far.
func (tx *Tx) askEach(query byDialect, cells []cell, kinds ...kind) [][]string {
	if len(cells) == 0 {
		return nil
	}
	tx.Flush()
	answers := make([][]string, len(cells)/len(kinds))
	var answer string
	var asked int64
	must(tx.session.run(tx.ctx, []statement{{
		sql: query[tx.dialect], grid: gridOf(kinds, cells), dest: []any{&answer}, asked: &asked,
		visit: func() { answers[asked] = append(answers[asked], answer) },
	}}))
	return answers
}

func (*Identifiers) reads() []statement { return nil }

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
