package store

import (
	"iter"
	"slices"
)

// A write's pages start small, because most of its scans end within a few rows. A read's fill a list.
const (
	firstPageRows = 16
	wholePageRows = 64
	maxPageRows   = 512
)

func (rs *workingSet[K, R]) Scan(ranges ...Range[K, R]) iter.Seq[*R] {
	return func(yield func(*R) bool) {
		var views []*view[K, R]
		for _, r := range ranges {
			views = append(views, rs.viewsOf(r)...)
		}
		order := indexOf(ranges[0].Index).byOrderAndOrigin
		heads := make([]*R, len(views))
		for i, v := range views {
			heads[i] = v.next(v.start)
		}
		for {
			first := -1
			for i, head := range heads {
				if head != nil && (first < 0 || order.compare(head, heads[first]) < 0) {
					first = i
				}
			}
			if first < 0 {
				return
			}
			row, v := heads[first], views[first]
			if v.has(row) && !yield(row) {
				return
			}
			heads[first] = v.next(row)
		}
	}
}

func (rs *workingSet[K, R]) WantRange(r Range[K, R]) { rs.viewsOf(r) }

func (rs *workingSet[K, R]) viewsOf(r Range[K, R]) []*view[K, R] {
	views := make([]*view[K, R], len(r.Origins))
	for i, origin := range r.Origins {
		key := viewKey[K, R]{indexOf(r.Index), origin, r.Filter, r.After}
		if views[i] = rs.views[key]; views[i] == nil {
			start := key.index.rowAt(r.After)
			views[i] = &view[K, R]{viewKey: key, table: rs, start: start, readTo: start, pageRows: firstPageRows}
			if r.Whole || !rs.tx.write {
				views[i].pageRows = wholePageRows
			}
			if rs.views == nil {
				rs.views = map[viewKey[K, R]]*view[K, R]{}
			}
			rs.views[key] = views[i]
			views[i].want()
		}
	}
	return views
}

func (rs *workingSet[K, R]) viewReads() []statement {
	var statements []statement
	for len(rs.wantedViews) > 0 {
		index := rs.wantedViews[0].index
		var views []*view[K, R]
		rs.wantedViews = slices.DeleteFunc(rs.wantedViews, func(v *view[K, R]) bool {
			if v.index == index {
				views = append(views, v)
			}
			return v.index == index
		})
		statements = append(statements, rs.readPages(index, views))
	}
	return statements
}

func (rs *workingSet[K, R]) readPages(index *index[K, R], views []*view[K, R]) statement {
	dest, row := rs.table.columns.scanner()
	query := statement{sql: index.query[rs.tx.dialect], dest: dest, asked: new(int64)}
	cells := make([]cell, 0, len(views)*len(index.kinds))
	for _, v := range views {
		f := v.filter
		cells = append(cells,
			cell{text: string(v.origin)}, cell{text: string(f.Owners[0])}, cell{text: string(f.Owners[1])},
			cell{text: string(f.Wallet)}, cell{number: int64(f.Tick)}, cell{number: int64(v.pageRows)})
		cells = index.byOrder.appendCells(cells, v.readTo)
	}
	query.grid = gridOf(index.kinds, cells)
	pages := make([][]*R, len(views))
	query.visit = func() { pages[*query.asked] = append(pages[*query.asked], rs.adopt(row())) }
	query.done = func() {
		for i, v := range views {
			v.addPage(pages[i])
		}
	}
	return query
}
