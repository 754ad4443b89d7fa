package store

// A workingSet is what stands behind Rows.
type workingSet[K comparable, R any] struct {
	tx     *Tx
	table  *table[K, R]
	slots  map[K]*slot[R]
	wanted []*R
	dirty  []*slot[R]
	// puts lists every Put, for the views to catch up with.
	puts        []*R
	views       map[viewKey[K, R]]*view[K, R]
	wantedViews []*view[K, R]
}

// A slot is what a transaction knows of one key.
type slot[R any] struct {
	row *R
	// stored says that the database has the row, and present that the transaction does.
	loaded, stored, present, dirty bool
}

func attach[K comparable, R any](tx *Tx, table *table[K, R]) *Rows[K, R] {
	rows := &workingSet[K, R]{tx: tx, table: table}
	tx.tables = append(tx.tables, rows)
	return &Rows[K, R]{rows}
}

func (rs *workingSet[K, R]) Get(key K) *R {
	for {
		if row, loaded := rs.Want(key); loaded {
			return row
		}
		rs.tx.Fetch()
	}
}

func (rs *workingSet[K, R]) Want(key K) (row *R, loaded bool) {
	if s := rs.slots[key]; s != nil {
		if !s.present {
			return nil, s.loaded
		}
		return s.row, true
	}
	if rs.table.guard != nil && rs.tx.write {
		if _, locked := rs.tx.WantRepresentative(rs.table.guard(key)); !locked {
			return nil, false
		}
	}
	if in := rs.table.lock; in != nil && rs.tx.locked && !rs.table.lockedLast {
		rs.tx.lateLocks = append(rs.tx.lateLocks, func(next *Tx) { in(next).Want(key) })
	}
	probe := new(R)
	*rs.table.key(probe) = key
	rs.slot(key)
	rs.wanted = append(rs.wanted, probe)
	return nil, false
}

func (rs *workingSet[K, R]) Put(row *R) {
	rs.change(row).present = true
	rs.puts = append(rs.puts, row)
}

func (rs *workingSet[K, R]) Delete(row *R) { rs.change(row).present = false }

func (rs *workingSet[K, R]) Peek(key K) *R {
	if s := rs.slots[key]; s != nil && s.present {
		return s.row
	}
	return nil
}

func (rs *workingSet[K, R]) change(row *R) *slot[R] {
	rs.tx.changes++
	s := rs.slot(*rs.table.key(row))
	s.row, s.loaded = row, true
	if !s.dirty {
		s.dirty = true
		rs.dirty = append(rs.dirty, s)
	}
	return s
}

func (rs *workingSet[K, R]) slot(key K) *slot[R] {
	s := rs.slots[key]
	if s == nil {
		if rs.slots == nil {
			rs.slots = map[K]*slot[R]{}
		}
		s = &slot[R]{}
		rs.slots[key] = s
	}
	return s
}

// adopt returns the transaction's own version of a row that was just read.
func (rs *workingSet[K, R]) adopt(read *R) *R {
	s := rs.slot(*rs.table.key(read))
	if s.row == nil {
		s.row, s.loaded, s.stored, s.present = read, true, true, true
	}
	return s.row
}

func (rs *workingSet[K, R]) reads() []statement {
	statements := rs.viewReads()
	if len(rs.wanted) == 0 {
		return statements
	}
	t, wanted := rs.table, rs.wanted
	rs.wanted = nil
	sql, locks := t.get, t.lock != nil && rs.tx.write
	if locks {
		if sql = t.getLocked; rs.tx.locked && !t.lockedLast {
			sql = t.getLockedNow
		}
	}
	get := t.bulk(sql[rs.tx.dialect], t.columns[:t.keys], wanted)
	dest, row := t.columns.scanner()
	get.locks, get.dest, get.asked = locks, dest, new(int64)
	get.visit = func() { rs.adopt(row()) }
	get.done = func() {
		for _, probe := range wanted {
			rs.slots[*t.key(probe)].loaded = true
		}
	}
	return append(statements, get)
}

// writes deletes, then updates, then inserts, so that a unique value is given up before it is taken.
func (rs *workingSet[K, R]) writes() []statement {
	var removed, updated, inserted []*R
	for _, s := range rs.dirty {
		switch {
		case s.stored && s.present:
			updated = append(updated, s.row)
		case s.stored:
			removed = append(removed, s.row)
		case s.present:
			inserted = append(inserted, s.row)
		}
		s.stored, s.dirty = s.present, false
	}
	rs.dirty = nil
	var statements []statement
	t := rs.table
	add := func(sql byDialect, of columns[R], rows []*R) {
		if len(rows) > 0 {
			statements = append(statements, t.bulk(sql[rs.tx.dialect], of, rows))
		}
	}
	add(t.remove, t.columns[:t.keys], removed)
	add(t.update, t.columns, updated)
	add(t.insert, t.columns, inserted)
	return statements
}
