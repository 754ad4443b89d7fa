package store

// A workingSet is what stands behind Rows.
type workingSet[K comparable, R any] struct {
	tx     *Tx
	table  *table[K, R]
	slots  map[K]*slot[R]
	wanted []*R
	dirty  []*slot[R]
	// puts lists every Put, for the views and LoginHolder to catch up with.
	puts        []*R
	views       map[viewKey[K, R]]*view[K, R]
	wantedViews []*view[K, R]
	// memory is set if rows are remembered. guesses are the keys whose rows are yet to be proven.
	memory  *memory[K, R]
	guesses []K
	public  Rows[K, R]
}

// A slot is what a transaction knows of one key.
type slot[R any] struct {
	row *R
	// was is a copy of the row as a write knows it to be stored, or nil.
	was *R
	// stored says that the database has the row, and present that the transaction does.
	loaded, stored, present, dirty, guessed bool
}

func attach[K comparable, R any](tx *Tx, table *table[K, R]) *Rows[K, R] {
	rows := &workingSet[K, R]{tx: tx, table: table}
	tx.tables = append(tx.tables, rows)
	rows.public.rowSet = rows
	return &rows.public
}

func behind[K comparable, R any](rows *Rows[K, R]) *workingSet[K, R] {
	return rows.rowSet.(*workingSet[K, R])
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
	if rs.memory == nil {
		rs.tx.stopGuessing()
	} else if rs.tx.guessing {
		if row := rs.recall(key); row != nil {
			return row, true
		}
	}
	if rs.table.guard != nil && rs.tx.write {
		if _, locked := rs.tx.WantRepresentative(rs.table.guard(key)); !locked {
			return nil, false
		}
	}
	if in := rs.table.lock; in != nil && rs.tx.locked && !rs.table.lockedLast {
		rs.tx.lateLocks = append(rs.tx.lateLocks, func(next *Tx) { in(next).Want(key) })
	}
	rs.slot(key)
	rs.wanted = append(rs.wanted, rs.table.probe(key))
	return nil, false
}

func (rs *workingSet[K, R]) Put(row *R) {
	if rs.table.stamp != nil {
		*rs.table.stamp(row) = rs.tx.stamp
	}
	rs.change(row).present = true
	if len(rs.table.indexes) > 0 {
		rs.puts = append(rs.puts, row)
	}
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
	switch {
	case s.guessed && !rs.tx.guessing:
		rs.compare(s, read)
	case s.row == nil && rs.tx.guessing && rs.recall(*rs.table.key(read)) != nil:
		// It was brought along, and a batch ahead may be changing it.
	case s.row == nil && rs.tx.write:
		rs.keep(s, read, rs.table.clone(read))
	case s.row == nil:
		rs.keep(s, read, nil)
	}
	return s.row
}

func (rs *workingSet[K, R]) keep(s *slot[R], row, was *R) *R {
	s.row, s.was, s.loaded, s.stored, s.present = row, was, true, true, true
	if rs.tx.guessing {
		rs.guess(*rs.table.key(row), s)
	}
	return row
}

func (rs *workingSet[K, R]) reads() []statement {
	statements := rs.viewReads()
	if len(rs.wanted) == 0 {
		return statements
	}
	t, wanted := rs.table, rs.wanted
	rs.wanted = nil
	sql, locks := t.get, t.lock != nil && rs.tx.write && !rs.tx.guessing
	if locks {
		if sql = t.getLocked; rs.tx.locked && !t.lockedLast {
			sql = t.getLockedNow
		}
	}
	get := t.bulk(sql[rs.tx.dialect], t.columns[:t.keys], wanted)
	dest, row := t.columns.scanner()
	get.ofOne, get.locks, get.dest, get.asked = sql[postgresOneRow], locks, dest, new(int64)
	get.visit = func() { rs.adopt(row()) }
	get.done = func() {
		for _, probe := range wanted {
			rs.slots[*t.key(probe)].loaded = true
		}
		if !rs.tx.guessing {
			rs.settleGuesses()
		}
	}
	return append(statements, get)
}

// writes deletes, then updates, then inserts, so that a unique value is given up before it is taken.
func (rs *workingSet[K, R]) writes() []statement {
	if len(rs.dirty) == 0 {
		return nil
	}
	var removed, inserted []*R
	var updated []change[R]
	t, d, update := rs.table, rs.tx.dialect, updateKey{guarded: rs.tx.guessing}
	for _, s := range rs.dirty {
		switch {
		case s.stored && s.present:
			if changed := t.changedIn(s.was, s.row); changed != 0 {
				updated, update.changed = append(updated, change[R]{s.was, s.row}), update.changed|changed
			}
		case s.stored:
			removed = append(removed, s.row)
		case s.present:
			inserted = append(inserted, s.row)
		}
	}
	var statements []statement
	if len(removed) > 0 {
		statements = append(statements, t.bulk(t.remove[d], t.columns[:t.keys], removed))
	}
	if len(updated) > 0 {
		statements = append(statements, t.updating(d, update, updated))
	}
	if len(inserted) > 0 {
		insert := t.bulk(t.insert[d], t.columns, inserted)
		insert.ofOne = t.insert[postgresOneRow]
		statements = append(statements, insert)
	}
	for _, s := range rs.dirty {
		if s.stored, s.dirty, s.was = s.present, false, nil; rs.memory != nil {
			s.was = t.clone(s.row)
		}
	}
	rs.dirty = nil
	return statements
}
