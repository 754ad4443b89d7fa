package match

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// A row numbers an account: the legacy ones first, then the current ones. Row 0 is therefore never
// a candidate, and stands for none.
type row uint32

// A table is both sides' pages, addressed by row.
type table struct {
	pages        []*Page
	bodies       []body  // of each page, side by side in the cache
	firstRows    []row   // of each page, then the number of rows
	pageNear     []int32 // the page that holds every rowsPerHint-th row
	firstCurrent row
}

const (
	strideRows  = 512 // one task for a core
	rowsPerHint = 256
)

func newTable(legacy, current []*Page) *table {
	t := &table{pages: slices.Concat(legacy, current), firstRows: []row{0}}
	for i, page := range t.pages {
		end := t.firstRows[i] + row(page.Len())
		t.firstRows, t.bodies = append(t.firstRows, end), append(t.bodies, page.body)
		for row(len(t.pageNear))*rowsPerHint < end {
			t.pageNear = append(t.pageNear, int32(i))
		}
	}
	t.firstCurrent = t.firstRows[len(legacy)]
	return t
}

func (t *table) len() row { return t.firstRows[len(t.pages)] }

func (t *table) place(r row) (*body, int) {
	page := t.pageNear[r/rowsPerHint]
	for r >= t.firstRows[page+1] {
		page++
	}
	return &t.bodies[page], int(r - t.firstRows[page])
}

func (t *table) record(r row) record {
	page, at := t.place(r)
	return page.record(at)
}

func (t *table) id(r row) ID {
	id, _ := cutText[ID](t.record(r)[textsAt:])
	return id
}

// sides splits rows, which are in order.
func (t *table) sides(rows []row) (legacy, current []row) {
	n := 0
	for n < len(rows) && rows[n] < t.firstCurrent {
		n++
	}
	return rows[:n], rows[n:]
}

// spread runs tasks 0 to count-1 on every core, or on this one if the table is small. Each core
// gets a worker of its own, to keep buffers in.
func (t *table) spread(count int, newWorker func() func(task int)) {
	var next atomic.Int64
	work := func() {
		do := newWorker()
		for task := int(next.Add(1) - 1); task < count; task = int(next.Add(1) - 1) {
			do(task)
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)-1, int(t.len()/strideRows)) {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}

func (t *table) sideBySide(tasks ...func()) {
	t.spread(len(tasks), func() func(int) { return func(task int) { tasks[task]() } })
}

// A rowSet is a bit for each row.
type rowSet []uint64

func newRowSet(rows row) rowSet { return make(rowSet, rows/64+1) }
func (s rowSet) add(r row)      { s[r/64] |= 1 << (r % 64) }
func (s rowSet) has(r row) bool { return s[r/64]>>(r%64)&1 != 0 }
