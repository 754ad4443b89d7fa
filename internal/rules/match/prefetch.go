package match

import "runtime"

// What a join reads lies all over memory, and only in loops as tight as these does the processor wait
// for many places at once. Each reads a little of what is about to be used, to bring it into the cache.

// fetchCount is few enough that the processor still knows the addresses when they are used.
const fetchCount = 64

func (t *table) prefetch(rows []row) {
	var pages [fetchCount]*body
	var bounds [fetchCount]*[2]uint32
	for i, r := range rows {
		page, at := t.place(r)
		pages[i], bounds[i] = page, (*[2]uint32)(page.offsets[at:])
	}
	var sum byte
	for _, b := range bounds[:len(rows)] {
		sum += byte(b[0])
	}
	for i, b := range bounds[:len(rows)] {
		records := pages[i].records
		sum += records[b[0]] + records[(b[0]+b[1])/2] + records[b[1]-1]
	}
	runtime.KeepAlive(sum)
}

func (s rowSet) prefetch(rows []row) {
	var sum uint64
	for _, r := range rows {
		sum += s[r/64]
	}
	runtime.KeepAlive(sum)
}

func prefetchKeys(pages []*Page, partition int) {
	var runs [fetchCount][]pageKey
	for i, page := range pages {
		runs[i] = page.keys.of(partition)
	}
	var sum pageKey
	for _, run := range runs[:len(pages)] {
		if n := len(run); n > 0 {
			sum += run[0] + run[n/3] + run[n-1-n/3] + run[n-1]
		}
	}
	runtime.KeepAlive(sum)
}
