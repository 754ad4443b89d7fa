package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// Packed accounts hold no pointers, so collecting often costs little. By default the heap would
	// grow to twice what is live.
	bulkGCPercent = 50
	// Smaller exports are over before huge pages pay.
	minHugeBytes, hugeHeapBytes = 4 << 20, 512 << 20
)

// tuneHeapFor suits the heap to holding a whole export and probing it at random, until the returned
// function is called.
func tuneHeapFor(path string) (restore func()) {
	if info, err := os.Stat(path); err == nil && info.Size() >= minHugeBytes {
		// The block is never touched. Once it is freed, the heap grows into its addresses.
		preferHugePages(make([]byte, hugeHeapBytes))
		runtime.GC()
	}
	before := debug.SetGCPercent(bulkGCPercent)
	return func() { debug.SetGCPercent(before) }
}
