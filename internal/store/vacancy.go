package store

// A vacancy is an index in which most searches find nothing. It asks for all of a batch's keys in one
// round trip, so that only those that are taken cost one of their own.
type vacancy[K comparable] struct {
	tx *Tx
	// query selects one text for a key that is taken.
	query byDialect
	kind  kind
	cell  func(K) cell

	states map[K]occupancy
	wanted []K
}

type occupancy int

const (
	unasked occupancy = iota
	asked
	vacant
	taken
)

func (v *vacancy[K]) want(key K) {
	if v.states[key] == unasked {
		v.set(key, asked)
		v.wanted = append(v.wanted, key)
	}
}

func (v *vacancy[K]) set(key K, state occupancy) {
	if v.states == nil {
		v.states = map[K]occupancy{}
	}
	v.states[key] = state
}

func (v *vacancy[K]) isVacant(key K) bool { return v.states[key] == vacant }

func (v *vacancy[K]) reads() []statement {
	wanted := v.wanted
	if v.wanted = nil; len(wanted) == 0 {
		return nil
	}
	query := statement{
		sql: v.query[v.tx.dialect], ofOne: v.query[postgresOneRow], dest: []any{new(string)}, asked: new(int64),
		grid: grid{[]kind{v.kind}, len(wanted), func(row, _ int) cell { return v.cell(wanted[row]) }},
	}
	query.visit = func() { v.states[wanted[*query.asked]] = taken }
	query.done = func() {
		for _, key := range wanted {
			if v.states[key] == asked {
				v.states[key] = vacant
			}
		}
	}
	return []statement{query}
}

func (*vacancy[K]) writes() []statement { return nil }
